//! A study that is refined, saved and opened again.

use alloc::{boxed::Box, string::String, vec, vec::Vec};
use core::{cell::Cell, future, ops::ControlFlow};

use pollster::block_on;
use proptest::prelude::*;

use super::{model_reading::typed_source, *};
use crate::{
    corpus::scope::{Filter, Scope},
    import::{Listed, Origin},
    job::{Monitor, Progress, Resume},
    tokenize::{Dictionary, Reading, Tagger},
};

const TAGGER: &[u8] = include_bytes!("../../../trainer/assets/ko-tagger.natmal");
const LINES: [&str; 5] = [
    "대통령이 기후 위기를 말했다. 대통령실은 기후  위기 대책을 냈다.",
    "",
    "미세먼지가 짙다. 미세 먼지와 ＡＩ Lab의 예보를 본다.",
    "정부가 ai lab을 세운다.\n기후는 변하고 위기는 온다. 사회적 거리 두기도 끝났다.",
    "청와대와 대통령은 정부 예산을 짠다.",
];

fn study(lines: &[&str]) -> Study {
    let mut study = Study::default();
    study.set_tagger(Tagger::from_bytes(TAGGER).unwrap());
    study.set_source(typed_source(lines));
    study
}

fn run(study: &mut Study, request: &Request) -> Report {
    block_on(study.run(request, Job::unwatched())).unwrap()
}

fn pairs(study: &mut Study, dictionary: &Dictionary) -> [Report; 2] {
    study.set_reading(Reading { dictionary: dictionary.clone(), ..Reading::default() });
    let request =
        |ngram| KeywordsRequest { ngram, per_document: true, top: Some(0), ..Default::default() };
    [1, 2].map(|ngram| run(study, &Request::Keywords(request(ngram))))
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(12))]

    #[test]
    fn a_refined_study_equals_a_fresh_one(edits in prop::collection::vec((0..4, 0..8_usize, 0..8_usize), 1..6)) {
        const WORDS: [&str; 8] = ["기후 위기", "미세 먼지", "AI Lab", "대통령", "정부", "거리 두기", "위기", "청와"];
        let (mut refined, mut dictionary) = (study(&LINES), Dictionary::default());
        pairs(&mut refined, &dictionary);
        for (kind, first, second) in edits {
            match kind {
                0 => dictionary.stop(WORDS[first]),
                1 => dictionary.merge(WORDS[first], WORDS[second]),
                2 => dictionary.keep_whole(WORDS[first]),
                _ => dictionary = Dictionary::default(),
            }
            prop_assert_eq!(pairs(&mut refined, &dictionary), pairs(&mut study(&LINES), &dictionary));
        }
    }
}

#[derive(Default)]
struct Steps(Cell<usize>);

impl Monitor for Steps {
    fn progress(&self, _: Progress) -> Resume<'_> {
        self.0.set(self.0.get() + 1);
        Box::pin(future::ready(ControlFlow::Continue(())))
    }
}

#[test]
fn stopping_and_merging_words_read_no_text_and_cut_no_other_word() {
    let (mut study, mut dictionary, steps) =
        (study(&LINES), Dictionary::default(), Steps::default());
    let keywords = Request::Keywords(KeywordsRequest::default());
    let before = run(&mut study, &keywords);
    dictionary.stop("예산");
    dictionary.merge("정부", "대통령");
    study.set_reading(Reading { dictionary, ..Reading::default() });
    let after = block_on(study.run(&keywords, Job::new(&steps))).unwrap();
    assert_eq!(steps.0.get(), 0);
    let count = |report: &Report, word| {
        let row = report.table().text("word").iter().position(|each| each == word);
        row.map_or(0, |row| report.table().integers("count")[row])
    };
    assert_eq!(count(&after, "대통령"), count(&before, "대통령") + count(&before, "정부"));
    assert_eq!(after.table().rows(), before.table().rows() - 2);
}

#[test]
fn a_phrase_counts_as_one_word_however_it_is_spaced() {
    let mut dictionary = Dictionary::default();
    ["기후 위기", "미세 먼지"].iter().for_each(|phrase| dictionary.keep_whole(phrase));
    let [words, _] = pairs(&mut study(&LINES), &dictionary);
    let rows = words.table().text("word").iter().zip(words.table().integers("count"));
    let phrases = Vec::from_iter(
        rows.filter(|(word, _)| word.contains(' ')).map(|(word, &count)| (&**word, count)),
    );
    assert_eq!(phrases, [("기후 위기", 2), ("미세 먼지", 2)]);
}

