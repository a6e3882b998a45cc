//! `map`.

use crate::program::Desk;

const ROYALS: &str =
    "6 3\n왕 1 1 0\n여왕 -1 1 0\n남자 1 -1 0\n여자 -1 -1 0\n왕자 2 2 1\n사과 0 0 5\n";
const PLACES: &[&str] = &["word", "x", "y"];

/// Adds `m.natmal`, from vectors in word2vec's text format.
pub fn with_vectors(desk: Desk, vectors: &str) -> Desk {
    let desk = desk.with("m.vec", vectors);
    desk.run("convert m.vec -o m.natmal").assert_says(0, "");
    desk
}

/// Words `w0`, `w1` and so on, of which every fourth is alike.
pub fn four_topics(words: usize) -> String {
    let value = |word: usize, axis: usize| {
        f32::from(axis == word % 4)
            + ((word * word * 31 + word * axis * 17 + axis * axis) % 101) as f32 / 300.0
    };
    let row =
        |word| (0..8).fold(format!("w{word}"), |row, axis| format!("{row} {}", value(word, axis)));
    (0..words).fold(format!("{words} 8\n"), |file, word| file + &row(word) + "\n")
}

#[test]
fn pca_gives_coordinates_and_explained_variance() {
    let desk = with_vectors(Desk::new(), "4 3\na 6 8 0\nb 3 -4 0\nc -3 4 0\nd -3 -4 0\n");
    let places = "a 0.800 0.600; b -0.800 0.600; c 0.800 -0.600; d -0.800 -0.600";
    assert_eq!(desk.columns("map m.natmal", PLACES), places);
    desk.run("map m.natmal").assert_says(0, "x shows 64.0% of the points' variance, and y 36.0%");
    assert_eq!(desk.columns("map m.natmal --top 1", PLACES), "a 0.000 0.000");
}

#[test]
fn word_pairs_define_axes_at_a_right_angle() {
    let desk = with_vectors(Desk::new(), ROYALS);
    // The second direction is diagonal until Gram-Schmidt takes the first out of it.
    let found =
        desk.columns("map m.natmal 왕 여자 왕자 -x 남자:여자 -x 왕:여왕 -y 여자:왕", PLACES);
    assert_eq!(found, "왕 -0.707 0.707; 여자 0.707 -0.707; 왕자 -0.667 0.667");
    desk.run("map m.natmal -x 남자:여자 -y 왕:여왕").assert_says(1, "must point different ways");
    desk.run("map m.natmal -x 남자:왕 -y 남자:왕자").assert_says(0, "only 14° apart");
    desk.run("map m.natmal -x 남자 -y 왕:여왕").assert_says(2, "with a colon");
}

#[test]
fn given_words_come_once_and_with_their_neighbours() {
    let desk = with_vectors(Desk::new(), ROYALS);
    let found = desk.columns("map m.natmal 왕 여자 왕 --neighbors 1", &["word", "near"]);
    assert_eq!(found, "왕 왕; 여자 여자; 왕자 왕; 여왕 여자");
    desk.run("map m.natmal 왕 공주 여왕").assert_says(0, "doesn't know them: 공주");
    desk.run("map m.natmal 공주 백성").assert_says(1, "not in the model");
}

#[test]
fn a_text_gives_its_keywords_or_its_documents() {
    let desk = with_vectors(Desk::with_text("사과 사과 왕\n바다\n사과 여자\n"), ROYALS);
    let map = "map m.natmal --input in.txt --tokenizer spaces";
    assert_eq!(desk.columns(&format!("{map} --top 2"), &["word"]), "사과; 여자");
    let documents = format!("{map} --documents");
    assert_eq!(desk.columns(&documents, &["doc", "title"]), "1 사과 사과 왕; 3 사과 여자");
    desk.run(&documents).assert_says(0, "knows none of their words: 1");
}

#[test]
fn tsne_repeats_at_any_thread_count() {
    let desk = with_vectors(Desk::new(), &four_topics(600));
    let map = |options| desk.rows(&format!("map m.natmal --method tsne --top 0 {options}"));
    let first = map("--threads 1");
    assert_eq!(first.len(), 600);
    assert_eq!(first, map("--threads 3"));
    assert_ne!(first, map("--seed 2"));
}
