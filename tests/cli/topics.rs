use std::{collections::BTreeSet, fs};

use crate::program::Desk;

const TRAIN: &str = "train topics in.txt --tokenizer spaces";

/// Topic t has the words t.0 to t.9, and each document mixes two topics.
fn planted(topics: u64, documents: usize) -> String {
    let mut state = 1_u64;
    let mut below = |bound| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) % bound
    };
    let mut document = |_| {
        let pair = [below(topics), below(topics)];
        let word = |token: usize| format!("{}.{}", pair[token.min(14) / 14], below(10));
        Vec::from_iter((0..40).map(word)).join(" ") + "\n"
    };
    (0..documents).map(&mut document).collect()
}

fn trained(text: &str, options: &str) -> Desk {
    let desk = Desk::with_text(text);
    desk.run(&format!("{TRAIN} -o m.natmal {options}")).assert_says(0, "Wrote");
    desk
}

fn model(desk: &Desk, options: &str) -> Vec<u8> {
    desk.run(&format!("{TRAIN} -o m.natmal {options}")).assert_says(0, "Wrote");
    fs::read(desk.path("m.natmal")).unwrap()
}

#[test]
fn planted_topics_are_recovered_on_each_device() {
    for device in ["cpu", "gpu"] {
        let desk =
            trained(&planted(5, 150), &format!("--topics 5 --iterations 5 --device {device}"));
        let rows = desk.rows("topics m.natmal");
        let planted_of = |topic: &[serde_json::Value]| {
            BTreeSet::from_iter(topic.iter().map(|row| row["word"].as_str().unwrap().as_bytes()[0]))
        };
        let found = BTreeSet::from_iter(rows.chunks(10).map(planted_of));
        assert!(found.len() == 5 && found.iter().all(|topic| topic.len() == 1), "{found:?}");
    }
}

#[test]
fn a_seed_gives_one_file_at_any_thread_count() {
    let desk = Desk::with_text(&planted(8, 7_000));
    let one = model(&desk, "--topics 20 --iterations 1 --threads 1");
    assert!(one == model(&desk, "--topics 20 --iterations 1 --threads 3"));
    assert!(one != model(&desk, "--topics 20 --iterations 1 --seed 2"));
}

#[test]
fn a_range_suggests_the_planted_number() {
    let desk = Desk::with_text(&planted(5, 400));
    let chosen = desk.columns(
        &format!("{TRAIN} -o m.natmal --topics 3-7 --iterations 20"),
        &["topics", "suggested"],
    );
    assert_eq!(chosen, "3 0; 4 0; 5 1; 6 0; 7 0");
    assert_eq!(desk.columns("topics m.natmal --show summary", &["topic"]), "1; 2; 3; 4; 5");
}

#[test]
fn a_model_reads_the_column_of_tokens_that_it_learnt_from() {
    let row = |line: &str| format!("바다,\"{}\"\n", line.replace(' ', ","));
    let table = "body,cut\n".to_owned() + &String::from_iter(planted(2, 20).lines().map(row));
    let desk = Desk::with_text("바다").with("in.csv", table);
    desk.run("train topics in.csv --tokens 2 --topics 2 -o m.natmal").assert_says(0, "Wrote");
    let mixtures = |options| desk.rows(&format!("topics m.natmal in.csv{options}"));
    assert_eq!(mixtures(""), mixtures(" --tokens cut"));
    assert_ne!(mixtures(""), mixtures(" --text body"));
    desk.run("topics m.natmal in.txt").assert_says(0, "ready tokens in a column “cut”");
}

#[test]
fn a_document_has_one_mixture_wherever_it_stands() {
    let desk = trained(&planted(2, 60), "--topics 2 --alpha 0.5 --eta 0.001");
    let desk = desk.with("new.txt", "0.1 0.2 0.3\n1.1 1.2\n0.1 0.2 0.3\n\nunknown\n");
    let rows = desk.rows("topics m.natmal new.txt");
    let shares = Vec::from_iter(rows.iter().map(|row| row["share"].as_f64().unwrap()));
    assert_eq!((rows.len(), &shares[..2], &shares[6..]), (10, &shares[4..6], &[0.5; 4][..]));
    assert!(
        (shares[0].max(shares[1]) - 3.5 / 4.0).abs() < 0.001
            && (shares[0] > 0.5) != (shares[2] > 0.5)
    );
    desk.run("topics m.natmal new.txt").assert_says(0, "none of the model's words: 2.");

    // The topic of the first document's words has the same number in both tables.
    let topic = if shares[0] > 0.5 { 1 } else { 2 };
    assert!(
        desk.columns(&format!("topics m.natmal --topic {topic} --top 1"), &["word"])
            .starts_with("0.")
    );
    assert_eq!(
        desk.columns(&format!("topics m.natmal new.txt --show typical --topic {topic}"), &["doc"]),
        "1; 3; 2"
    );
}

