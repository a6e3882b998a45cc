//! Training, searching, converting and sharing word vectors.

use std::fs;

use natmal_core::container::sha256_hex;

use crate::program::{Desk, Outcome};

const FRUIT: [&str; 4] = ["사과", "딸기", "수박", "참외"];
const LAW: [&str; 4] = ["검찰", "법원", "재판", "LG"];
const TRAIN: &str = "train embeddings in.txt --dim 20 --sample 0 --epochs 5";

pub fn text() -> String {
    let line = |number: usize| {
        let topic = if number.is_multiple_of(2) { FRUIT } else { LAW };
        let words = [1, 2, 4, 6].map(|shift| topic[(number >> shift) % 4]);
        words.join(", ") + "\n"
    };
    (0..2_000).map(line).collect::<String>() + &"사과 망고\n".repeat(6)
}

/// A desk with `m.natmal`.
fn trained() -> Desk {
    let desk = Desk::with_text(&text()).with("words.txt", "검찰 = 검찰청\n");
    desk.run(&format!("{TRAIN} --dictionary words.txt -o m.natmal"))
        .assert_says(0, "Ran on the CPU");
    desk
}

pub fn nearest_three(desk: &Desk, query: &str) -> Vec<String> {
    let words = desk.columns(&format!("neighbors {query} --top 3"), &["word"]);
    let mut words: Vec<_> = words.split("; ").map(String::from).collect();
    words.sort();
    words
}

#[test]
fn words_of_a_topic_are_neighbours_on_either_device() {
    let desk = trained();
    desk.run(&format!("{TRAIN} --device gpu -o g.natmal")).assert_says(0, "Ran on the GPU");
    for query in [
        "m.natmal 검찰",
        "g.natmal 검찰",
        "m.natmal 검찰 --device gpu",
        "m.natmal 검찰 --minus 사과 --plus 딸기",
    ] {
        assert_eq!(nearest_three(&desk, query), ["lg", "법원", "재판"], "{query}");
    }
    desk.run("neighbors m.natmal 검찰 --device gpu").assert_says(0, "Ran on the GPU");
}

#[test]
fn without_an_adapter_search_goes_on_and_forced_training_is_refused() {
    let desk = trained();
    let run = |arguments: &str| Outcome::of(desk.command(arguments).env("WGPU_BACKEND", "noop"));
    run("neighbors m.natmal 검찰 --device gpu").assert_says(0, "The CPU took over");
    run(&format!("{TRAIN} --device gpu -o g.natmal")).assert_says(1, "no GPU was found");
}

#[test]
fn one_thread_repeats_exactly() {
    let desk = Desk::with_text(&text());
    let file = |seed: u32| {
        desk.run(&format!("{TRAIN} --threads 1 --seed {seed} -o m.vec")).assert_says(0, "Wrote");
        fs::read(desk.path("m.vec")).unwrap()
    };
    assert_eq!(file(1), file(1));
    assert_ne!(file(1), file(2));
}

#[test]
fn a_query_is_read_as_the_text_was() {
    let desk = trained();
    let answer = |query: &str| desk.rows(&format!("neighbors m.natmal {query}"));
    let as_jamo = "\u{1100}\u{1165}\u{11b7}\u{110e}\u{1161}\u{11af}";
    for query in [as_jamo, "검\u{200b}찰", "검찰이", "검찰청"] {
        assert_eq!(answer(query), answer("검찰"), "{query}");
    }
    assert_eq!(answer("ＬＧ"), answer("lg"));
    desk.run("neighbors m.natmal 검찰이").assert_says(0, "“검찰이” was read as “검찰”");
    desk.run("neighbors m.natmal 검챨").assert_says(1, "not in the model; near spellings: 검찰");
    desk.run("neighbors m.natmal 검찰19").assert_says(1, "not in the model");
    desk.run("neighbors m.natmal 망고").assert_says(0, "a count of only 6");
}

