use alloc::{format, string::String, vec, vec::Vec};
use core::{iter, ops::Range};
use std::{boxed::Box, error::Error, sync::LazyLock};

use fearless_simd::Level;
use proptest::prelude::*;

use super::{lattice::Lattice, *};
use crate::{job::Job, tokenize::Tag};

const FILE: &[u8] = include_bytes!("../../../../trainer/assets/ko-tagger.natmal");
static BUNDLED: LazyLock<Tagger> = LazyLock::new(|| Tagger::from_bytes(FILE).unwrap());

fn tokens(tagger: &Tagger, text: &str, whole: &[Range<usize>]) -> Vec<(String, Tag, Range<usize>)> {
    let mut tokens = Vec::new();
    tagger.session().tag(text, whole, |token| tokens.push((token.form.into(), token.tag, token.span)));
    tokens
}

fn written(tagger: &Tagger, text: &str, whole: &[&str]) -> String {
    let place = |word: &&str| text.find(word).map(|start| start..start + word.len());
    let tokens = tokens(tagger, text, &Vec::from_iter(whole.iter().filter_map(place)));
    Vec::from_iter(tokens.iter().map(|(form, tag, _)| format!("{form}/{}", tag.name()))).join(" ")
}

fn trained_on(tagged: &str) -> Tagger {
    let (mut text, job) = (TaggedText::default(), Job::unwatched());
    let blocks = iter::once(Ok(tagged.into()));
    pollster::block_on(text.read::<Box<dyn Error>>("test", blocks, job)).unwrap();
    assert_eq!(text.skipped(), None);
    let settings = TaggerSettings { epochs: 40, seed: 1 };
    pollster::block_on(train(&text, settings, job)).unwrap().tagger
}

#[test]
fn the_bundled_model_is_small_and_survives_a_round_trip() {
    assert!(FILE.len() <= 2_000_000);
    assert!(BUNDLED.to_bytes(&Container::open(FILE).unwrap().manifest).unwrap() == FILE);
}

#[test]
fn contractions_get_dictionary_forms_and_their_own_syllables() {
    let text = "아이가 눈물을 흘렸다.";
    let sources = Vec::from_iter(tokens(&BUNDLED, text, &[]).into_iter().map(|token| &text[token.2]));
    assert_eq!(sources, ["아이", "가", "눈물", "을", "흘렸", "렸", "다", "."]);
    for (text, morphemes) in [
        (text, "흘리/VV 었/EP"),
        ("이웃을 도왔다.", "돕/VV 었/EP"),
        ("길을 몰라서 늦었다.", "모르/VV 어서/EC"),
        ("빵을 만든다.", "만들/VV ㄴ다/EF"),
        ("여기는 학교다.", "학교/NNG 이/VCP 다/EF"),
        ("어릴 땐 몰랐다.", "때/NNG ㄴ/JX"),
        ("가격이 비쌉니다.", "비싸/VA ㅂ니다/EF"),
        ("방이 깨끗해요.", "깨끗하/VA"),
    ] {
        let found = written(&BUNDLED, text, &[]);
        assert!(found.contains(morphemes), "{found}");
    }
}

#[test]
fn an_unknown_name_loses_its_particle() {
    let found = written(&BUNDLED, "어제 블로탄크에서 회의가 열렸다.", &[]);
    assert!(found.contains("블로탄크/NNP 에서/JKB"), "{found}");
}

#[test]
fn other_scripts_are_tagged_by_their_characters() {
    assert_eq!(
        written(&BUNDLED, "LG가 美 1,000 1.25% ㅋㅋ 사과😀😀…", &[]),
        "LG/SL 가/JKS 美/SH 1,000/SN 1.25/SN %/SW ㅋㅋ/SW 사과/NNG 😀😀/SW …/SE"
    );
}

#[test]
fn the_rest_of_an_eojeol_fits_round_a_whole_word() {
    let text = "너무너무너무는 한국GM과 기후 위기의 노래다.";
    let found = written(&BUNDLED, text, &["너무너무너무", "한국GM", "기후 위기"]);
    let found = found.replace("NNG", "NNP").replace("JKB", "JC");
    assert!(found.starts_with("너무너무너무/NNP 는/JX 한국GM/NNP 과/JC 기후 위기/NNP 의/JKG"), "{found}");
}

#[test]
fn an_endless_run_gives_short_tokens_that_cover_it() {
    for syllables in ["보통", "뷁", "하"] {
        let text = syllables.repeat(40_000);
        let spans = Vec::from_iter(tokens(&BUNDLED, &text, &[]).into_iter().map(|token| token.2));
        assert!(spans.iter().all(|span| span.len() <= 60));
        assert!(spans.windows(2).all(|pair| pair[1].start <= pair[0].end));
        assert_eq!(spans.last().unwrap().end, text.len());
    }
}

