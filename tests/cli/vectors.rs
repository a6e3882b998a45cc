//! The five trainers, and what their models can do: spell, embed, be evaluated and be converted.

use std::{fs, io::Write};

use flate2::{Compression, write::GzEncoder};
use serde_json::Value;

use crate::{
    models::{nearest_three, text},
    program::Desk,
};

const TRAIN: &str = "train embeddings in.txt --dim 20 --sample 0 --epochs 10";
const VECTORS: &str = "5 3\nking 1 1 0\nman 0 1 0\nwoman 0 0 1\nqueen 1 0 1\napple -1 0 0\n";

fn trained(method: &str) -> Desk {
    let desk = Desk::with_text(&text());
    desk.run(&format!("{TRAIN} --method {method} -o m.natmal")).assert_says(0, "Wrote");
    desk
}

/// The path of a copy of `m.natmal` from `share`.
fn shared(desk: &Desk) -> String {
    desk.run("share m.natmal --to site --url https://example.org/").assert_says(0, "Wrote");
    let file = fs::read_dir(desk.path("site")).unwrap().next().unwrap().unwrap();
    format!("site/{}", file.file_name().display())
}

#[test]
fn every_method_finds_the_words_of_a_topic() {
    for method in ["cbow", "fasttext", "doc2vec-dm", "doc2vec-dbow"] {
        let desk = trained(method);
        assert_eq!(nearest_three(&desk, "m.natmal 검찰"), ["lg", "법원", "재판"], "{method}");
        let facts = desk.columns("inspect m.natmal", &["field", "value"]);
        assert!(facts.contains(&format!("method {method};")), "{facts}");
    }
}

#[test]
fn a_short_text_gets_its_own_defaults_and_a_warning() {
    let desk = Desk::with_text(&text());
    desk.run("train embeddings in.txt -o m.natmal").assert_says(0, "too short to trust");
    let facts = desk.columns("inspect m.natmal", &["field", "value"]);
    assert!(["dim 50;", "epochs 50;", "min_count 2;"].iter().all(|fact| facts.contains(fact)));
}

#[test]
fn fasttext_gives_an_unseen_word_a_vector_after_sharing_too() {
    let desk = trained("fasttext");
    for model in ["m.natmal", &shared(&desk)] {
        let query = format!("neighbors {model} 검챨 --top 4");
        desk.run(&query).assert_says(0, "comes from its spelling");
        let nearest = desk.columns(&query, &["word"]);
        assert!(
            ["검찰", "법원", "재판", "lg"].iter().all(|word| nearest.contains(word)),
            "{nearest}"
        );
        desk.run(&format!("neighbors {model} xyz")).assert_says(1, "not in the model");
    }
}

#[test]
fn a_map_places_the_words_that_fasttext_can_spell() {
    let desk = trained("fasttext").with("new.txt", "검챨 검챨 사과 xyz");
    let map = |options| desk.columns(&format!("map m.natmal {options}"), &["word"]);
    assert_eq!(map("검챨 xyz 사과"), "검챨; 사과");
    assert_eq!(map("--input new.txt --tokenizer spaces"), "검챨; 사과");
    assert_eq!(map("법원 -x 검챨:사과 -y 검찰:법원"), "법원");
    desk.run("map m.natmal 검챨 --neighbors 2").assert_says(0, "its spelling: 검챨");
}

#[test]
fn word2vec_vectors_in_the_place_of_a_model_are_sent_to_convert() {
    let outcome = Desk::new().with("v.vec", VECTORS).run("neighbors v.vec king");
    outcome.assert_says(1, "natmal convert v.vec -o");
}

#[test]
fn the_bundled_vectors_read_a_query_as_their_text_was_read() {
    let bundled = include_bytes!("../../frontend/assets/ko-vectors.natmal");
    let desk = Desk::new().with("ko.natmal", bundled);
    desk.run("neighbors ko.natmal 먹었다").assert_says(0, "was read as “먹다”");
    desk.run("neighbors ko.natmal 서울 --minus 서울").assert_says(1, "add up to zero");
}

#[test]
fn a_model_is_not_written_under_a_tables_name() {
    let desk = Desk::new().with("v.vec", VECTORS);
    desk.run("convert v.vec -o v.csv").assert_says(2, "end the name in .natmal");
    assert!(!desk.path("v.csv").exists());
}

fn vector(row: &Value) -> Vec<f64> {
    (1..=20).map(|column| row[format!("d{column}")].as_f64().unwrap()).collect()
}

fn cosine(a: &[f64], b: &[f64]) -> f64 {
    let inner = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    inner(a, b) / (inner(a, a) * inner(b, b)).sqrt()
}

