use alloc::{format, string::String};

use serde::{Deserialize, Serialize};

use crate::wording::Worded;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum GpuError {
    #[error("no GPU was found")]
    NoAdapter,
    #[error("the vocabulary is too large for this GPU")]
    TooLarge,
    /// The device was lost, or ran out of memory.
    #[error("the GPU stopped working: {reason}")]
    Failed { reason: String },
}

impl Worded for GpuError {
    fn korean(&self) -> String {
        match self {
            Self::NoAdapter => "GPU를 찾지 못했습니다".into(),
            Self::TooLarge => "어휘가 너무 많아 이 GPU에 담을 수 없습니다".into(),
            Self::Failed { reason } => format!("GPU가 멈췄습니다: {reason}"),
        }
    }
}
