//! A study that the page saved, run again.

use std::fs;

use crate::program::Desk;

/// Saved by the first release, with every kind of analysis. Every later release must open it.
fn study() -> Vec<u8> {
    fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/cli/format-1.natmal-study")).unwrap()
}

#[test]
fn a_study_of_format_1_gives_its_tables() {
    let desk = Desk::new().with("a.natmal-study", study());
    desk.run("run a.natmal-study -o out/tables").assert_says(0, "leave 11 of 12 documents");
    let table =
        |name: &str| fs::read_to_string(desk.path(&format!("out/tables/{name}.csv"))).expect(name);
    for name in "corpus word_scores keywords_2 trends contrast related similar neighbors network_matrix topic_choice topic_words topics_by_date stories".split(' ') {
        assert!(table(name).lines().count() > 1, "{name}");
    }
    let keywords = table("keywords");
    assert!(
        keywords.contains("\n야간 버스,")
            && !keywords.contains("기자")
            && !keywords.contains("주민")
    );
    assert!(table("topics").contains("1,첫 토픽,") && table("network_nodes").contains("첫 군집"));
    assert!(table("topics_by_doc").starts_with("\u{feff}doc,topic_1,topic_2"));
    assert!(table("methods").contains("exact duplicates (1)"));
}

#[test]
fn a_study_that_is_not_whole_is_refused_by_name() {
    let (whole, mut altered) = (study(), study());
    altered[whole.len() / 2] ^= 1;
    for (bytes, words) in [
        (&whole[..whole.len() / 2], "cut short"),
        (&altered, "altered or damaged"),
        (&[0xff; 64], "not a study"),
    ] {
        let desk = Desk::new().with("a.natmal-study", bytes);
        let outcome = desk.run("run a.natmal-study -o out");
        outcome.assert_says(1, words);
        assert!(outcome.err.contains("a.natmal-study") && !desk.path("out").exists());
    }
}
