use alloc::{format, string::String, vec, vec::Vec};

use proptest::prelude::*;

use super::{clutter::without, *};
use crate::{
    import::{Document, Documents},
    job::Job,
    study::Error,
};

/// Checks that just the parts between bars are cut.
fn assert_cuts(cleanup: Cleanup, texts: &[&str]) {
    for marked in texts {
        let text = marked.replace('|', "");
        let found: Vec<_> =
            cuts(&text, false, &[cleanup]).into_iter().map(|cut| text[cut.span].trim()).collect();
        assert_eq!(found, marked.split('|').skip(1).step_by(2).collect::<Vec<_>>(), "{text}");
    }
}

#[test]
fn bylines_are_told_from_reporters_in_the_news() {
    assert_cuts(
        Cleanup::Bylines,
        &[
            "표결은 20일이다. |김별 기자|",
            "“기다린다.”|은류·갈매=김별·도현 특파원, 남궁솔 기자|\n다음 줄이다.",
            "|(은류=해원통신) 김별 기자 =| 트램이 달린다.",
            "|[은류일보 김별 기자]| 트램이 달린다. |김별\u{a0}기자 byeol@example.org|",
            "트램이 달립니다. |김별 기자가 보도합니다.| 역이 붐빕니다.",
            "새 역|(사진=은류시)|이 열렸다. |김별 온라인 뉴스 기자 사진=해원통신|",
            "개통식 모습. |남궁솔 기자| 은류시는 16일 새 역을 열었다고 밝혔다.",
            "시장은 기자회견을 열었다. 김별 기자는 답을 듣지 못했다.",
            "그는 기자 출신이다. 한 기자, 두 기자를 만났다.",
            "취재하다 쫓겨난 은류일보 기자",
        ],
    );
}

#[test]
fn tags_addresses_and_notices_are_cut() {
    assert_cuts(
        Cleanup::Tags,
        &["|[단독]| 트램 |【은류=해원】| 표결 [[ 열린\n채]", "|［종합］|끝"],
    );
    assert_cuts(
        Cleanup::Addresses,
        &["누리집(|www.example.org|)과 |a@example.org|, |https://www.example.org/a| |<br>|"],
    );
    assert_cuts(
        Cleanup::Footers,
        &[
            "트램이 달린다. |<저작권자 ⓒ 은류일보, 무단 전재 및 재배포 금지>|",
            "끝났다.\n|Copyright © Eunryu. All rights reserved.|\n다음 글",
            "법원은 무단 전재를 금지했다. 업체는 항소한다.",
            "보기는 ⓐ 버스 ⓑ 트램 ⓒ 배",
        ],
    );
}

fn repeats(documents: &[Document<'_>]) -> Repeats {
    let source = vec![Documents::from_iter(documents.iter().copied())];
    pollster::block_on(Repeats::find::<Error>(&source, Job::unwatched())).unwrap()
}

fn prose(seed: u32, length: u32) -> String {
    let syllable =
        |at: u32| (seed << 16 | at).wrapping_mul(0x9e37_79b9).rotate_left(9).wrapping_pow(3);
    (0..length).filter_map(|at| char::from_u32(0xac00 + (syllable(at) >> 8) % 2000)).collect()
}

#[test]
fn edited_copies_are_near_and_half_copies_are_not() {
    let texts = Vec::from_iter((0..100).flat_map(|seed| {
        let (text, half) = (prose(seed, 400), prose(seed, 200));
        [format!("{text} {}", prose(seed + 1000, 20)), text, half + &prose(seed + 2000, 200)]
    }));
    let found =
        repeats(&Vec::from_iter(texts.iter().map(|body| Document { body, ..Document::default() })));
    assert!(found.exact.iter().all(Option::is_none));
    for (first, near) in (0..).step_by(3).zip(found.near.chunks(3)) {
        assert_eq!(near, [None, Some(first), None]);
    }
}

#[test]
fn of_two_copies_the_excluded_one_goes_and_blanks_stay() {
    let document = |body, is_excluded| Document { body, is_excluded, ..Document::default() };
    let [marked, copy, other, blank] =
        [("봄 비", true), ("봄비\n", false), ("봄비!", false), (" ", false)]
            .map(|(body, is_excluded)| document(body, is_excluded));
    assert_eq!(
        repeats(&[marked, copy, other, blank, blank]).near,
        [Some(1), None, None, None, None]
    );
}

#[test]
fn the_filter_takes_ranges_branches_and_words() {
    let document = Document {
        title: "대검찰청",
        body: "He said ＬＧ",
        date: "2021-03-30".parse().ok(),
        group: "경제>부동산",
        ..Document::default()
    };
    let passes = |filter: Filter| filter.passes(&document);
    let (list, all) = (|word: &str| vec![String::from(word)], Filter::default);
    assert!(passes(Filter { from: document.date, to: document.date, ..all() }));
    assert!(!passes(Filter { from: "20210331".parse().ok(), ..all() }));
    assert!(passes(Filter { groups: list("경제"), ..all() }));
    assert!(!passes(Filter { groups: list("경"), ..all() }));
    assert!(passes(Filter { holding: list("검찰"), lacking: list("AI"), ..all() }));
    assert!(!passes(Filter { lacking: list("lg"), ..all() }));
}

proptest! {
    #[test]
    fn any_text_can_be_cut(
        text in "(기자|사진=|무단|전재 금지|ⓒ|www\\.|다\\.|김별이|a@b\\.kr|[ \n=()\\[\\]【】”［\u{200b}a😀]){0,90}"
    ) {
        let left = without(&text, &cuts(&text, false, <Cleanup as VariantArray>::VARIANTS));
        let letters = |text: &str| text.replace(' ', "").len();
        prop_assert!(letters(&left) <= letters(&text));
    }
}
