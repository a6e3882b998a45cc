use std::fs::File;

use crate::program::{Desk, Outcome};

const COUNT: &str = "keywords --tokenizer spaces";
const WORDS: &[&str] = &["word", "count", "docs"];

#[test]
fn files_folders_and_standard_input_are_joined_in_order() {
    let desk = Desk::new()
        .with("a.csv", "제목,본문\n하나,둘\n")
        .with("글/2.txt", "다섯")
        .with("글/1.txt", "셋\n넷")
        .with("글/.DS_Store", [0, 0, 0, 1])
        .with("piped", "{\"text\":\"여섯\"}\n");
    let mut command = desk.command("tokens a.csv 글 - --tokenizer spaces --format csv");
    let outcome = Outcome::of(command.stdin(File::open(desk.path("piped")).unwrap()));
    let rows = "\u{feff}doc,tokens\n1,하나 둘\n2,셋 넷\n3,다섯\n4,여섯\n";
    assert_eq!(outcome.out.replace("/WORD", "").replace('\r', ""), rows);
}

#[test]
fn columns_are_listed_when_unclear_and_chosen_by_number() {
    let desk = Desk::new().with("a.csv", "봄 비,여름 해\n봄 꽃,여름 밤\n");
    let unclear = desk.run("keywords a.csv");
    unclear.assert_says(1, "2  여름 해");
    unclear.assert_says(1, "--text");
    assert_eq!(desk.columns(&format!("{COUNT} a.csv --text 2 --top 1"), WORDS), "여름 2 2");
}

#[test]
fn a_guessed_column_is_named() {
    let desk = Desk::new().with("a.csv", "1,봄비가 내렸다\n2,꽃이 피었다\n");
    desk.run("keywords a.csv").assert_says(0, "--text 2");
    let desk = desk.with("b.csv", format!("봄\n{}", "봄비가 종일 내렸다\n".repeat(3)));
    desk.run("keywords b.csv").assert_says(0, "--header yes");
}

#[test]
fn ready_tokens_stand_for_title_and_text() {
    let desk = Desk::new().with("a.csv", "제목,본문,키워드\n버림,버림,\"한강 공원,한강 공원\"\n");
    assert_eq!(desk.columns("keywords a.csv --tokens 키워드", WORDS), "한강 공원 2 1");
}

#[test]
fn an_ambiguous_date_names_its_way_out() {
    let desk = Desk::new().with("a.csv", "date,text\n03/04/2021,봄비\n");
    desk.run("keywords a.csv").assert_says(1, "--date-order");
    for option in ["--date-order dmy", "--date none"] {
        assert_eq!(desk.columns(&format!("{COUNT} a.csv {option}"), WORDS), "봄비 1 1");
    }
}

#[test]
fn an_unknown_encoding_is_wrong_usage() {
    Desk::with_text("봄비").run("keywords in.txt --encoding hangul").assert_says(2, "hangul");
}

#[test]
fn a_missing_path_is_named_with_what_is_accepted() {
    Desk::new().run("keywords lost.csv").assert_says(1, "lost.csv doesn't exist; natmal reads");
}
