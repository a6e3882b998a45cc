use alloc::{format, string::String};

use serde::{Deserialize, Serialize};

use crate::wording::Worded;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum ImportError {
    #[error("{file} can't be read: {reason}")]
    Unreadable { file: String, reason: String },
}

impl Worded for ImportError {
    fn korean(&self) -> String {
        match self {
            Self::Unreadable { file, reason } => {
                format!("{file} 파일을 읽을 수 없습니다: {reason}")
            }
        }
    }
}
