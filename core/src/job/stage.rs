use alloc::string::String;
use core::fmt;

use serde::{Deserialize, Serialize};

use crate::wording::Worded;

/// What a job is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    Reading,
    Cleaning,
    Discovering,
    Tokenizing,
    Counting,
    CountingNgrams,
    Typing,
    Comparing,
    Arranging,
    Training,
    Inferring,
    Embedding,
    LearningPairs,
    Writing,
}

/// What a stage's progress counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Bytes,
    Documents,
    Words,
    Steps,
}

impl Stage {
    pub fn unit(self) -> Unit {
        match self {
            Self::Reading | Self::Cleaning | Self::Tokenizing | Self::Typing => Unit::Bytes,
            Self::Counting | Self::Comparing | Self::Inferring | Self::Embedding => Unit::Documents,
            Self::LearningPairs | Self::Writing => Unit::Documents,
            Self::Arranging => Unit::Steps,
            Self::Discovering | Self::CountingNgrams | Self::Training => Unit::Words,
        }
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Reading => "Reading",
            Self::Cleaning => "Sifting documents",
            Self::Discovering => "Finding words",
            Self::Tokenizing => "Tokenizing",
            Self::Counting => "Counting",
            Self::CountingNgrams => "Counting n-grams",
            Self::Typing => "Typing",
            Self::Comparing => "Comparing",
            Self::Arranging => "Arranging the map",
            Self::Training | Self::LearningPairs => "Training",
            Self::Writing => "Writing",
            Self::Inferring => "Reading topics",
            Self::Embedding => "Embedding documents",
        })
    }
}

impl Worded for Stage {
    fn korean(&self) -> String {
        match self {
            Self::Reading => "읽는 중",
            Self::Cleaning => "문서를 추리는 중",
            Self::Discovering => "낱말을 찾는 중",
            Self::Tokenizing => "낱말로 나누는 중",
            Self::Counting => "세는 중",
            Self::CountingNgrams => "n-그램을 세는 중",
            Self::Typing => "입력해 보는 중",
            Self::Comparing => "비교하는 중",
            Self::Arranging => "지도를 그리는 중",
            Self::Training | Self::LearningPairs => "학습하는 중",
            Self::Writing => "쓰는 중",
            Self::Inferring => "문서의 토픽을 읽는 중",
            Self::Embedding => "문서 벡터를 구하는 중",
        }
        .into()
    }
}
