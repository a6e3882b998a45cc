//! Training a tagger, and using it.

use std::fs;

use crate::program::Desk;

/// The built-in tagger would never call 물 a name or 을 a noun.
const ODD: &str = "물을\t물/NNP + 을/NNG\n마신다\t마시/VV + ㄴ다/EF\n\n";

#[test]
fn a_trained_tagger_can_be_inspected_and_used() {
    let desk = Desk::with_text("물을 마신다").with("tagged.txt", ODD.repeat(20));
    desk.run("train tagger tagged.txt -o odd.natmal --licence CC0")
        .assert_says(0, "Wrote odd.natmal");
    let facts = desk.columns("inspect odd.natmal", &["field", "value"]);
    assert!(
        facts.starts_with("name odd; kind tagger; format 1; licence CC0; documents 20"),
        "{facts}"
    );
    assert_eq!(desk.columns("keywords in.txt --tagger odd.natmal --tags NNP", &["word"]), "물");
    assert_eq!(desk.columns("keywords in.txt --tags NNP", &["word"]), "");
    desk.run("keywords in.txt --tagger in.txt")
        .assert_says(1, "in.txt: this is not a natmal model");
}

#[test]
fn the_model_is_the_same_however_the_text_was_saved() {
    let windows = format!("\u{feff}{}", ODD.repeat(3).trim_end().replace('\n', "\r\n"));
    let wide = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
    let desk = Desk::new().with("plain.txt", ODD.repeat(3)).with("wide.txt", wide);
    let [plain, wide] = ["plain.txt --threads 1", "wide.txt --threads 2"].map(|input| {
        desk.run(&format!("train tagger {input} -o m.natmal")).assert_says(0, "Wrote");
        fs::read(desk.path("m.natmal")).unwrap()
    });
    assert!(plain == wide);
}

#[test]
fn faults_in_tagged_text_name_their_line() {
    let train = |text: &str| Desk::with_text(text).run("train tagger in.txt -o m.natmal");
    train(&format!("{ODD}물을 마신다\n")).assert_says(1, "line 4 of in.txt is neither CoNLL-U nor");
    train("물을\t물/ncn + 을/jco\n").assert_says(1, "line 1 of in.txt tags a Korean word ncn");
    train("# nothing\n").assert_says(1, "no tagged Korean sentence");
    train(&format!("{ODD}바다에\t산/NNG\n")).assert_says(
        0,
        "left out: 1. In the first, the morphemes on line 4 of in.txt don't spell 바다에",
    );
}
