//! `train seq2seq` and `generate`.

mod generate;
mod run;
mod settings;

use std::{
    fs,
    num::NonZeroU64,
    path::{Path, PathBuf},
    slice,
    time::{Duration, Instant},
};

use clap::Args;
pub use generate::{DecodingOptions, Generate};
use natmal_core::{
    embedding::Precision,
    seq2seq::Seq2seqError,
    study::{ModelFormat, Study, TrainSeq2seqRequest},
};
use run::Session;
use settings::SettingOptions;

use super::models::{Labels, stem};
use crate::{
    Run,
    failure::Failure,
    files::Target,
    input::{self, ColumnOptions},
    memory,
};

#[derive(Args)]
#[command(
    after_help = "Examples:\n  natmal train seq2seq news.jsonl -o headlines.natmal\n  natmal train seq2seq pairs.tsv --text 1 --title 2 -o translator.natmal"
)]
pub struct Train {
    /// Tables whose text column is the input, and whose title column is what to write from it
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The model to write; its checkpoint is FILE.checkpoint
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Stop after so many passes over the pairs [default: 10, or 1000 steps if that is more]
    #[arg(long, value_name = "N")]
    epochs: Option<NonZeroU64>,
    /// Stop after so many batches
    #[arg(long, value_name = "N")]
    steps: Option<NonZeroU64>,
    /// Stop after so long
    #[arg(long, value_name = "N", value_parser = minutes)]
    minutes: Option<Duration>,
    /// Go on from the checkpoint, of a run that was cut off or of one that ended
    #[arg(long)]
    resume: bool,
    /// Minutes between checkpoints
    #[arg(long, value_name = "N", default_value = "5", value_parser = minutes)]
    checkpoint_every: Duration,
    /// Pairs to keep for validation, the latest if there are dates [default: a tenth, up to 1000]
    #[arg(long, value_name = "N")]
    hold_out: Option<usize>,
    /// Validate on these pairs instead
    #[arg(long, value_name = "FILE", conflicts_with = "hold_out")]
    validation: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Network")]
    settings: SettingOptions,
    #[command(flatten, next_help_heading = "Input")]
    columns: ColumnOptions,
    #[command(flatten, next_help_heading = "Cleaning and filter")]
    scope: input::ScopeOptions,
    #[command(flatten)]
    labels: Labels,
}

fn minutes(typed: &str) -> Result<Duration, Box<dyn std::error::Error + Send + Sync>> {
    Ok(Duration::try_from_secs_f64(60.0 * typed.parse::<f64>()?)?)
}

impl Train {
    pub fn run(self, run: &Run) -> Result<(), Failure> {
        memory::return_freed_blocks();
        let deadline = self.minutes.and_then(|limit| Instant::now().checked_add(limit));
        let read = Vec::from_iter(self.inputs.iter().chain(&self.validation).cloned());
        let path = self.output.with_added_extension("checkpoint");
        let (target, checkpoint) =
            (Target::for_model(&self.output, &read)?, Target::new(&path, &read)?);
        let earlier = self.earlier_run(&path)?;
        let mut study = Study::frugal();
        study.set_source(input::open(&self.inputs, &self.columns)?);
        self.scope.apply(&mut study)?;
        if let Some(path) = &self.validation {
            study.set_second_source(input::open(slice::from_ref(path), &self.columns)?);
        }

        let (console, period, has_checkpoint) = (&run.console, self.checkpoint_every, false.into());
        let session = Session { console, checkpoint, path, has_checkpoint, deadline, period };
        pollster::block_on(session.train(&mut study, self.request(run), earlier))?;
        self.labels.apply(&mut study)?;
        target.write_bytes(&study.model_file(ModelFormat::Natmal(Precision::F32))?)?;
        run.console.wrote(&self.output);
        Ok(())
    }

    /// The checkpoint to go on from. One that no model has followed is never replaced by a fresh start.
    fn earlier_run(&self, path: &Path) -> Result<Option<Vec<u8>>, Failure> {
        let written = |path: &Path| fs::metadata(path).and_then(|file| file.modified()).ok();
        if self.resume {
            Ok(Some(input::read_bytes(path)?))
        } else if written(path) > written(&self.output) {
            Err(Failure::UnfinishedRun { path: path.into() })
        } else {
            Ok(None)
        }
    }

    fn request(&self, run: &Run) -> TrainSeq2seqRequest {
        let [steps, epochs] = [self.steps, self.epochs].map(|count| count.map(NonZeroU64::get));
        // Given alone, the time is the only limit.
        let steps = steps.or(self.minutes.and(Some(u64::MAX)));
        TrainSeq2seqRequest {
            choices: self.settings.choices(run.seed),
            steps,
            epochs,
            hold_out: self.hold_out,
            has_validation_text: self.validation.is_some(),
            device: run.device,
            name: stem(&self.output),
            memory: memory::available(),
        }
    }
}

pub fn hint(error: &Seq2seqError) -> Option<(&'static str, &'static str)> {
    Some(match error {
        Seq2seqError::NoPairs => (
            "Name the two columns with --text COL --title COL.",
            "--text COL --title COL 옵션으로 두 열을 알려 주세요.",
        ),
        Seq2seqError::OutOfMemory { .. } => {
            ("Lower --vocab or --hidden.", "--vocab이나 --hidden을 낮춰 주세요.")
        }
        Seq2seqError::NoPrefixes => {
            ("--pieces subwords keeps them.", "--pieces subwords를 쓰면 이들도 남깁니다.")
        }
        Seq2seqError::ReadyTokens => ("Leave out --tokens.", "--tokens 옵션을 빼 주세요."),
        Seq2seqError::Diverged { .. } => ("Lower --rate.", "--rate를 낮춰 주세요."),
        Seq2seqError::OtherText | Seq2seqError::OtherSetting { .. } => (
            "Give the inputs and options of the run that made it.",
            "체크포인트를 만들 때와 같은 입력과 옵션을 써 주세요.",
        ),
        _ => return None,
    })
}
