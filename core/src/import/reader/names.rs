//! The usual names of columns. Each list has the surest name first.

use alloc::string::String;

use crate::{import::Role, text::counted_form};

const TOKENS: &str = "키워드 토큰 명사 형태소 tokens keywords nouns";
/// Of columns that fill no role, but show that their row is a header.
const OTHERS: &str = "id no index number url link author name score rating \
                      번호 순번 연번 아이디 링크 주소 기자 기고자 작성자 이름 점수 평점";

fn usual(role: Role) -> &'static str {
    match role {
        Role::Text => {
            "본문 기사본문 뉴스본문 기사내용 body text fulltext content contents 내용 텍스트 전문 원문 \
             article document 기사 문서 review reviews 리뷰 리뷰내용 후기 comment comments 댓글 댓글내용 \
             sentence 문장 abstract 초록 국문초록 message 메시지 tweet 응답 답변 의견 response answer \
             description summary 요약"
        }
        Role::Title => {
            "제목 기사제목 뉴스제목 title headline 헤드라인 표제 타이틀 글제목 논문명 subject"
        }
        Role::Date => {
            "일자 날짜 date 일시 작성일 작성일자 작성일시 게시일 게시일자 발행일 발행일자 보도일 보도일자 \
             등록일 등록일자 등록일시 입력일 published publishedat publisheddate publishdate pubdate \
             datetime createdat"
        }
        Role::Group => {
            "그룹 group 집단 분류 통합분류1 카테고리 category 섹션 section 분야 구분 label 라벨 folder"
        }
        Role::Outlet => {
            "언론사 언론사명 매체 매체명 신문사 outlet press publisher newspaper media 출처 source"
        }
        Role::Page => "지면 면 게재면 면수 page 페이지",
    }
}

/// A name without what people vary freely: case, width, spaces and joining marks.
pub fn folded(name: &str) -> String {
    counted_form(name).replace([' ', '\n', '_', '-'], "")
}

/// The index of what the user typed: a name, or else a number from 1.
pub fn find(names: &[String], typed: &str) -> Option<usize> {
    let wanted = folded(typed);
    let exact = names.iter().position(|name| name == typed);
    let by_name = exact.or_else(|| names.iter().position(|name| folded(name) == wanted));
    let by_number = typed.trim().parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    by_name.or(by_number.filter(|&index| index < names.len()))
}

/// The role that a column of this name usually has, and the name's rank among that role's.
pub fn role(name: &str) -> Option<(Role, usize)> {
    let name = short_folded(name)?;
    Role::ALL.into_iter().find_map(|role| Some((role, rank(usual(role), &name)?)))
}

pub fn is_for_tokens(name: &str) -> bool {
    short_folded(name).is_some_and(|name| rank(TOKENS, &name).is_some())
}

/// Whether this is the column in which BIGKinds marks duplicates and routine items.
pub fn is_for_exclusion(name: &str) -> bool {
    short_folded(name).is_some_and(|name| name == "분석제외여부")
}

/// Whether a cell of that column holds a mark, such as 중복 or 예외.
pub fn is_mark(cell: &str) -> bool {
    let is_no = |cell: String| rank("n no false 0", &cell).is_some();
    !cell.is_empty() && !is_missing(cell) && !short_folded(cell).is_some_and(is_no)
}

/// Whether this labels a row of totals.
pub fn is_total(label: &str) -> bool {
    short_folded(label).is_some_and(|label| rank("합계 총계 소계 계 total sum", &label).is_some())
}

/// Whether the cell is empty, or holds what stands for an empty one.
pub fn is_missing(cell: &str) -> bool {
    short_folded(cell)
        .is_some_and(|cell| cell.is_empty() || rank("nan n/a #n/a null none", &cell).is_some())
}

pub fn is_usual(name: &str) -> bool {
    role(name).is_some()
        || is_for_tokens(name)
        || short_folded(name).is_some_and(|name| rank(OTHERS, &name).is_some())
}

/// Spares folding a whole article to find that it is no name.
fn short_folded(name: &str) -> Option<String> {
    (name.len() < 64).then(|| folded(name))
}

fn rank(list: &str, name: &str) -> Option<usize> {
    list.split(' ').position(|usual| usual == name)
}
