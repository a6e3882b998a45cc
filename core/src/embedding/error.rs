use alloc::{format, string::String, vec::Vec};

use serde::{Deserialize, Serialize};

use crate::wording::{Worded, listed};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum EmbeddingError {
    #[error("sample must be from 0 to 1, not {sample}")]
    BadSample { sample: f64 },
    #[error("fewer than two words occur {min_count} times or more, so there is nothing to learn")]
    TooFewWords { min_count: u64 },
    #[error("no two words are left in one sentence once frequent words are thinned out")]
    NoContexts,
    #[error("{words} words of {dim} dimensions need {megabytes} MB, more memory than can be had")]
    OutOfMemory { words: usize, dim: usize, megabytes: u64 },
    #[error("“{word}” is not in the model{}", listed("; near spellings", near))]
    UnknownWord { word: String, near: Vec<String> },
    #[error("{address} is not a web address such as https://example.org/natmal/")]
    BadAddress { address: String },
    #[error("this is neither a natmal model nor word2vec vectors")]
    NotVectors,
    #[error(
        "this is a model in fastText's own format, not word2vec's; use the .vec file that comes with it"
    )]
    FastTextBinary,
    #[error("word {number} is not followed by {dim} finite numbers")]
    BadVector { number: usize, dim: usize },
    #[error("the file announces {announced} words, and holds {found}")]
    WrongWordCount { announced: usize, found: usize },
}

impl Worded for EmbeddingError {
    fn korean(&self) -> String {
        match self {
            Self::BadSample { sample } => {
                format!("sample 값은 0부터 1까지여야 하는데 {sample}입니다")
            }
            Self::TooFewWords { min_count } => {
                format!("{min_count}번 이상 나오는 낱말이 둘도 되지 않아 학습할 것이 없습니다")
            }
            Self::NoContexts => {
                "흔한 낱말을 솎아 내고 나니 한 문장에 함께 나오는 낱말이 없습니다".into()
            }
            Self::OutOfMemory { words, dim, megabytes } => format!(
                "낱말 {words}개를 {dim}차원으로 학습하려면 메모리 {megabytes} MB가 필요한데, 그만큼 쓸 수 없습니다"
            ),
            Self::BadAddress { address } => {
                format!("https://example.org/natmal/ 같은 웹 주소가 아닙니다: {address}")
            }
            Self::UnknownWord { word, near } => {
                format!("모델에 없는 낱말입니다: “{word}”{}", listed(". 철자가 비슷한 낱말", near))
            }
            Self::NotVectors => "natmal 모델도 word2vec 벡터 파일도 아닙니다".into(),
            Self::FastTextBinary => {
                "word2vec 형식이 아니라 fastText 고유 형식의 모델입니다. 함께 배포되는 .vec 파일을 써 주세요".into()
            }
            Self::BadVector { number, dim } => {
                format!("{number}번째 낱말 뒤에 유한한 수 {dim}개가 와야 합니다")
            }
            Self::WrongWordCount { announced, found } => {
                format!("첫 줄에는 낱말이 {announced}개라고 적혀 있는데, 실제로는 {found}개입니다")
            }
        }
    }
}
