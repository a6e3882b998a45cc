use alloc::{format, string::String};

use serde::{Deserialize, Serialize};

use super::{MOST_TOPICS, PRIORS};
use crate::wording::Worded;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum TopicError {
    #[error("{prior} must be from {} to {}, not {value}", PRIORS.start(), PRIORS.end())]
    BadPrior { prior: String, value: f64 },
    #[error(
        "“{typed}” is not a number of topics from 1 to {MOST_TOPICS}, or several such as 5-30, 5-30:5 or 8,12,20"
    )]
    BadCandidates { typed: String },
    #[error("relevance must be from 0 to 1, not {value}")]
    BadRelevance { value: f64 },
    #[error("no counted word occurs {min_count} times or more, so there are no topics to find")]
    NoWords { min_count: u64 },
    #[error("the text has more than {} tokens; train on a part of it", u32::MAX)]
    TooManyTokens,
    #[error("{topics} topics of {words} words need {megabytes} MB, more memory than can be had")]
    OutOfMemory { words: usize, topics: usize, megabytes: u64 },
    #[error("too few documents have two known words or more to measure perplexity on")]
    NothingToPredict,
    #[error("there is no topic {number}; the model has {topics}")]
    NoSuchTopic { number: usize, topics: usize },
}

impl Worded for TopicError {
    fn korean(&self) -> String {
        match self {
            Self::BadPrior { prior, value } => format!(
                "{prior} 값은 {}부터 {}까지여야 하는데 {value}입니다",
                PRIORS.start(),
                PRIORS.end()
            ),
            Self::BadCandidates { typed } => format!(
                "“{typed}” 값은 토픽 수가 아닙니다. 1부터 {MOST_TOPICS}까지의 수를 12, 5-30, 5-30:5, 8,12,20처럼 적어 주세요"
            ),
            Self::BadRelevance { value } => {
                format!("relevance 값은 0부터 1까지여야 하는데 {value}입니다")
            }
            Self::NoWords { min_count } => {
                format!("{min_count}번 이상 나오는 낱말이 없어 토픽을 찾을 수 없습니다")
            }
            Self::TooManyTokens => {
                format!("토큰이 {}개를 넘습니다. 글의 일부로 학습해 주세요", u32::MAX)
            }
            Self::OutOfMemory { words, topics, megabytes } => format!(
                "낱말 {words}개로 토픽 {topics}개를 학습하려면 메모리 {megabytes} MB가 필요한데, 그만큼 쓸 수 없습니다"
            ),
            Self::NothingToPredict => {
                "아는 낱말이 둘 이상 든 문서가 너무 적어 혼란도를 잴 수 없습니다".into()
            }
            Self::NoSuchTopic { number, topics } => {
                format!("{number}번 토픽은 없습니다. 토픽은 모두 {topics}개입니다")
            }
        }
    }
}
