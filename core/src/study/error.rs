use alloc::{format, string::String};

use serde::{Deserialize, Serialize};

use super::{SelectionError, StudyFileError};
use crate::{
    compute::GpuError,
    container::ModelError,
    corpus::{Morpheme, TooManyForms},
    embedding::EmbeddingError,
    evaluate::TestError,
    import::ImportError,
    job::Cancelled,
    seq2seq::Seq2seqError,
    tokenize::{DictionaryError, tagger::TaggedTextError},
    topics::TopicError,
    wording::Worded,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum Error {
    #[error("cancelled")]
    Cancelled,
    #[error(transparent)]
    Import(#[from] ImportError),
    #[error(transparent)]
    Dictionary(#[from] DictionaryError),
    #[error(transparent)]
    Selection(#[from] SelectionError),
    #[error(transparent)]
    StudyFile(#[from] StudyFileError),
    #[error(transparent)]
    Topic(#[from] TopicError),
    #[error(
        "too many of a day's headlines are alike for the published form; the default form has no such limit"
    )]
    TooDense,
    #[error(transparent)]
    Model(#[from] ModelError),
    #[error(transparent)]
    Embedding(#[from] EmbeddingError),
    #[error(transparent)]
    Test(#[from] TestError),
    #[error(transparent)]
    Seq2seq(#[from] Seq2seqError),
    #[error(transparent)]
    Gpu(#[from] GpuError),
    #[error(transparent)]
    TaggedText(#[from] TaggedTextError),
    #[error("the tagger's model hasn't been loaded")]
    NoTagger,
    #[error("no model is open yet")]
    NoModel,
    #[error(
        "each axis needs a pair of different words, and the two axes must point different ways"
    )]
    NoAxes,
    #[error("the words' vectors add up to zero, so no word is nearer than another")]
    NoDirection,
    #[error("no word occurs {min_count} times or more, so there is nothing to suggest")]
    NothingToSuggest { min_count: u64 },
    #[error("there is no text to analyse yet")]
    NoText,
    #[error("the word to look for is empty")]
    EmptyQuery,
    #[error("there is no document {number}; the text has {documents}")]
    NoSuchDocument { number: usize, documents: usize },
    #[error("{setting} must be from {least} to {most}, not {value}")]
    OutOfRange { setting: String, value: usize, least: usize, most: usize },
    #[error("pairs need as many documents on each side, but there are {left} and {right}")]
    Unpaired { left: usize, right: usize },
    #[error(
        "the result would have {rows} rows, and the limit is {most}; ask for fewer of the nearest documents"
    )]
    TooManyRows { rows: u64, most: u64 },
    #[error(
        "the text has more than {} different tokens; analyse it in parts",
        Morpheme::MOST_FORMS
    )]
    TooManyForms,
}

impl Error {
    pub(super) fn check_range(
        setting: &str,
        value: usize,
        least: usize,
        most: usize,
    ) -> Result<(), Self> {
        let error = || Self::OutOfRange { setting: setting.into(), value, least, most };
        (least..=most).contains(&value).then_some(()).ok_or_else(error)
    }

    /// The index of a document, from its number.
    pub(super) fn check_document(number: usize, documents: usize) -> Result<usize, Self> {
        number
            .checked_sub(1)
            .filter(|&index| index < documents)
            .ok_or(Self::NoSuchDocument { number, documents })
    }
}

impl From<Cancelled> for Error {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl From<TooManyForms> for Error {
    fn from(_: TooManyForms) -> Self {
        Self::TooManyForms
    }
}

impl Worded for Error {
    fn korean(&self) -> String {
        match self {
            Self::Cancelled => "취소했습니다".into(),
            Self::Import(error) => error.korean(),
            Self::Dictionary(error) => error.korean(),
            Self::Selection(error) => error.korean(),
            Self::StudyFile(error) => error.korean(),
            Self::Topic(error) => error.korean(),
            Self::TooDense => "하루에 비슷한 제목이 너무 많아 발표된 방식으로는 계산할 수 없습니다. 기본 방식에는 이런 한도가 없습니다".into(),
            Self::Model(error) => error.korean(),
            Self::Test(error) => error.korean(),
            Self::Seq2seq(error) => error.korean(),
            Self::Embedding(error) => error.korean(),
            Self::Gpu(error) => error.korean(),
            Self::TaggedText(error) => error.korean(),
            Self::NoTagger => "형태소 분석 모델을 아직 불러오지 않았습니다".into(),
            Self::NoModel => "아직 연 모델이 없습니다".into(),
            Self::NoDirection => "낱말 벡터의 합이 0이어서 가까운 낱말을 가릴 수 없습니다".into(),
            Self::NoAxes => {
                "축마다 서로 다른 낱말 한 쌍이 있어야 하고, 두 축의 방향도 달라야 합니다".into()
            }
            Self::NothingToSuggest { min_count } => {
                format!("{min_count}번 이상 나오는 낱말이 없어 제안할 것이 없습니다")
            }
            Self::NoText => "아직 분석할 글이 없습니다".into(),
            Self::EmptyQuery => "찾을 낱말이 비어 있습니다".into(),
            Self::NoSuchDocument { number, documents } => {
                format!("{number}번 문서는 없습니다. 문서는 모두 {documents}개입니다")
            }
            Self::OutOfRange { setting, value, least, most } => {
                format!("{setting} 값은 {least}부터 {most}까지여야 하는데 {value}입니다")
            }
            Self::Unpaired { left, right } => {
                format!("짝을 지으려면 양쪽 문서 수가 같아야 하는데 {left}개와 {right}개입니다")
            }
            Self::TooManyRows { rows, most } => {
                format!(
                    "결과가 {rows}행이 되어 한도 {most}행을 넘습니다. 가까운 문서의 수를 줄여 주세요"
                )
            }
            Self::TooManyForms => {
                format!(
                    "서로 다른 토큰이 {}개를 넘습니다. 글을 나누어 분석해 주세요",
                    Morpheme::MOST_FORMS
                )
            }
        }
    }
}
