use alloc::{format, string::String};

use serde::{Deserialize, Serialize};

use super::{FORMAT, Kind};
use crate::wording::Worded;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum ModelError {
    #[error("this is not a natmal model")]
    NotAModel,
    #[error("this is a web page, such as a host's \"not found\" page, and not a natmal model")]
    WebPage,
    #[error("the model is cut short: it ends after {bytes} bytes")]
    CutShort { bytes: u64 },
    #[error("the model has been altered or damaged since it was written")]
    Altered,
    #[error("the model is of format {format}, newer than this natmal's format {FORMAT}")]
    NewerFormat { format: u32 },
    #[error("the model is of the kind \"{kind}\", which only a newer natmal knows")]
    NewerKind { kind: String },
    #[error("the model is of the kind \"{found}\", and this needs the kind \"{expected}\"")]
    OtherKind { expected: Kind, found: Kind },
    /// The checksum holds, so the fault is the writer's.
    #[error("the model's \"{part}\" is missing, of the wrong size or out of range")]
    Invalid { part: String },
    #[error("the model takes {megabytes} MB, and the limit here is {limit} MB")]
    TooLarge { megabytes: u64, limit: u64 },
}

impl ModelError {
    pub fn invalid(part: &str) -> Self {
        Self::Invalid { part: part.into() }
    }

    pub fn require(holds: bool, part: &str) -> Result<(), Self> {
        holds.then_some(()).ok_or_else(|| Self::invalid(part))
    }

    /// Refuses a model of `bytes`, where `limit` bytes are allowed.
    pub fn check_size(bytes: u64, limit: u64) -> Result<(), Self> {
        const MEGABYTE: u64 = 1_000_000;
        if bytes <= limit {
            return Ok(());
        }
        Err(Self::TooLarge { megabytes: bytes.div_ceil(MEGABYTE), limit: limit / MEGABYTE })
    }
}

impl Worded for ModelError {
    fn korean(&self) -> String {
        match self {
            Self::NotAModel => "natmal 모델 파일이 아닙니다".into(),
            Self::WebPage => {
                "natmal 모델이 아니라 웹 페이지입니다(서버의 ‘찾을 수 없음’ 안내 등)".into()
            }
            Self::CutShort { bytes } => {
                format!("모델 파일이 잘렸습니다: {bytes}바이트에서 끝납니다")
            }
            Self::Altered => "모델 파일이 저장된 뒤에 바뀌었거나 손상되었습니다".into(),
            Self::NewerFormat { format } => format!(
                "더 새로운 형식({format}판)의 모델입니다. 이 natmal은 {FORMAT}판까지 읽습니다"
            ),
            Self::NewerKind { kind } => {
                format!("더 새로운 natmal에서만 열 수 있는 종류({kind})의 모델입니다")
            }
            Self::OtherKind { expected, found } => format!(
                "{} 모델이 필요한데, 이 파일은 {} 모델입니다",
                expected.korean(),
                found.korean()
            ),
            Self::Invalid { part } => {
                format!("모델의 ‘{part}’ 부분이 없거나, 크기나 값이 맞지 않습니다")
            }
            Self::TooLarge { megabytes, limit } => {
                format!("모델이 {megabytes} MB입니다. 여기서는 {limit} MB까지 열 수 있습니다")
            }
        }
    }
}
