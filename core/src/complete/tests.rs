use alloc::{format, string::String, vec, vec::Vec};

use rand::RngExt;

use super::{
    forecast::{Candidates, Forecast},
    packing::pack,
    train::{Settings, Text, train},
    writing::Writing,
    *,
};
use crate::{
    container::{Container, ContainerWriter, Kind, Manifest, ModelError},
    embedding::Precision,
    import::{Document, Documents},
    job::Job,
    math::random_stream,
    study::Error,
};

const CHEOLSU: &str = "철수 배 고프다\n철수 배 고프다 사과 먹는다\n철수 사과 먹는다 배 부르다\n철수 사과 먹는다 배 아프다\n철수 배 부르다";

fn trained(lines: &str, settings: Settings) -> Autocomplete {
    let documents: Documents =
        lines.lines().map(|body| Document { body, ..Document::default() }).collect();
    let job = Job::unwatched();
    let text = pollster::block_on(Text::read::<Error>(&vec![documents], &settings, job)).unwrap();
    pollster::block_on(train(&text, &settings, Manifest::new(Kind::Autocomplete, "시험"), job))
        .unwrap()
}

/// Many lines in no order, so that only a line's own words tell what comes next.
fn shuffled(lines: &[String]) -> String {
    let mut random = random_stream(1, 0);
    (0..400).map(|_| format!("{}\n", lines[random.random_range(0..lines.len())])).collect()
}

fn words(completer: &mut Completer, text: &str, count: usize) -> Vec<String> {
    completer.complete(text, count).suggestions.into_iter().map(|each| each.word).collect()
}

/// The likeliest words after `text`, with their probabilities.
fn forecast(
    model: &Autocomplete,
    text: &str,
    sources: Sources,
    count: usize,
) -> Vec<(String, f32)> {
    let mut writing = Writing::default();
    writing.add_text(model, text);
    let mut forecast = Forecast::default();
    forecast.look_ahead(model, &writing);
    forecast.blend(model, &writing, sources);
    let best = forecast.best(&Candidates::new(model, &writing, &[]), count);
    best.into_iter().map(|id| (writing.token(model, id).into(), forecast.probability(id))).collect()
}

#[test]
fn each_source_alone_learns_the_worked_example() {
    let model = trained(CHEOLSU, Settings::default());
    for sources in [Sources::Ngrams, Sources::Vectors, Sources::Model, Sources::All] {
        let mut best = forecast(&model, "철수 사과 먹는다 배", sources, 2);
        best.sort_by(|a, b| a.0.cmp(&b.0));
        assert_eq!([&best[0].0, &best[1].0], ["부르다", "아프다"], "{sources:?}");
    }
}

#[test]
fn the_vectors_keep_word_order() {
    let model = trained(
        &shuffled(&["개 사람 물었다".into(), "사람 개 불렀다".into()]),
        Settings::default(),
    );
    for (text, next) in [("개 사람", "물었다"), ("사람 개", "불렀다")] {
        let text = &("사람 개 불렀다\n개 사람 물었다\n".repeat(6) + text);
        let [(word, probability)] = &forecast(&model, text, Sources::Vectors, 1)[..] else {
            panic!()
        };
        assert!(word == next && *probability > 0.8, "{text} {word} {probability}");
    }
    let curve = &model.manifest.curve;
    assert!(curve[curve.len() - 1] < curve[0]);
}

#[test]
fn an_unknown_word_is_read_by_its_ending() {
    let nouns = "가방 나무 다리 라면 마을 바다 사전 아침 자석 책상".split(' ');
    let lines = nouns.flat_map(|noun| [format!("{noun}에 간다"), format!("{noun}을 산다")]);
    let model = trained(&shuffled(&Vec::from_iter(lines)), Settings::default());
    let after = |word| "마을에 간다\n책상을 산다\n".repeat(8) + word;
    assert_eq!(forecast(&model, &after("도서관에"), Sources::Vectors, 1)[0].0, "간다");
    assert_eq!(forecast(&model, &after("도서관을"), Sources::Vectors, 1)[0].0, "산다");
}

#[test]
fn ngrams_equal_kneser_ney_worked_by_hand() {
    // With line breaks, three bigrams occur once and one twice, so the discount is 3 ÷ 5.
    let model = trained("가 나\n가 다", Settings::default());
    // After 가: 나 and 다 each have (1 − 0.6) ÷ 2, and the other 0.6 is spread evenly over all three.
    let found = forecast(&model, "나 가", Sources::Ngrams, 3);
    for ((word, probability), (due_word, due)) in
        found.iter().zip([("나", 0.4), ("다", 0.4), ("가", 0.2)])
    {
        assert!(word == due_word && (probability / due - 1.0).abs() < 0.12, "{found:?}");
    }
}

