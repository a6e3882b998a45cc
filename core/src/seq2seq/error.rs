use alloc::{format, string::String};

use serde::{Deserialize, Serialize};

use crate::wording::Worded;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum Seq2seqError {
    #[error("{setting} must be from {least} to {most}, not {value}")]
    OutOfRange { setting: String, value: f64, least: f64, most: f64 },
    #[error("a bidirectional encoder gives each direction half the units, so hidden must be even")]
    OddHidden,
    #[error("no document has both a text and a title")]
    NoPairs,
    #[error(
        "no document has a text and a title that both hold a word once Latin and digits are dropped"
    )]
    NoPrefixes,
    #[error("an encoder-decoder reads running text, and this column holds ready tokens")]
    ReadyTokens,
    #[error("this model needs {megabytes} MB to train, more memory than can be had")]
    OutOfMemory { megabytes: u64 },
    #[error("this is a finished model, without the state that training goes on from")]
    NotACheckpoint,
    #[error("the checkpoint comes from other text")]
    OtherText,
    #[error("the checkpoint was made with {setting} {was}, which can't change")]
    OtherSetting { setting: String, was: String },
    #[error("the loss stopped being a finite number at step {step}")]
    Diverged { step: u64 },
}

impl Worded for Seq2seqError {
    fn korean(&self) -> String {
        match self {
            Self::OutOfRange { setting, value, least, most } => {
                format!("{setting} 값은 {least}부터 {most}까지여야 하는데 {value}입니다")
            }
            Self::OddHidden => {
                "양방향 인코더는 두 방향이 유닛을 반씩 쓰므로 hidden 값이 짝수여야 합니다".into()
            }
            Self::NoPairs => "본문과 제목이 모두 있는 문서가 없습니다".into(),
            Self::NoPrefixes => {
                "로마자와 숫자를 빼고 나면 본문과 제목 모두에 낱말이 남는 문서가 없습니다".into()
            }
            Self::ReadyTokens => {
                "인코더-디코더는 이어진 글을 읽는데, 이 열에는 미리 나눈 토큰이 들어 있습니다"
                    .into()
            }
            Self::OutOfMemory { megabytes } => {
                format!(
                    "이 모델을 학습하려면 메모리 {megabytes} MB가 필요한데, 그만큼 쓸 수 없습니다"
                )
            }
            Self::NotACheckpoint => "학습을 마친 모델이어서 이어서 학습할 상태가 없습니다".into(),
            Self::OtherText => "다른 글로 학습하던 체크포인트입니다".into(),
            Self::OtherSetting { setting, was } => {
                format!("체크포인트의 {setting} 값은 {was}이며, 도중에 바꿀 수 없습니다")
            }
            Self::Diverged { step } => format!("{step}번째 단계에서 손실이 발산했습니다"),
        }
    }
}
