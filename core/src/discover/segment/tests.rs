use alloc::{collections::BTreeMap, string::String, vec::Vec};

use pollster::block_on;
use proptest::prelude::*;

use super::{
    grams::{Grams, SIDES},
    *,
};

fn runs(text: &str) -> Runs {
    let mut runs = Runs::default();
    runs.add(text);
    runs
}

fn split(corpus: &str, method: Method, text: &str) -> String {
    let segmenter = block_on(Segmenter::learn(runs(corpus), method, Job::unwatched())).unwrap();
    let mut words = Vec::new();
    segmenter.split(text, &mut Scratch::default(), |word| words.push(&text[word]));
    words.join(" ")
}

/// Sentences of two-character words, of which a few are common and most are rare.
fn invented_language() -> Vec<Vec<String>> {
    let mut state = 1_u64;
    let mut random = |below: u64| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) % below
    };
    let words: Vec<String> = (0..200)
        .map(|_| (0..2).map(|_| char::from_u32(0x4e00 + random(300) as u32).unwrap()).collect())
        .collect();
    let mut word = || {
        let rank = random(200) + 1;
        words[random(rank) as usize].clone()
    };
    (0..1000).map(|_| (0..8).map(|_| word()).collect()).collect()
}

#[test]
fn every_method_finds_the_words_of_an_invented_language() {
    let sentences = invented_language();
    let corpus: String = sentences.iter().map(|words| words.concat() + "。").collect();
    for &method in <Method as VariantArray>::VARIANTS {
        let found = split(&corpus, method, &corpus);
        let right = found.split('。').zip(&sentences).flat_map(|(found, words)| {
            found.split(' ').filter(|word| words.iter().any(|each| each == word))
        });
        let right = right.count();
        assert!(right > 6400, "{method:?} found {right} of 8000 words");
    }
}

#[test]
fn numbers_letters_katakana_and_marks_are_units() {
    assert_eq!(
        split("", Method::Nvbe, "GDP是3.5%……コーヒー、5G 물"),
        "GDP 是 3.5 % …… コーヒー 、 5G 물"
    );
}

proptest! {
    #[test]
    fn statistics_equal_their_definitions(text in "[가나다 ]{0,80}") {
        let grams = block_on(Grams::count(runs(&text), 3, Job::unwatched())).unwrap();
        let text: Vec<char> = alloc::format!(" {text} ").chars().collect();
        for (length, level) in grams.levels() {
            for (gram, side) in grams.all[level].iter().flat_map(|gram| SIDES.map(|side| (gram, side))) {
                let spelling = &grams.text[gram.place as usize..][..length];
                let mut neighbours = BTreeMap::new();
                for (place, window) in text.windows(length + 2).enumerate().filter(|(_, window)| &window[1..=length] == spelling) {
                    let neighbour = window[side * (length + 1)];
                    *neighbours.entry((neighbour, if neighbour == ' ' { place } else { 0 })).or_insert(0.0) += 1.0;
                }
                let shares = neighbours.values().map(|count| count / gram.count as f32);
                let entropy: f32 = shares.map(|share| -share * share.ln()).sum();
                prop_assert_eq!(gram.variety[side] as usize, neighbours.len());
                prop_assert!((gram.entropy[side] - entropy).abs() < 1e-4);
            }
        }
    }

    #[test]
    fn words_are_all_of_the_text(corpus in "[中国人の한 ]{0,60}", text in "[中国人民のカ한a1., \n😀]{0,40}") {
        for &method in <Method as VariantArray>::VARIANTS {
            prop_assert_eq!(split(&corpus, method, &text).replace(' ', ""), text.replace([' ', '\n'], ""));
        }
    }
}
