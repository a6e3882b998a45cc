//! The files in `tests/formats`, which every later natmal must open, whole and damaged.

use std::{env, fs, panic, path::PathBuf};

use natmal_core::{
    container::sha256_hex,
    embedding::Precision,
    import::{Document, Documents},
    job::Job,
    math::{Random, random_stream},
    study::{
        CompleteRequest, GenerateRequest, KeywordsRequest, ModelFormat, NeighborsRequest, Request,
        Study, TopicTable,
    },
    table::Values,
    tokenize::{Dictionary, Reading, Tagger},
};
use rand::RngExt;

use crate::program::Desk;

const TEXT: &str = "오늘 대구 시는 새 공원 5곳을 열었다";

fn stored(name: &str) -> Vec<u8> {
    let folder = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../tests/formats");
    fs::read(folder.join(name)).unwrap()
}

#[test]
fn each_stored_model_gives_its_answer() {
    let cases = [
        ("fasttext", "neighbors m.natmal 대구시 --top 1", "word", "서울"),
        ("doc2vec", "embed m.natmal in.txt", "d1", "0.530"),
        ("topics", "topics m.natmal in.txt", "share", "0.996; 0.004"),
        ("autocomplete", "complete m.natmal 오 --top 1", "word", "오늘"),
        ("seq2seq", "generate m.natmal in.txt", "text", "대구 공원 5곳 개장"),
        ("checkpoint", "generate m.natmal in.txt", "text", "대구 공원 5곳 개장"),
        ("tagger", "keywords in.txt --tagger m.natmal --tags NNP", "word", "대구"),
    ];
    for (name, command, column, answer) in cases {
        let desk = Desk::with_text(TEXT).with("m.natmal", stored(&format!("{name}-1.natmal")));
        assert_eq!(desk.columns(command, &[column]), answer, "{name}");
    }
}

/// Changes a few bytes, and renews a model's checksum so that the damage reaches its reader.
fn damaged(mut file: Vec<u8>, is_sealed: bool, random: &mut Random) -> Vec<u8> {
    for _ in 0..random.random_range(1..=3) {
        let at = random.random_range(0..file.len());
        file[at] = match (file[at], random.random_range(0..6)) {
            (b'0'..=b'9', ..4) => random.random_range(b'0'..=b'9'),
            (byte, 0) => byte.wrapping_add(1),
            (byte, 1) => byte.wrapping_sub(1),
            (_, 2) => [0, 0x7e, 0xff, b'\n', b' '][random.random_range(0..5)],
            _ => random.random(),
        };
    }
    if is_sealed {
        let (body, checksum) = file.split_last_chunk_mut::<32>().unwrap();
        let digest = sha256_hex(body);
        *checksum =
            std::array::from_fn(|at| u8::from_str_radix(&digest[2 * at..][..2], 16).unwrap());
    }
    file
}

/// Opens the file in every way, and asks all that its model could answer. Returns whether it opened.
fn use_up(file: &[u8], tagger: &Tagger) -> bool {
    let mut study = Study::default();
    let dictionary = String::from_utf8_lossy(file).parse::<Dictionary>();
    let is_model = study.import_model(file, "damaged").is_ok();
    study.set_tagger(Tagger::from_bytes(file).unwrap_or_else(|_| tagger.clone()));
    let is_open = is_model || dictionary.is_ok();
    study.set_reading(Reading { dictionary: dictionary.unwrap_or_default(), ..Reading::default() });
    study.set_source(Box::new(vec![Documents::from_iter([Document {
        body: TEXT,
        ..Document::default()
    }])]));
    let requests = [
        Request::Inspect,
        Request::Keywords(KeywordsRequest::default()),
        Request::Neighbors(NeighborsRequest { word: "대구".into(), ..Default::default() }),
        Request::Embed,
        Request::Topics(TopicTable::Summary.into()),
        Request::Topics(TopicTable::Mixtures.into()),
        Request::Complete(CompleteRequest { text: "오늘 대구 ".into(), top: None }),
        Request::Generate(GenerateRequest { text: Some(TEXT.into()), ..Default::default() }),
    ];
    let reports = requests
        .iter()
        .filter_map(|request| pollster::block_on(study.run(request, Job::unwatched())).ok());
    for column in reports.flat_map(|report| report.tables).flat_map(|table| table.columns) {
        let is_finite =
            !matches!(&column.values, Values::Real(reals) if reals.iter().any(|x| !x.is_finite()));
        assert!(is_finite, "{} is not finite", column.name);
    }
    _ = study.model_file(ModelFormat::Natmal(Precision::Int8));
    is_open
}

/// `NATMAL_FUZZ_ROUNDS` makes it longer.
#[test]
fn a_damaged_file_gives_a_message_or_a_finite_result() {
    let rounds = env::var("NATMAL_FUZZ_ROUNDS").map_or(100, |rounds| rounds.parse().unwrap());
    let tagger = Tagger::from_bytes(&stored("tagger-1.natmal")).unwrap();
    let models = ["fasttext", "doc2vec", "topics", "autocomplete", "seq2seq", "tagger"];
    let others = ["word2vec.vec", "word2vec.bin", "dictionary-1.txt"].map(String::from);
    let mut failures = Vec::new();
    for name in models.map(|model| format!("{model}-1.natmal")).into_iter().chain(others) {
        let whole = stored(&name);
        assert!(use_up(&whole, &tagger), "{name} doesn't open");
        let fails = |&round: &u64| {
            let file =
                damaged(whole.clone(), name.ends_with(".natmal"), &mut random_stream(1, round));
            panic::catch_unwind(panic::AssertUnwindSafe(|| use_up(&file, &tagger))).is_err()
        };
        failures.extend(
            (0..rounds).filter(fails).take(3).map(|round| format!("{name}, round {round}")),
        );
    }
    assert_eq!(failures, [""; 0]);
}
