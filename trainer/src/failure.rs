//! Why a command failed.

use std::{io, path::PathBuf, process::ExitCode};

use natmal_core::{
    container::ModelError,
    embedding::EmbeddingError,
    import::ImportError,
    seq2seq::Seq2seqError,
    study,
    topics::TopicError,
    wording::{Language, Worded},
};

use crate::{commands, input};

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Study(#[from] study::Error),
    #[error("{}: {error}", path.display())]
    Model { path: PathBuf, error: study::Error },
    #[error("{} can't be written: {reason}", path.display())]
    Unwritable { path: PathBuf, reason: io::Error },
    #[error("{} is an input, so writing there would destroy it; choose another name", path.display())]
    WouldOverwriteInput { path: PathBuf },
    #[error("natmal doesn't write .{ending} files; use .csv, .jsonl or .xlsx, or give --format")]
    UnwrittenFormat { ending: String },
    #[error("{} is named as a table, and this writes a model; end the name in .natmal", path.display())]
    ModelNamedAsTable { path: PathBuf },
    #[error("an xlsx file can't be shown in a terminal; name one with -o FILE")]
    WorkbookOnTerminal,
    #[error("threads can't be started: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error("Ctrl-C can't be watched for: {0}")]
    Signals(#[from] ctrlc::Error),
    #[error("stopped at step {step}; the same command with --resume goes on from {}", path.display())]
    Interrupted { path: PathBuf, step: u64 },
    #[error("{} holds a run that was cut off; go on with --resume, or delete it to start afresh", path.display())]
    UnfinishedRun { path: PathBuf },
    /// The reader, such as `head`, has all it wants.
    #[error("the pipe was closed")]
    ClosedPipe,
}

impl From<ImportError> for Failure {
    fn from(error: ImportError) -> Self {
        Self::Study(error.into())
    }
}

impl Failure {
    pub fn exit_code(&self) -> ExitCode {
        match self {
            Self::Study(study::Error::OutOfRange { .. } | study::Error::EmptyQuery)
            | Self::Study(study::Error::Import(ImportError::UnknownEncoding { .. }))
            | Self::Study(study::Error::Embedding(
                EmbeddingError::BadSample { .. } | EmbeddingError::BadAddress { .. },
            ))
            | Self::Study(study::Error::Topic(
                TopicError::BadPrior { .. } | TopicError::BadRelevance { .. },
            ))
            | Self::Study(study::Error::Seq2seq(
                Seq2seqError::OutOfRange { .. } | Seq2seqError::OddHidden,
            ))
            | Self::WouldOverwriteInput { .. }
            | Self::UnwrittenFormat { .. }
            | Self::ModelNamedAsTable { .. }
            | Self::WorkbookOnTerminal => ExitCode::from(2),
            _ => ExitCode::FAILURE,
        }
    }

    /// The option that is the way out.
    pub fn hint(&self, language: Language) -> Option<String> {
        match self {
            Self::Study(study::Error::Import(error)) => input::hint(error, language),
            Self::Study(error) => commands::hint(error, language),
            Self::Model { path, error: study::Error::Model(ModelError::NotAModel) } => {
                commands::conversion_hint(path, language)
            }
            _ => None,
        }
    }
}

impl Worded for Failure {
    fn korean(&self) -> String {
        match self {
            Self::Study(error) => error.korean(),
            Self::Model { path, error } => format!("{}: {}", path.display(), error.korean()),
            Self::Unwritable { path, reason } => {
                format!("{} 파일을 쓸 수 없습니다: {reason}", path.display())
            }
            Self::WouldOverwriteInput { path } => {
                format!(
                    "{} 파일은 입력이어서 덮어쓸 수 없습니다. 다른 이름을 정해 주세요",
                    path.display()
                )
            }
            Self::UnwrittenFormat { ending } => format!(
                ".{ending} 형식으로는 저장할 수 없습니다. .csv, .jsonl, .xlsx 가운데 하나를 쓰거나 --format 옵션을 적어 주세요"
            ),
            Self::ModelNamedAsTable { path } => format!(
                "{} 파일은 표의 이름인데, 이 명령은 모델을 저장합니다. 이름을 .natmal로 끝내 주세요",
                path.display()
            ),
            Self::WorkbookOnTerminal => {
                "xlsx는 터미널에 보일 수 없습니다. -o로 파일 이름을 정해 주세요".into()
            }
            Self::Threads(reason) => format!("스레드를 시작할 수 없습니다: {reason}"),
            Self::Signals(reason) => format!("Ctrl-C를 받을 수 없습니다: {reason}"),
            Self::Interrupted { path, step } => format!(
                "{step}단계에서 멈췄습니다. 같은 명령에 --resume을 붙이면 {} 파일에서 이어 갑니다",
                path.display()
            ),
            Self::UnfinishedRun { path } => format!(
                "{} 파일에 중단된 학습이 있습니다. --resume으로 이어 가거나, 이 파일을 지우고 새로 시작해 주세요",
                path.display()
            ),
            Self::ClosedPipe => "파이프가 닫혔습니다".into(),
        }
    }
}
