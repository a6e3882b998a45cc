use std::fs;

use crate::program::Desk;

const CHEOLSU: &str = "철수 배 고프다\n철수 배 고프다 사과 먹는다\n철수 사과 먹는다 배 부르다\n철수 사과 먹는다 배 아프다\n철수 배 부르다\n";
const BUNDLED: &[u8] = include_bytes!("../../frontend/assets/ko-autocomplete.natmal");

fn trained() -> Desk {
    let desk = Desk::with_text(CHEOLSU);
    desk.run("train autocomplete in.txt -o m.natmal").assert_says(0, "Wrote m.natmal");
    desk
}

/// Arguments are split at plain spaces, so the text's become no-break spaces.
fn completions(desk: &Desk, model: &str, text: &str) -> Vec<String> {
    let rows = desk.rows(&format!("complete {model} {}", text.replace(' ', "\u{a0}")));
    rows.iter().map(|row| row["word"].as_str().unwrap().into()).collect()
}

#[test]
fn the_worked_example_holds_on_default_options() {
    let desk = trained();
    for text in ["배", "배 ", "철수 배", "철수 배 ", "철수 사과 먹는다 배 "] {
        let words = completions(&desk, "m.natmal", text);
        let rank = |word: &str| words.iter().position(|found| found == word).unwrap();
        let last_feeling = ["고프다", "부르다", "아프다"].map(rank).into_iter().max();
        assert!(last_feeling < ["철수", "사과"].map(rank).into_iter().min(), "{text}: {words:?}");
    }
}

#[test]
fn half_typed_syllables_narrow_the_words() {
    let desk = trained();
    for typed in ["ㄱ", "고", "곺", "\u{1100}\u{1169}"] {
        let arguments = format!("complete m.natmal 철수\u{a0}배\u{a0}{typed}");
        assert_eq!(desk.columns(&arguments, &["word", "probability"]), "고프다 1.000");
    }
    desk.run("complete m.natmal 쿵").assert_says(0, "no word that continues “쿵”");
}

#[test]
fn a_model_can_be_inspected_and_shared() {
    let desk = trained();
    let facts = desk.columns("inspect m.natmal", &["field", "value"]);
    assert!(
        facts.contains("kind autocomplete; format 1; words 7") && facts.contains("tokens 21"),
        "{facts}"
    );

    let shared = desk.run("share m.natmal --to site --url https://example.org/ --name 철수");
    assert!(shared.out.starts_with("https://example.org/#model="), "{}", shared.err);
    let name = fs::read_dir(desk.path("site")).unwrap().next().unwrap().unwrap().file_name();
    let copy = format!("site/{}", name.display());
    let facts = desk.columns(&format!("inspect {copy}"), &["value"]);
    assert!(facts.starts_with("철수; autocomplete") && facts.contains("int8"), "{facts}");
    assert_eq!(completions(&desk, &copy, "사과 ")[0], "먹는다");
}

#[test]
fn one_thread_repeats_exactly() {
    let desk = Desk::with_text(CHEOLSU);
    let train = || {
        desk.run("train autocomplete in.txt -o m.natmal --threads 1").assert_says(0, "Wrote");
        fs::read(desk.path("m.natmal")).unwrap()
    };
    assert!(train() == train());
}

#[test]
fn what_cannot_work_says_why() {
    let desk = trained().with("marks.txt", "… !!\n");
    desk.run("train autocomplete marks.txt -o n.natmal").assert_says(1, "nothing to suggest");
    desk.run("train autocomplete in.txt -o n.natmal --min-count 9").assert_says(1, "--min-count 1");
    desk.run("train autocomplete in.txt -o n.natmal --parts 70000").assert_says(2, "parts must be");
    desk.run("train autocomplete in.txt -o in.txt").assert_says(2, "is an input");
    assert!(!desk.path("n.natmal").exists());

    desk.run("neighbors m.natmal 배").assert_says(1, "of the kind \"autocomplete\"");
    desk.run("train embeddings in.txt -o v.natmal --min-count 1 --sample 0 --tokenizer spaces")
        .assert_says(0, "Wrote");
    desk.run("complete v.natmal 배").assert_says(1, "needs the kind \"autocomplete\"");
}

#[test]
fn the_bundled_model_serves_everyday_prose() {
    let letter = "오늘은 날씨가 좋아서 친구와 함께 공원에 갔다. 돌아오는 길에 맛있는 음식을 먹고 영화를 봤는데 정말 재미있었다.";
    let desk = Desk::with_text(letter).with("ko.natmal", BUNDLED);
    assert!(BUNDLED.len() <= 5_000_000);
    assert!(
        completions(&desk, "ko.natmal", "누구나 할 수 ")[..3]
            .iter()
            .all(|word| word.starts_with(['있', '없']))
    );
    let rows = desk.rows("evaluate ko.natmal in.txt");
    assert_eq!(rows[3]["sources"], "n-grams, vectors and own text");
    assert!(rows[3]["savings"].as_f64().unwrap() > 0.4, "{rows:?}");
}
