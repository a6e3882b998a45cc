//! Cleaning, the filter and the corpus summary.

use crate::program::Desk;

const LONG: &str = "시의회는 트램 예산안을 두고 밤늦게까지 토론했지만 결론을 내지 못한 채 다음 본회의로 표결을 미뤘다고 의장이 밝혔다";

fn desk() -> Desk {
    let rows = [
        "일자,언론사,통합 분류1,제목,본문,분석제외 여부".into(),
        "20210301,은류일보,정치>의회,[단독] 트램,예산이 늘었다. 김별 기자,".into(),
        "20210302,해원매일,정치>의회,[단독] 트램,예산이  늘었다. 김별 기자,".into(),
        "20210303,은류일보,사회,부고,별세했다.,예외".into(),
        format!("20210401,해원매일,정치>선거,표결,{LONG},"),
        format!("20210402,은류일보,정치>선거,표결,{LONG} 종합,"),
        "20210403,은류일보,경제,항구,배가 들어왔다. ⓒ 은류일보 무단 전재 금지,".to_owned(),
    ];
    Desk::new().with("a.csv", rows.join("\n"))
}

#[test]
fn cleaning_is_previewed_and_off_until_asked_for() {
    let desk = desk();
    assert_eq!(
        desk.columns("corpus a.csv --show cleaning", &["cleanup", "documents"]),
        "excluded 1; duplicates 1; near-duplicates 2; bylines 2; tags 2; addresses 0; footers 1"
    );
    let removals =
        desk.columns("corpus a.csv --show removals --top 1", &["doc", "text", "original"]);
    assert!(
        removals
            .starts_with("3 부고 0; 2 [단독] 트램 1; 2 [단독] 트램 1; 1 김별 기자 0; 1 [단독] 0")
    );
    assert_eq!(desk.rows("corpus a.csv --show documents").len(), 6);
    assert!(desk.columns("keywords a.csv", &["word"]).contains("단독"));
}

#[test]
fn cleaned_documents_keep_their_numbers() {
    let desk = desk();
    desk.run("keywords a.csv --clean all").assert_says(0, "leave 3 of 6 documents");
    let left = desk.columns("corpus a.csv --show documents --clean all", &["doc", "title", "text"]);
    assert_eq!(left, format!("1 트램 예산이 늘었다.; 4 표결 {LONG}; 6 항구 배가 들어왔다."));
    assert_eq!(desk.columns("tokens a.csv --clean excluded,duplicates", &["doc"]), "1; 4; 5; 6");
    let nearest = desk.columns("similar a.csv --since 2021-04-01 --top 1", &["doc", "other"]);
    assert_eq!(nearest, "4 5; 5 4");
}

#[test]
fn the_filter_takes_days_groups_outlets_and_words() {
    let desk = desk();
    let kept =
        |filter: &str| desk.columns(&format!("corpus a.csv --show documents {filter}"), &["doc"]);
    assert_eq!(kept("--since 2021.3.2. --until 20210401"), "2; 3; 4");
    assert_eq!(kept("--only-groups 정치,경제 --only-outlets 은류일보"), "1; 5; 6");
    assert_eq!(kept("--holding 예산,항구 --lacking 토론"), "1; 2; 6");
    assert_eq!(kept("--lacking 기자 --clean bylines --until 2021-03-02"), "1; 2");
    desk.run("keywords a.csv --only-outlets 은류일보,은루일보").assert_says(1, "은루일보");
    desk.run("keywords a.csv --holding 고래").assert_says(1, "leave no document");
    desk.run("keywords a.csv --since 2021-02-30").assert_says(2, "2021-03-30");
}

#[test]
fn the_summary_counts_periods_groups_and_outlets() {
    assert_eq!(
        desk().columns("corpus a.csv --period month --clean excluded", &["value", "documents"]),
        "2021-03-01 2; 2021-04-01 3; 정치>선거 2; 정치>의회 2; 경제 1; 은류일보 3; 해원매일 2"
    );
}

#[test]
fn a_date_that_cannot_be_read_is_named_and_stops_nothing() {
    let desk = Desk::new().with("a.csv", "date,text\n3시간 전,봄비\n2021.03,봄비\n");
    desk.run("keywords a.csv").assert_says(0, "“3시간 전” in line 2");
    assert_eq!(desk.columns("trends a.csv", &["date", "count"]), "2021-03-01 1");
}
