//! `similar` with a model, with a sentence, and with its reasons.

use crate::{
    maps::{four_topics, with_vectors},
    program::Desk,
};

const CAKE: &str =
    "4 3\ncake 0.59 0.55 0.22\ntasty 0.40 -0.39 0.35\nmovie -0.49 0.19 0.38\nparty 0 0 0\n";
const ANIMALS: &str =
    "6 3\n강아지 1 0.1 0\n개 1 0 0\n뛰다 0 1 0\n달리다 0.1 1 0\n주가 0 0 1\n오르다 0 0 1\n";

fn animals() -> Desk {
    with_vectors(Desk::with_text("강아지가 뛴다\n주가가 올랐다\n개가 달린다\n"), ANIMALS)
}

#[test]
fn the_change_of_basis_gives_the_worked_example() {
    let desk = Desk::with_text("cake tasty\ncake cake party\n")
        .with("next.txt", "cake cake party\ncake movie\n");
    let similar = "similar in.txt --with next.txt --paired --model m.natmal --preset published --weighting count";
    let found = with_vectors(desk, CAKE).columns(similar, &["euclidean", "cosine", "score"]);
    // 1 − cosine is 0.173 and 0.253.
    assert_eq!(found, "0.968 0.827 0.827; 1.150 0.747 0.747");
}

#[test]
fn sentences_with_no_word_in_common_match_by_meaning() {
    let desk = animals();
    let similar = "similar in.txt --model m.natmal --doc 1 --top 1";
    assert_eq!(desk.columns(similar, &["other", "score", "cosine"]), "3 0.249 0.000");
    let pairs =
        desk.columns(&format!("{similar} --explain"), &["word", "other_word", "similarity"]);
    let mut pairs: Vec<_> = pairs.split("; ").collect();
    pairs.sort_unstable();
    assert_eq!(pairs, ["강아지 개 0.995", "뛰다 달리다 0.995"]);
}

#[test]
fn a_sentence_finds_documents_with_a_model_or_without() {
    let desk = animals();
    let found = |options| desk.columns(&format!("similar in.txt {options}"), &["doc", "title"]);
    assert_eq!(found("--query 강아지를"), "1 강아지가 뛴다");
    assert_eq!(found("--query 강아지를 --model m.natmal"), "1 강아지가 뛴다; 3 개가 달린다");
    assert_eq!(
        desk.columns("similar in.txt --query 주가는 --explain", &["word", "part"]),
        "주가 1.000"
    );
    desk.run("similar in.txt --query 바다").assert_says(0, "No document holds");
    desk.run("similar in.txt --query=").assert_says(2, "is empty");
}

#[test]
fn words_that_the_model_lacks_still_overlap() {
    let desk = with_vectors(Desk::with_text("violin solo\nviolin solo\n\nviolins\n"), CAKE);
    let similar = "similar in.txt --model m.natmal --doc 1 --top 0";
    assert_eq!(desk.columns(similar, &["other", "score"]), "2 1.000; 4 0.546; 3 0.000");
    desk.run(similar).assert_says(0, "knows no word of this text");
}

/// Enough documents that each is scored against its candidates only.
#[test]
fn a_large_text_has_the_same_nearest_on_either_device() {
    let line = |n: usize| {
        (1..=40)
            .map(|step| format!("w{} ", (n * step * step + n / 7 * step) % 997))
            .collect::<String>()
    };
    let text: String = (0..1_700).map(|n| line(n) + "\n").collect();
    let desk = with_vectors(Desk::with_text(&text), &four_topics(997));
    let similar = "similar in.txt --model m.natmal --tokenizer spaces --top 1";
    let scores = |options| {
        let rows = desk.rows(&format!("{similar} {options}"));
        Vec::from_iter(rows.iter().map(|row| row["score"].as_f64().unwrap()))
    };
    let (on_cpu, on_gpu) = (scores("--device cpu"), scores("--device gpu"));
    assert_eq!((on_cpu.len(), on_gpu.len()), (1_700, 1_700));
    assert!(on_cpu.iter().zip(on_gpu).all(|(a, b)| (a - b).abs() < 1e-5));
    desk.run(&format!("{similar} --doc 1 --device gpu")).assert_says(0, "Ran on the GPU");
}