#[test]
fn a_whole_word_is_not_cut_where_a_piece_would_end() {
    let text = "가".repeat(10_000);
    let word = 3 * 4_000..3 * 4_200;
    let tokens = tokens(&BUNDLED, &text, core::slice::from_ref(&word));
    assert!(tokens.iter().any(|token| token.2 == word));
}

#[test]
fn a_trained_tagger_gives_back_its_text_in_either_format() {
    let columns = "# 보기\n물을\t물/NNG+을/JKO\n마신다.\t마시/VV + \u{11ab}다/EF + ./SF\n\n\
                   7\t+/배\t+/SW + //SP + 배__01/NNG\n\n";
    let conllu = "# text = 물을 마신다.\n\
                  1\t물을\t물+을\tNOUN\tNNG+JKO\t_\t2\tobj\t_\t_\n\
                  2-3\t마신다.\t_\t_\t_\t_\t_\t_\t_\t_\n\
                  2\t마신다\t마시+ㄴ다\tVERB\tVV+EF\t_\t0\troot\t_\tSpaceAfter=No\n\
                  3\t.\t.\tPUNCT\tSF\t_\t2\tpunct\t_\t_\n\n\
                  1\t+/배\t배\tNOUN\tNNG\t_\t0\troot\t_\tOrigLemma=+/배\n\n";
    let [first, second] = [columns, conllu].map(|text| trained_on(&text.repeat(2)));
    assert_eq!(written(&first, "물을 마신다.", &[]), "물/NNG 을/JKO 마시/VV ㄴ다/EF ./SF");
    let manifest = Manifest::new(Kind::Tagger, "test");
    assert!(first.to_bytes(&manifest) == second.to_bytes(&manifest));
}

#[test]
fn a_model_whose_parts_disagree_is_refused() {
    let fault = |pairs: &[u8], rules: &[u32], analyses: &str| {
        let writer = ContainerWriter::default().list("weights", pairs).list::<i8>("outliers", &[]);
        let writer = writer.list("rules", rules).list("analyses", analyses.as_bytes());
        Tagger::from_bytes(&writer.finish(&Manifest::new(Kind::Tagger, "test")).unwrap()).err()
    };
    let (zeros, invalid) = (vec![0; Weights::FEWEST], |part| Some(ModelError::invalid(part)));
    assert_eq!(fault(&zeros, &[1, 0], r#"[["해",[["하","VV",0,1]]]]"#), None);
    assert_eq!(fault(&zeros[..8], &[], "[]"), invalid("weights"));
    assert_eq!(fault(&vec![8; Weights::FEWEST], &[], "[]"), invalid("outliers"));
    assert_eq!(fault(&zeros, &[1, 0], "[]"), invalid("rules"));
    for analyses in [r#"[["해",[["하","VV",0,2]]]]"#, r#"[["해",[]]]"#, "{"] {
        assert_eq!(fault(&zeros, &[], analyses), invalid("analyses"));
    }
}

const AWKWARD: &str = "([가-힣]|[했다는을이에서고한니요]|[ a1.,'“ㅋ美あ😀é]){0,60}";

proptest! {
    #[test]
    fn tokens_cover_the_text_and_whole_words_are_one_noun(
        before in AWKWARD,
        word in "[가다a1(]([가는a1. ]{0,30}[를요b2)])?",
        after in AWKWARD,
    ) {
        let text = format!("{before}{word}{after}");
        let whole = before.len()..before.len() + word.len();
        let tokens = tokens(&BUNDLED, &text, core::slice::from_ref(&whole));
        let mut covered = 0;
        for (form, tag, span) in tokens {
            prop_assert!(!form.is_empty() && !text[span.clone()].is_empty());
            prop_assert!(text[covered..span.start.max(covered)].trim().is_empty());
            covered = covered.max(span.end);
            if span.start < whole.end && whole.start < span.end {
                prop_assert!(span == whole && form == word && matches!(tag, Tag::Nng | Tag::Nnp));
            }
        }
        prop_assert!(text[covered..].trim().is_empty());
    }

    #[test]
    fn labels_depend_on_neither_the_vector_unit_nor_earlier_text(earlier in AWKWARD, text in AWKWARD) {
        let labels = |level, texts: &[&String]| {
            let mut lattice = Lattice::new(level);
            for text in texts {
                lattice.units.read(text, 0, &mut &[][..]);
                lattice.score(&BUNDLED.model.weights);
                lattice.choose(&BUNDLED.model.weights, decode::WIDEST_BEAM);
            }
            lattice.labels
        };
        let best = crate::math::simd::level();
        prop_assert_eq!(labels(best, &[&earlier, &text]), labels(Level::baseline(), &[&text]));
    }
}