#[test]
fn new_text_is_read_as_the_models_was() {
    let text = "검찰이 수사를 했다. 검찰의 수사는 끝났다.\n야구를 보고 투수를 만났다. 야구의 투수는 빠르다.\n";
    let desk = Desk::with_text(&text.repeat(10))
        .with("words.txt", "야구 = 베이스볼")
        .with("new.txt", "베이스볼은\n야구가");
    desk.run("train topics in.txt -o m.natmal --topics 2 --dictionary words.txt")
        .assert_says(0, "Wrote");
    let rows = desk.rows("topics m.natmal new.txt --topic 1");
    assert_eq!(rows[0]["share"], rows[1]["share"]);
    assert!(!desk.run("topics m.natmal new.txt").err.contains("none of"));
}

#[test]
fn every_word_is_listed_with_top_0() {
    let desk = trained(&planted(3, 40), "--topics 3");
    let rows = desk.rows("topics m.natmal --top 0");
    let sum = |name| rows.iter().map(|row| row[name].as_f64().unwrap()).sum::<f64>();
    assert!(rows.len() == 90 && (sum("probability") - 3.0).abs() < 1e-9 && sum("count") == 1600.0);
}

#[test]
fn shares_are_split_by_date_and_group() {
    let table =
        "date,group,text\n2021-03-01,a,0.1 0.2\n2021-03-02,b,1.1 1.2\n2021-04-01,a,0.3 0.4\n";
    let desk = trained(&planted(2, 60), "--topics 2").with("new.csv", table);
    assert_eq!(
        desk.columns("topics m.natmal new.csv --period month --topic 1", &["date", "docs"]),
        "2021-03-01 2; 2021-04-01 1"
    );
    assert_eq!(
        desk.columns("topics m.natmal new.csv --by group --topic 2", &["group", "docs"]),
        "a 2; b 1"
    );
    desk.run("topics m.natmal new.csv --by outlet").assert_says(1, "have no outlet");
}

#[test]
fn trivial_models_and_texts_give_finite_tables() {
    for topics in [1, 2, 30] {
        let desk = trained("물 물 물 물 물\n", &format!("--topics {topics}")).with("new.txt", "불");
        for table in [
            "--show summary",
            "--show salient",
            "new.txt --show coherence",
            "in.txt --show perplexity",
        ] {
            let rows = desk.rows(&format!("topics m.natmal {table}"));
            assert!(
                !rows.is_empty()
                    && rows.iter().all(|row| row
                        .as_object()
                        .unwrap()
                        .values()
                        .all(|cell| !cell.is_null()))
            );
        }
    }
}

#[test]
fn faults_are_named() {
    let desk = trained(&planted(2, 20), "--topics 2").with("rare.txt", "하나 둘");
    desk.run("train topics rare.txt -o m.natmal").assert_says(1, "--min-count 1");
    desk.run(&format!("{TRAIN} -o m.natmal --alpha 0")).assert_says(2, "alpha must be from");
    desk.run(&format!("{TRAIN} -o m.natmal --topics 9-3")).assert_says(2, "not a number of topics");
    desk.run("topics m.natmal --topic 3").assert_says(1, "no topic 3");
    desk.run("topics m.natmal --show coherence").assert_says(2, "INPUT");
    desk.run("neighbors m.natmal 0.1").assert_says(1, "of the kind \"topics\"");
    desk.run("train embeddings in.txt --tokenizer spaces -o v.natmal").assert_says(0, "Wrote");
    desk.run("topics v.natmal").assert_says(1, "of the kind \"embeddings\"");
}

#[test]
fn a_shared_model_keeps_its_exact_counts() {
    let desk = trained(&planted(2, 20), "--topics 2");
    desk.run("share m.natmal --to site --url https://example.org/").assert_says(0, "Wrote");
    let shared = fs::read_dir(desk.path("site")).unwrap().next().unwrap().unwrap().path();
    assert!(fs::read(shared).unwrap() == fs::read(desk.path("m.natmal")).unwrap());
}

#[test]
fn the_published_topics_hold_no_noun_of_one_syllable() {
    let desk = Desk::with_text(&"정부가 물과 예산을 늘렸다.\n".repeat(10));
    let outcome = desk.run("train topics in.txt --topics 1 --preset published -o m.natmal");
    assert_eq!(outcome.code, 0, "{}", outcome.err);
    let found = desk.columns("topics m.natmal --top 0", &["word"]);
    assert!(found.contains("예산") && !found.contains('물'), "{found}");
}
