use crate::program::Desk;

const CAKES: &str = "cake tasty\ncake cake party\ncake movie\n";

#[test]
fn tfidf_equals_scikit_learn() {
    let rows = Desk::with_text(CAKES).rows("keywords in.txt --tokenizer spaces");
    // TfidfVectorizer().fit_transform(lines).sum(axis=0)
    let expected = [
        ("cake", 4, 3, 1.780_312_9),
        ("movie", 1, 1, 0.861_037),
        ("party", 1, 1, 0.646_128_9),
        ("tasty", 1, 1, 0.861_037),
    ];
    assert_eq!(rows.len(), expected.len());
    for (row, (word, count, docs, tfidf)) in rows.iter().zip(expected) {
        assert_eq!(
            (&row["word"], &row["count"], &row["docs"]),
            (&word.into(), &count.into(), &docs.into())
        );
        assert!((row["tfidf"].as_f64().unwrap() - tfidf).abs() < 1e-6, "{row}");
    }
}

#[test]
fn the_published_weight_is_count_times_log_rarity() {
    let found = Desk::with_text(CAKES)
        .columns("keywords in.txt --preset published --top 2", &["word", "tfidf"]);
    assert_eq!(found, "cake 0.000; movie 1.099");
}

#[test]
fn keywords_of_each_document_keep_its_number() {
    let desk = Desk::with_text("cake tasty\n...\ncake cake party\n");
    assert_eq!(
        desk.columns("keywords in.txt --per-document --top 1", &["doc", "word", "count"]),
        "1 tasty 1; 3 cake 2"
    );
}

#[test]
fn ngrams_stay_within_a_sentence() {
    let desk = Desk::with_text("Green tea sells. Green tea\nsells\n");
    assert_eq!(
        desk.columns("keywords in.txt --ngram 2", &["word", "count"]),
        "green tea 2; tea sells 1"
    );
    desk.run("keywords in.txt --ngram 4").assert_says(0, "No sentence holds 4");
    desk.run("keywords in.txt --ngram 0").assert_says(2, "ngram must be from 1");
}

#[test]
fn length_moves_euclidean_distance_but_not_cosine() {
    let measures = ["other", "euclidean", "cosine", "jaccard"];
    let of_b = |text: &str| {
        Desk::with_text(text).columns("similar in.txt --weighting count --doc 2", &measures)
    };
    assert_eq!(of_b(CAKES), "1 1.732 0.632 0.333; 3 1.732 0.632 0.333");
    let longer = of_b(&("cake tasty ".repeat(4) + CAKES));
    assert!(longer.contains("1 5.916 0.632 0.333") && longer.contains("3 1.732 0.632"), "{longer}");
}

#[test]
fn documents_are_compared_with_another_file() {
    let desk =
        Desk::with_text("cake tasty\nmovie night\n").with("other.txt", "movie night\ncake\n");
    let arguments = "similar in.txt --with other.txt --weighting count";
    assert_eq!(
        desk.columns(&format!("{arguments} --top 1"), &["doc", "other", "cosine"]),
        "1 2 0.707; 2 1 1.000"
    );
    assert_eq!(
        desk.columns(&format!("{arguments} --paired"), &["doc", "other", "cosine"]),
        "1 1 0.000; 2 2 0.000"
    );
    desk.with("other.txt", "cake\n")
        .run(&format!("{arguments} --paired"))
        .assert_says(1, "2 and 1");
}

/// Documents of words whose frequencies fall off as in real text.
fn zipf_documents(documents: usize) -> String {
    let mut state = 1_u64;
    let mut word = move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        format!("w{} ", 3000_f64.powf((state >> 40) as f64 / f64::from(1 << 24)) as u32)
    };
    (0..documents)
        .map(|document| (0..10 + document % 60).map(|_| word()).collect::<String>() + "\n")
        .collect()
}

#[test]
fn the_nearest_documents_are_those_of_a_full_comparison() {
    let desk = Desk::with_text(&zipf_documents(600));
    for weighting in ["tfidf", "count"] {
        for document in [1, 59, 333, 600] {
            let arguments = format!(
                "similar in.txt --tokenizer spaces --weighting {weighting} --doc {document}"
            );
            let scores = |top| {
                desk.rows(&format!("{arguments} --top {top}"))
                    .iter()
                    .map(|row| row["cosine"].clone())
                    .collect::<Vec<_>>()
            };
            assert_eq!(scores(3), scores(0)[..3]);
        }
    }
}

#[test]
fn results_do_not_depend_on_the_number_of_threads() {
    let desk = Desk::with_text(&zipf_documents(20_000));
    let run = |threads| {
        desk.run(&format!("keywords in.txt --top 0 --format jsonl --threads {threads}")).out
    };
    assert!(run(1).lines().count() > 2000);
    assert_eq!(run(1), run(3));
}

#[test]
fn context_shows_the_word_as_keywords_count_it() {
    let desk = Desk::with_text("비가 왔다. 검찰은 수사를 시작했다.\n경찰과 검찰이 만났다.\n");
    let columns = ["doc", "left", "word", "right"];
    assert_eq!(
        desk.columns("context 검찰 in.txt --width 5", &columns),
        "1  검찰 은 수사를…; 2 경찰과  검찰 이 만났다…"
    );
    desk.run("context 찰과 in.txt").assert_says(0, "its characters");
    desk.run("context 법원 in.txt").assert_says(0, "not in the text");
}

#[test]
fn the_dictionary_keeps_merges_and_drops_words() {
    let desk = Desk::with_text("기후 위기를 다룬 기자. 美 정부와 미국 의회, 합중국.\n")
        .with("words.txt", "기후 위기\n미국 = 합중국\n-기자, 정부, 의회, 다룬\n");
    assert_eq!(
        desk.columns("keywords in.txt --dictionary words.txt", &["word", "count"]),
        "미국 3; 기후 위기 1"
    );
    desk.with("words.txt", "미국 =\n")
        .run("keywords in.txt --dictionary words.txt")
        .assert_says(1, "line 1");
}

#[test]
fn the_published_count_of_particles_takes_the_longest_ending() {
    let desk = Desk::with_text("국가 학교에서 먹는 밥은, 집에서\n");
    let found =
        desk.columns("particles in.txt --preset published", &["particle", "class", "share"]);
    assert_eq!(
        found,
        "에서 locative 0.400; 가 nominative 0.200; 는 special 0.200; 은 special 0.200"
    );
}
