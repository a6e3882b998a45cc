use crate::program::Desk;

/// Two of four articles hold 검찰.
const ARTICLES: &str =
    "title,body\n검찰 수사,검찰 수사 법원\n검찰 개혁,검찰 수사\n야구,법원 투수\n날씨,비\n";
/// 법원 points as 검찰 does, 수사 lies at 60°, and 개혁 has no vector.
const VECTORS: &str = "4 2\n검찰 1 0\n법원 2 0\n수사 0.5 0.8660254\n야구 0.8 0.6\n";
const RELATED: &str = "related 검찰 in.csv --model v.natmal --tokenizer spaces";

fn desk() -> Desk {
    let desk = Desk::new().with("in.csv", ARTICLES).with("v.vec", VECTORS);
    assert_eq!(desk.run("convert v.vec -o v.natmal").code, 0);
    desk
}

#[test]
fn each_measure_is_as_defined() {
    // 수사 weighs 0.815 in one title, and 0.502 and 0.707 in the bodies.
    let columns = ["word", "score", "similarity", "importance", "combined", "pmi", "npmi", "docs"];
    assert_eq!(
        desk().columns(RELATED, &columns),
        "수사 1.375 0.500 1.012 1.512 0.693 1.000 2; 개혁 0.500 0.000 0.000 0.000 0.693 0.500 1; \
         법원 0.250 1.000 0.000 1.000 0.000 0.000 1"
    );
    let by_bodies =
        desk().columns(&format!("{RELATED} --importance body --top 1"), &["importance"]);
    assert_eq!(by_bodies, "0.604");
}

#[test]
fn the_published_list_ranks_the_nearest_words_again() {
    let desk = desk();
    assert_eq!(
        desk.columns(&format!("{RELATED} --rank-by similarity"), &["word"]),
        "법원; 야구; 수사"
    );
    let published =
        desk.columns(&format!("{RELATED} --preset published"), &["word", "score", "npmi"]);
    assert_eq!(published, "수사 1.512 1.000; 법원 1.000 0.000; 야구 0.800 -1.000");
}

#[test]
fn without_titles_importance_is_the_bodies() {
    let desk = Desk::with_text("검찰 수사 법원\n검찰 수사\n야구");
    assert_eq!(
        desk.columns("related 검찰 in.txt --tokenizer spaces --top 1", &["word", "importance"]),
        "수사 0.604"
    );
}

#[test]
fn with_no_model_it_trains_vectors() {
    let lines = "검찰 수사 압수 영장 구속\n경찰 수사 압수 영장 구속\n야구 투수 타자 홈런 안타\n농구 가드 센터 덩크 슛\n";
    let desk = Desk::with_text(&lines.repeat(1500));
    for options in ["--threads 3", "--threads 1 --preset published"] {
        let rows = desk.rows(&format!(
            "related 검찰 in.txt --tokenizer spaces --rank-by similarity {options}"
        ));
        assert!(rows[..5].iter().any(|row| row["word"] == "경찰" && row["docs"] == 0), "{rows:?}");
    }
}

#[test]
fn its_own_vectors_repeat_at_any_thread_count() {
    let lines = "검찰 수사 압수 영장 구속\n야구 투수 타자 홈런 안타\n";
    let desk = Desk::with_text(&lines.repeat(500));
    let rows = |threads| desk.rows(&format!("related 검찰 in.txt --threads {threads}"));
    assert_eq!(rows(3), rows(1));
}

#[test]
fn options_change_the_words_that_the_preset_counts() {
    let desk = Desk::with_text(&"검찰이 돈을 찾았다. 검찰이 계좌를 찾았다.\n".repeat(9));
    let words = |options| {
        let arguments = format!("related 검찰 in.txt --preset published --rank-by npmi{options}");
        desk.columns(&arguments, &["word"])
    };
    assert_eq!(words(""), "계좌");
    assert_eq!(words(" --min-length 1"), "계좌; 돈");
    assert!(words(" --tags NNG,VV --min-length 1").contains('찾'));
}

#[test]
fn a_weak_or_absent_query_says_so() {
    let desk = desk();
    desk.run(RELATED).assert_says(0, "little evidence for “검찰”");
    desk.run("related 검찰이 in.csv").assert_says(0, "was read as “검찰”");
    desk.run("related 개혁 in.csv --model v.natmal").assert_says(0, "no word vector");
    desk.run("related 검챨 in.csv").assert_says(1, "near spellings: 검찰");
    desk.with("one.txt", "검찰").run("related 검찰 one.txt").assert_says(0, "hold it: 1.");
}

#[test]
fn the_documents_with_both_words_are_listed() {
    let found = desk().columns("related 검찰 in.csv --with 수사", &["doc", "title"]);
    assert_eq!(found, "1 검찰 수사; 2 검찰 개혁");
}
