use alloc::{string::String, vec::Vec};
use core::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{FORMAT, ModelError};
use crate::wording::Worded;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Autocomplete,
    Embeddings,
    Seq2seq,
    /// Not a model, but a saved study or a part of one.
    Study,
    Tagger,
    Topics,
}

/// What a model is and how it was made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub format: u32,
    pub kind: Kind,
    pub name: String,
    pub licence: Option<String>,
    /// The trainer's own.
    pub settings: Value,
    /// The tokenizer and dictionary that read the model's text.
    pub reading: Value,
    pub seed: Option<u64>,
    pub corpus: Option<CorpusSize>,
    /// The loss, at even steps through training.
    pub curve: Vec<f32>,
    /// The loss on held-out text at the same steps, where a trainer measures that.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub validation: Vec<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CorpusSize {
    pub documents: u64,
    pub tokens: u64,
}

impl Manifest {
    pub fn new(kind: Kind, name: &str) -> Self {
        Self {
            format: FORMAT,
            kind,
            name: name.into(),
            licence: None,
            settings: Value::Null,
            reading: Value::Null,
            seed: None,
            corpus: None,
            curve: Vec::new(),
            validation: Vec::new(),
        }
    }

    pub fn require(&self, expected: Kind) -> Result<(), ModelError> {
        if self.kind == expected {
            Ok(())
        } else {
            Err(ModelError::OtherKind { expected, found: self.kind })
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Autocomplete => "autocomplete",
            Self::Embeddings => "embeddings",
            Self::Seq2seq => "seq2seq",
            Self::Study => "study",
            Self::Tagger => "tagger",
            Self::Topics => "topics",
        })
    }
}

impl Worded for Kind {
    fn korean(&self) -> String {
        match self {
            Self::Autocomplete => "자동 완성",
            Self::Embeddings => "낱말 벡터",
            Self::Seq2seq => "제목 생성",
            Self::Study => "연구",
            Self::Tagger => "형태소 분석",
            Self::Topics => "토픽",
        }
        .into()
    }
}
