//! The conventions of Korean headlines: tags in brackets, routine items and page numbers.

use alloc::{borrow::Cow, boxed::Box, string::String};
use core::{mem, ops::Range};

use crate::{
    import::{Batches, Document, Documents, Source},
    text::{Normalized, tags},
};

const OPINION: [&str; 12] = [
    "사설",
    "칼럼",
    "기고",
    "시론",
    "논단",
    "논평",
    "시평",
    "포럼",
    "오피니언",
    "만평",
    "opinion",
    "editorial",
];
const ROUTINE: [&str; 14] = [
    "인사",
    "부고",
    "부음",
    "동정",
    "포토",
    "사진",
    "날씨",
    "운세",
    "알림",
    "게시판",
    "바로잡습니다",
    "photo",
    "weather",
    "obituary",
];

/// Confirmation hearings and “insight” only start like 인사.
const NOT_ROUTINE: [&str; 2] = ["청문", "인사이"];

/// A document's title, or its text where a file holds only headlines.
pub(super) fn of<'a>(document: &Document<'a>) -> &'a str {
    if document.title.is_empty() { document.body } else { document.title }
}

/// The pieces of a headline, each with whether it is a [tag].
fn pieces(headline: &str) -> impl Iterator<Item = (&str, bool)> {
    let mut position = 0;
    let with_text_before = move |tag: Range<usize>| {
        let before = &headline[mem::replace(&mut position, tag.end)..tag.start];
        [(before, false), (headline[tag].trim_matches(['[', ']', '【', '】']), true)]
    };
    let ends = tags(headline).chain(Some(headline.len()..headline.len()));
    ends.flat_map(with_text_before).filter(|(piece, _)| !piece.is_empty())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Genre {
    Report,
    Opinion,
    /// Appointments, obituaries, photographs, the weather: alike in every paper, and no news.
    Routine,
}

impl Genre {
    pub fn of(headline: &str) -> Self {
        let normalized = Normalized::new(headline);
        let headline = normalized.as_str().trim();
        // As in "인사 - 교육부" and "<부고> 김별 씨".
        let label = headline.split(['-', '_', '|', '>']).next().unwrap_or_default();
        let label = label.trim_start_matches('<').trim().trim_start_matches("오늘의 ");
        let is_marked = |marks: &[&str]| {
            let names_one =
                |tag: String| marks.iter().any(|mark| tag.starts_with(mark) || tag.ends_with(mark));
            marks.contains(&label)
                || pieces(headline).any(|(tag, is_tag)| {
                    is_tag
                        && names_one(tag.trim().to_lowercase())
                        && !NOT_ROUTINE.iter().any(|word| tag.contains(word))
                })
        };
        if is_marked(&ROUTINE) {
            Self::Routine
        } else if is_marked(&OPINION) {
            Self::Opinion
        } else {
            Self::Report
        }
    }
}

/// Whether a page such as `A1면`, `1면` or `B3` is the first of the main section.
pub fn is_front_page(page: &str) -> bool {
    let normalized = Normalized::new(page);
    let number = normalized.as_str().trim().trim_start_matches(['A', 'a']).trim_end_matches('면');
    number.trim().parse() == Ok(1_u32)
}

/// A source's headlines as documents of their own. Ready tokens stand for the headline.
pub struct Headlines<'a> {
    pub source: &'a dyn Source,
    pub keeps_tags: bool,
}

impl Source for Headlines<'_> {
    fn batches(&self) -> Batches<'_> {
        let (keeps_tags, is_ready) = (self.keeps_tags, self.source.holds_ready_tokens());
        let headlines = move |batch: Cow<'_, Documents>| {
            let (mut headlines, mut text) = (Documents::default(), String::new());
            for document in batch.iter() {
                let words = if is_ready { document.body } else { of(&document) };
                let kept = pieces(words).filter(|&(_, is_tag)| keeps_tags || !is_tag);
                text.clear();
                text.extend(kept.flat_map(|(piece, _)| [piece, " "]));
                headlines.push(Document { body: &text, ..Document::default() });
            }
            Cow::Owned(headlines)
        };
        Box::new(self.source.batches().map(move |batch| batch.map(headlines)))
    }

    fn bytes(&self) -> u64 {
        self.source.bytes()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_tell_the_genre() {
        let genres = [
            "[사설] 트램 예산",
            "트램 예산[김별 칼럼]",
            "【오늘의 날씨】 맑음",
            "[단독] 인사 비리",
            "[인사이트] 격돌",
            "[[ 사설",
        ];
        use Genre::*;
        assert_eq!(genres.map(Genre::of), [Opinion, Opinion, Routine, Report, Report, Report]);
    }

    #[test]
    fn an_opening_label_tells_the_genre() {
        let genres = ["인사 - 교육부", "<사설> 트램 예산", "오늘의 운세", "인사 검증-또 구멍"];
        use Genre::*;
        assert_eq!(genres.map(Genre::of), [Routine, Opinion, Routine, Report]);
    }

    #[test]
    fn only_the_main_section_has_a_front_page() {
        assert!(["A1면", "1면", "A01", " 1 "].into_iter().all(is_front_page));
        assert!(!["B1면", "A11면", "10면", ""].into_iter().any(is_front_page));
    }
}