fn training() -> Request {
    let mut request = TrainTopicsRequest::default().with_topics(&[2]);
    (request.settings.min_count, request.settings.iterations) = (1, 5);
    Request::TrainTopics(request)
}

#[test]
fn topics_are_marked_as_outdated_and_return_from_their_bytes() {
    let mut first = study(&LINES);
    run(&mut first, &training());
    let names = [(1, String::from("기후"))].into();
    let named = run(&mut first, &Request::NameTopics(NameTopicsRequest { names }));
    let scope = Scope {
        filter: Filter { lacking: vec!["먼지".into()], ..Filter::default() },
        ..Scope::default()
    };
    block_on(first.set_scope(scope, Job::unwatched())).unwrap();
    let outdated = run(&mut first, &training());
    assert!(outdated.notes.contains(&Note::Outdated) && outdated.tables == named.tables);

    let mut second = study(&LINES);
    second.recall(&first.learnt().unwrap()).unwrap();
    assert_eq!(run(&mut second, &training()), named);
    run(&mut first, &Request::RetireTopics);
    let renewed = run(&mut first, &training());
    assert!(!renewed.notes.contains(&Note::Outdated) && renewed.tables != named.tables);
}

fn file() -> StudyFile {
    let inputs = vec![Listed { name: "a.txt".into(), origin: Origin::File, bytes: 3 }];
    StudyFile {
        setup: Setup { inputs, ..Setup::default() },
        text: "봄".into(),
        ..StudyFile::default()
    }
}

#[test]
fn a_file_that_is_not_whole_says_how() {
    let bytes = file().to_bytes().unwrap();
    assert_eq!(StudyFile::read(&bytes), Ok((file(), None)));
    let fault = |bytes: &[u8]| StudyFile::read(bytes).unwrap_err();
    assert!(matches!(fault(&bytes[..bytes.len() - 1]), StudyFileError::CutShort { .. }));
    assert_eq!(fault(TAGGER), StudyFileError::NotAStudy);
    let (mut newer, format) = (bytes.clone(), br#"\"format\":"#);
    newer[memchr::memmem::find(&bytes, format).unwrap() + format.len()] = b'2';
    assert_eq!(fault(&newer), StudyFileError::Newer);
    for at in (0..bytes.len()).step_by(7) {
        let mut damaged = bytes.clone();
        damaged[at] ^= 0x41;
        assert!(StudyFile::read(&damaged).is_err(), "byte {at}");
    }
    let mut boasting = file();
    boasting.setup.inputs[0].bytes = u64::MAX;
    assert_eq!(boasting.inputs(), Err(StudyFileError::Damaged));
}

#[test]
fn the_list_of_documents_is_cut_and_says_so() {
    let lines: Vec<&str> = vec!["봄"; documents::MOST_LISTED + 1];
    let report = run(&mut study(&lines), &Request::Documents(DocumentsRequest::default()));
    assert_eq!((report.table().rows(), report.notes.len()), (documents::MOST_LISTED, 1));
}

#[test]
fn a_topics_name_follows_its_words_through_other_trainings() {
    let fruit = "apple pear plum peach melon grape lemon lime mango cherry";
    let towns = "seoul busan daegu ulsan suwon jeju mokpo yeosu pohang andong";
    let mut study = study(&[fruit, towns, fruit].repeat(20));
    let train = |study: &mut Study, topics: usize| {
        let settings = crate::topics::Settings { topics, ..Default::default() };
        let request = TrainTopicsRequest { settings, ..Default::default() };
        run(study, &Request::TrainTopics(request));
        run(study, &Request::Topics(TopicTable::Summary.into())).table().text("name").to_vec()
    };
    train(&mut study, 2);
    let names = [(1, "과일".into()), (2, "도시".into())].into();
    run(&mut study, &Request::NameTopics(NameTopicsRequest { names }));
    assert_eq!(train(&mut study, 1), ["과일"]);
    assert_eq!(train(&mut study, 2), ["과일", "도시"]);
}
