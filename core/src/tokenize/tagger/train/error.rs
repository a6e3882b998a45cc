use alloc::{format, string::String};
use core::fmt;

use serde::{Deserialize, Serialize};

use crate::wording::Worded;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub file: String,
    pub line: u64,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {} of {}", self.line, self.file)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum TaggedTextError {
    #[error(
        "{0} is neither CoNLL-U nor an eojeol, a tab and its morphemes, \
         such as 물/NNG + 을/JKO"
    )]
    NotTagged(Place),
    #[error("{place} tags a Korean word {tag}, which is not a Sejong tag such as NNG or VV")]
    UnknownTag { place: Place, tag: String },
    #[error("the morphemes on {place} don't spell {eojeol}")]
    Mismatch { place: Place, eojeol: String },
    #[error("there is no tagged Korean sentence to learn from")]
    Empty,
}

impl Worded for TaggedTextError {
    fn korean(&self) -> String {
        match self {
            Self::NotTagged(Place { file, line }) => format!(
                "{file} {line}번째 줄이 CoNLL-U 형식도, 어절과 형태소(예: 물/NNG + 을/JKO)를 탭으로 나눈 \
                 형식도 아닙니다"
            ),
            Self::UnknownTag { place: Place { file, line }, tag } => {
                format!(
                    "{file} {line}번째 줄의 품사({tag})는 NNG, VV 같은 세종 품사 태그가 아닙니다"
                )
            }
            Self::Mismatch { place: Place { file, line }, eojeol } => {
                format!("{file} {line}번째 줄의 형태소가 어절({eojeol})과 맞지 않습니다")
            }
            Self::Empty => "학습할 한국어 형태소 분석 문장이 없습니다".into(),
        }
    }
}
