//! `train embeddings`.

use std::path::PathBuf;

use clap::Args;
use natmal_core::{
    embedding::{Choices, EmbeddingError, Method, Settings},
    study::{Error, Request, TrainRequest},
    wording::Language,
};

use super::{
    convert::save,
    models::{Labels, stem},
};
use crate::{
    Run,
    failure::Failure,
    files::Target,
    memory,
    options::{TextOptions, choice},
};

#[derive(Args)]
#[command(after_help = "Example:\n  natmal train embeddings news.jsonl -o news.natmal")]
pub struct Embeddings {
    /// The model to write; an ending of .vec or .bin gives word2vec's formats
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// How the vectors are learnt
    #[arg(long, value_name = "NAME", default_value = <&str>::from(Settings::default().method), value_parser = choice::<Method>())]
    method: Method,
    /// Numbers in a vector [default: 100, or 50 for a short text]
    #[arg(long, value_name = "N")]
    dim: Option<usize>,
    /// Words on each side that count as a word's context
    #[arg(long, value_name = "N", default_value_t = Settings::default().window)]
    window: usize,
    /// Random words to tell each true one from
    #[arg(long, value_name = "N", default_value_t = Settings::default().negative)]
    negative: usize,
    /// Thin out words that are more than this share of the text; 0 keeps all
    #[arg(long, value_name = "SHARE", default_value_t = Settings::default().sample)]
    sample: f64,
    /// Passes over the text [default: 5, or up to 50 for a short text]
    #[arg(long, value_name = "N")]
    epochs: Option<usize>,
    /// Leave out words that occur fewer times [default: 5, or 2 for a short text]
    #[arg(long, value_name = "N")]
    min_count: Option<u64>,
    #[command(flatten)]
    text: TextOptions,
    #[command(flatten)]
    labels: Labels,
}

impl Embeddings {
    pub fn run(self, run: &Run) -> Result<(), Failure> {
        memory::return_freed_blocks();
        let Self { method, dim, window, negative, sample, epochs, min_count, .. } = self;
        let request = Request::TrainEmbeddings(TrainRequest {
            choices: Choices {
                method,
                dim,
                window: Some(window),
                negative: Some(negative),
                sample: Some(sample),
                epochs,
                min_count,
                seed: Some(run.seed),
            },
            device: run.device,
            name: stem(&self.output),
            memory: memory::available(),
        });
        let target = Target::for_model(&self.output, &self.text.files())?;
        let mut study = self.text.study()?;
        let report = pollster::block_on(study.run(&request, run.console.job()))?;
        self.labels.apply(&mut study)?;
        save(&mut study, &self.output, &target)?;

        report.notes.iter().for_each(|note| run.console.note(note));
        run.console.wrote(&self.output);
        Ok(())
    }
}

/// The option that is the way out of a failure in training.
pub fn hint(error: &Error, language: Language) -> Option<String> {
    let (english, korean) = match error {
        Error::Embedding(EmbeddingError::TooFewWords { min_count: 2.. })
        | Error::NothingToSuggest { min_count: 2.. } => {
            ("--min-count 1 keeps every word.", "--min-count 1을 쓰면 모든 낱말을 남깁니다.")
        }
        Error::Embedding(EmbeddingError::NoContexts) => {
            ("--sample 0 thins out none.", "--sample 0을 쓰면 솎아 내지 않습니다.")
        }
        Error::Embedding(EmbeddingError::OutOfMemory { .. }) => {
            ("Lower --dim or raise --min-count.", "--dim을 낮추거나 --min-count를 높여 주세요.")
        }
        Error::Topic(error) => return super::topics::hint(error, language),
        Error::Seq2seq(error) => super::seq2seq::hint(error)?,
        Error::Gpu(_) => ("--device cpu needs no GPU.", "--device cpu를 쓰면 GPU 없이 학습합니다."),
        _ => return None,
    };
    Some(if language == Language::Korean { korean } else { english }.into())
}