#[test]
fn inspect_lists_the_manifest() {
    let desk = trained();
    let facts = desk.columns("inspect m.natmal", &["field", "value"]);
    for fact in [
        "name m;",
        "kind embeddings;",
        "words 9;",
        "dim 20;",
        "documents 2006;",
        "method skipgram;",
        "seed 1;",
    ] {
        assert!(facts.contains(fact), "{fact} is not in {facts}");
    }
    assert!(!facts.contains("unknown_character"), "{facts}");
    let curve = desk.rows("inspect m.natmal --curve");
    let losses = Vec::from_iter(curve.iter().map(|point| point["loss"].as_f64().unwrap()));
    let (early, late) = (&losses[..15], &losses[losses.len() - 15..]);
    assert!(early.iter().sum::<f64>() > late.iter().sum(), "{losses:?}");
}

#[test]
fn vectors_pass_through_both_word2vec_formats_unchanged() {
    let desk = trained();
    for step in ["m.natmal -o m.vec", "m.vec -o m.bin", "m.bin -o back.natmal"] {
        desk.run(&format!("convert {step}")).assert_says(0, "");
    }
    assert_eq!(desk.rows("neighbors back.natmal 검찰"), desk.rows("neighbors m.natmal 검찰"));
    desk.run("convert in.txt -o x.natmal").assert_says(1, "in.txt: this is neither");
}

#[test]
fn a_link_names_the_shared_file_and_its_digest() {
    let desk = trained();
    fs::rename(desk.path("m.natmal"), desk.path("a&b.natmal")).unwrap();
    let link =
        desk.run("share a&b.natmal --to site --url https://example.org/lab --licence CC0").out;
    let file = fs::read_dir(desk.path("site")).unwrap().next().unwrap().unwrap().path();
    let digest = sha256_hex(&fs::read(&file).unwrap());
    let (page, start) = ("https://example.org/lab/", &digest[..8]);
    assert_eq!(link, format!("{page}#model={page}a%2526b-{start}.natmal&sha256={digest}\n"));

    let shared = format!("site/a&b-{start}.natmal");
    assert_eq!(nearest_three(&desk, &format!("{shared} 검찰")), ["lg", "법원", "재판"]);
    let facts = desk.columns(&format!("inspect {shared}"), &["field", "value"]);
    assert!(facts.contains("precision int8; licence CC0"), "{facts}");
    desk.run("share a&b.natmal --to site --url example.org").assert_says(2, "not a web address");
}

#[test]
fn a_damaged_model_is_named_with_its_fault() {
    let desk = trained();
    let mut file = fs::read(desk.path("m.natmal")).unwrap();
    let desk =
        desk.with("cut.natmal", &file[..file.len() - 100]).with("404.natmal", "<html>Not found");
    let late = file.len() - 200;
    file[late] ^= 1;
    let desk = desk.with("altered.natmal", file);
    desk.run("inspect cut.natmal").assert_says(1, "cut.natmal: the model is cut short");
    desk.run("neighbors altered.natmal 검찰").assert_says(1, "altered");
    desk.run("inspect 404.natmal").assert_says(1, "web page");
}

#[test]
fn training_that_cannot_succeed_is_refused_and_leaves_the_earlier_file() {
    let desk = Desk::with_text(&text()).with("m.natmal", "earlier").with("alone.txt", "물\n불\n");
    let train = |arguments: &str| desk.run(&format!("train embeddings {arguments} -o m.natmal"));
    train("in.txt --dim 0").assert_says(2, "dim must be from 1 to 10000");
    train("in.txt --sample nan").assert_says(2, "sample must be from 0 to 1");
    train("alone.txt").assert_says(1, "--min-count 1");
    train("alone.txt --min-count 1").assert_says(1, "no two words");
    assert_eq!(fs::read(desk.path("m.natmal")).unwrap(), b"earlier");
    desk.run("train embeddings in.txt --epochs 100000 -o absent/m.natmal")
        .assert_says(1, "can't be written");
}
