//! How well models agree with people: on analogies, the likeness of words or sentences, and titles.

mod analogies;
mod correlation;
mod file;
mod rouge;

use alloc::{borrow::Cow, format, string::String, vec::Vec};

pub use analogies::analogies;
pub use correlation::correlations;
pub use file::{ScoredPair, Section, Test};
pub use rouge::rouge;
use serde::{Deserialize, Serialize};

use crate::{embedding::Embeddings, math::vector::cosine, text::counted_form, wording::Worded};

/// The section that is the whole test.
const ALL: &str = "all";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score<'a> {
    pub section: &'a str,
    pub measure: &'static str,
    pub score: f64,
    /// The questions or pairs whose words the model knows.
    pub used: usize,
    pub total: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum TestError {
    #[error(
        "line {line} of the test fits neither analogies (four words on each line) nor pairs (two texts and a number on each line, between tabs)"
    )]
    BadLine { line: usize },
    #[error("the test holds no question")]
    Empty,
    #[error("the model knows all the words of no question or pair in the test")]
    NothingKnown,
    #[error(
        "a correlation needs pairs with different scores, and the pairs that can be scored ({used}) all have the same"
    )]
    NoSpread { used: usize },
}

impl Worded for TestError {
    fn korean(&self) -> String {
        match self {
            Self::BadLine { line } => format!(
                "평가 파일의 {line}번째 줄은 유추 문제(한 줄에 낱말 넷)도 짝(한 줄에 탭으로 나눈 글 둘과 점수)도 아닙니다"
            ),
            Self::Empty => "평가 파일에 문제가 없습니다".into(),
            Self::NothingKnown => "모델이 낱말을 모두 아는 문제가 하나도 없습니다".into(),
            Self::NoSpread { used } => {
                format!("채점할 수 있는 짝 {used}개의 점수가 모두 같아 상관계수를 구할 수 없습니다")
            }
        }
    }
}

/// As written if the model holds it so, and otherwise as words are counted.
fn spelt_for<'a>(model: &Embeddings, word: &'a str) -> Cow<'a, str> {
    if model.words.id(word).is_some() { word.into() } else { counted_form(word).into() }
}

/// The correlations of people's scores with cosines; none if no pair has vectors.
pub fn word_pairs(
    model: &Embeddings,
    pairs: &[ScoredPair],
) -> Result<Vec<Score<'static>>, TestError> {
    let score = |pair: &ScoredPair| {
        let [first, second] = pair.texts.map(|word| model.vector(&spelt_for(model, word)));
        Some([pair.gold, cosine(&first?, &second?)])
    };
    correlations(&Vec::from_iter(pairs.iter().filter_map(score)), pairs.len())
}