#[test]
fn pruning_keeps_the_ngrams_that_say_most() {
    let text = "비가 온다\n".repeat(30) + "눈이 녹는다\n해가 뜬다\n달이 진다";
    let model = trained(&text, Settings { ngrams: 5, ..Settings::default() });
    assert!(model.ngrams.bigrams.len() + model.ngrams.trigrams.len() <= 5);
    let (word, probability) = &forecast(&model, "비가", Sources::Ngrams, 1)[0];
    assert!(word == "온다" && *probability > 0.9);
}

#[test]
fn a_suggestion_says_what_it_replaces() {
    let mut completer = Completer::new(trained(CHEOLSU, Settings::default()));
    for (text, replaced, needs_space) in [
        ("철수 배 곺", "곺", false),
        ("철수 배 ", "", false),
        ("철수 배", "", true),
        ("철수 배 고프다.", "", true),
        ("철수 (ㅂ", "ㅂ", false),
        ("배 ㄱㆍ", "ㄱㆍ", false),
        ("😀\u{a0}\u{1100}\u{1169}", "\u{1100}\u{1169}", false),
        ("", "", false),
    ] {
        let completion = completer.complete(text, 3);
        assert!(!completion.suggestions.is_empty(), "{text}");
        assert_eq!((&text[completion.start..], completion.needs_space), (replaced, needs_space));
    }
    assert!(completer.complete("철수 쿵", 3).suggestions.is_empty());
}

#[test]
fn it_adapts_to_the_text_and_to_earlier_writing_and_forgets() {
    let mut completer = Completer::new(trained(CHEOLSU, Settings::default()));
    assert_eq!(words(&mut completer, "영희 배 터진다. 철수 배 ㅌ", 3), ["터진다"]);
    assert!(words(&mut completer, "철수 배 ㅌ", 3).is_empty());

    assert_eq!(completer.learn(&"철수 배 터진다\n".repeat(9)), 27);
    assert_eq!(words(&mut completer, "철수 배 ", 1), ["터진다"]);
    completer.learn("");
    assert!(!words(&mut completer, "철수 배 ", usize::MAX).contains(&"터진다".into()));
}

#[test]
fn probabilities_add_up_to_one_over_the_words_that_fit() {
    let mut completer = Completer::new(trained(CHEOLSU, Settings::default()));
    for text in ["", "배, 보리 ", "배, 보리 ㅂ", &"보통".repeat(40_000), &"ㄱ ".repeat(40_000)]
    {
        let suggestions = completer.complete(&(String::from(text) + " "), usize::MAX).suggestions;
        assert!(
            suggestions
                .iter()
                .all(|each| each.word.chars().all(char::is_alphabetic) && each.word.len() < 10)
        );
        assert!((suggestions.iter().map(|each| each.probability).sum::<f32>() - 1.0).abs() < 1e-4);
    }
}

#[test]
fn savings_count_keys_by_hand() {
    let model = trained(CHEOLSU, Settings::default());
    // 철수 (5 keys and a space) takes 1 key, 쿵 (3) and the space after it are typed, and 고프다 (6)
    // is not the likeliest word until its ㄱ is there, so takes 2.
    let counted = keystrokes(&model, "철수 쿵 고프다.", 1);
    assert_eq!((counted.plain, counted.saved[Sources::Ngrams as usize]), (17, 5 + 4));
}

#[test]
fn a_file_keeps_the_model() {
    let model = trained(CHEOLSU, Settings::default());
    let reread = |precision| {
        Autocomplete::read(&Container::open(&model.to_file(precision).unwrap()).unwrap()).unwrap()
    };
    let ask = |model: &Autocomplete| forecast(model, "철수 배", Sources::All, 9);
    assert_eq!(ask(&reread(Precision::F32)), ask(&model));
    assert!((ask(&reread(Precision::Int8))[0].1 - ask(&model)[0].1).abs() < 0.02);
}

#[test]
fn lists_that_do_not_fit_are_refused() {
    let model = trained(CHEOLSU, Settings::default());
    let file = model.to_file(Precision::F32).unwrap();
    let file = Container::open(&file).unwrap();
    let names = "tokens frequencies unigrams bigrams.lengths bigrams.gaps bigrams.shares trigrams.lengths trigrams.gaps trigrams.shares parts";
    let lists = Vec::from_iter(names.split(' ').map(|name| (name, file.list::<u8>(name).unwrap())));
    for (spoilt, _) in &lists {
        for bytes in [pack(&[u32::MAX; 3]), vec![7; 9]] {
            let writer = lists.iter().fold(ContainerWriter::default(), |writer, (name, sound)| {
                writer.list(name, if name == spoilt { &bytes } else { sound })
            });
            let spoilt_file = writer.finish(&model.manifest).unwrap();
            let error = Autocomplete::read(&Container::open(&spoilt_file).unwrap()).unwrap_err();
            assert!(
                matches!(&error, ModelError::Invalid { part } if spoilt.starts_with(part)),
                "{spoilt}: {error}"
            );
        }
    }
}