#[test]
fn a_documents_vector_depends_on_its_own_words_alone() {
    let [law, fruit, more_law] = ["검찰, 법원, 검찰", "사과, 딸기, 수박", "재판, LG, 법원"];
    for method in ["doc2vec-dm", "doc2vec-dbow"] {
        let desk = trained(method)
            .with("new.txt", [law, fruit, law, more_law, "바다"].join("\n"))
            .with("one.txt", law);
        for model in ["m.natmal", &shared(&desk)] {
            let rows = desk.rows(&format!("embed {model} new.txt"));
            let [a, b, again, like_a, unknown] = [0, 1, 2, 3, 4].map(|row| vector(&rows[row]));
            let alone = desk.rows(&format!("embed {model} one.txt --threads 1"));
            assert_eq!([&again, &vector(&alone[0])], [&a; 2]);
            assert!(a != b && a != like_a && a != unknown, "{method}");
            assert_eq!(unknown, [0.0; 20]);
        }
        desk.run("embed m.natmal new.txt").assert_says(0, "none of the model's words: 1");
    }
}

#[test]
fn doc2vec_finds_topics_that_no_window_gives_away() {
    // Words that go with any topic stand between the words of each.
    let line = |number: usize| {
        let word = |place: usize| {
            let draw = (number * 31 + place * 17 + number * place % 7) % 8;
            if place % 2 == 1 { format!("any{draw}") } else { format!("t{}w{draw}", number % 4) }
        };
        Vec::from_iter((0..40).map(word)).join(" ") + "\n"
    };
    let desk = Desk::with_text(&String::from_iter((0..300).map(line)))
        .with("new.txt", String::from_iter((1_000..1_008).map(line)));
    for method in ["doc2vec-dm", "doc2vec-dbow"] {
        desk.run(&format!("{TRAIN} --tokenizer spaces --window 1 --method {method} -o m.natmal"))
            .assert_says(0, "Wrote");
        let vectors = Vec::from_iter(desk.rows("embed m.natmal new.txt").iter().map(vector));
        for own in 0..8 {
            let likeness = |other: &usize| cosine(&vectors[own], &vectors[*other]);
            let others = (0..8).filter(|&other| other != own);
            let nearest = others.max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
            assert_eq!(nearest, Some((own + 4) % 8), "{method}");
        }
    }
}

#[test]
fn evaluate_tells_the_kind_of_a_test_and_scores_it() {
    let desk = Desk::new()
        .with("v.vec", VECTORS)
        .with("analogies.txt", ": royal\nMan King Woman Queen\nman king woman apple\na b c d\n")
        .with("words.csv", "a,b,score\nking,man,9\nking,queen,5\nking,apple,1\nking,pear,2\n")
        .with("sentences.tsv", "5\tthe king\ta king\n3\tthe king\ta man\n0\tthe man\tan apple\n")
        .with("unknown.txt", "a b c d\n")
        .with("prose.txt", "It was a dark night.\n");
    desk.run("convert v.vec -o v.natmal").assert_says(0, "");
    let scores = |test: &str| {
        let columns = ["section", "measure", "score", "used", "total"];
        desk.columns(&format!("evaluate v.natmal {test}"), &columns)
    };
    assert_eq!(scores("analogies.txt"), "all accuracy 0.500 2 3; royal accuracy 0.500 2 3");
    assert!(scores("analogies.txt --words 4").starts_with("all accuracy 1.000 1 3"));
    assert!(scores("words.csv").starts_with("all spearman 1.000 3 4; all pearson 0.9"));
    assert!(scores("sentences.tsv").starts_with("all spearman 1.000 3 3"));
    desk.run("evaluate v.natmal unknown.txt").assert_says(1, "no question or pair");
    desk.run("evaluate v.natmal prose.txt").assert_says(1, "line 1 of the test");
}

#[test]
fn convert_unpacks_keeps_the_top_words_and_names_a_fasttext_model() {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(VECTORS.as_bytes()).unwrap();
    let packed = packer.finish().unwrap();
    let desk = Desk::new()
        .with("v.vec.gz", &packed)
        .with("cut.vec.gz", &packed[..packed.len() - 12])
        .with("cc.bin", [793_712_314_u32, 12, 300].map(u32::to_le_bytes).concat());
    for step in
        ["v.vec.gz --top 3 -o v.natmal", "v.natmal --top 2 -o v.bin.gz", "v.bin.gz -o v.vec"]
    {
        desk.run(&format!("convert {step}")).assert_says(0, "");
    }
    assert_eq!(fs::read_to_string(desk.path("v.vec")).unwrap(), "2 3\nking 1 1 0\nman 0 1 0\n");
    desk.run("convert cut.vec.gz -o x.natmal").assert_says(1, "cut.vec.gz");
    desk.run("convert cc.bin -o x.natmal").assert_says(1, "fastText's own format");
}
