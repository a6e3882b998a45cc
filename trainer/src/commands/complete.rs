//! `train autocomplete` and `complete`.

use std::path::PathBuf;

use clap::Args;
use natmal_core::{
    complete::train::Settings,
    embedding::Precision,
    study::{CompleteRequest, ModelFormat, Request, Study, TrainAutocompleteRequest},
};

use super::models::{Labels, stem, study_of};
use crate::{
    Run,
    failure::Failure,
    files::Target,
    input::{self, ColumnOptions},
    output::OutputOptions,
};

#[derive(Args)]
#[command(after_help = "Example:\n  natmal train autocomplete letters.txt -o letters.natmal")]
pub struct Autocomplete {
    /// Files (txt, csv, tsv, xlsx, jsonl), folders with a document in each file, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The model to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The most eojeols and marks to keep
    #[arg(long, value_name = "N", default_value_t = Settings::default().vocab)]
    vocab: usize,
    /// The most bigrams and trigrams to keep
    #[arg(long, value_name = "N", default_value_t = Settings::default().ngrams)]
    ngrams: usize,
    /// The most eojeols, stems and endings to give vectors
    #[arg(long, value_name = "N", default_value_t = Settings::default().parts)]
    parts: usize,
    /// Passes over the text
    #[arg(long, value_name = "N", default_value_t = Settings::default().epochs)]
    epochs: usize,
    /// Leave out eojeols that occur fewer times
    #[arg(long, value_name = "N", default_value_t = Settings::default().min_count)]
    min_count: u64,
    #[command(flatten, next_help_heading = "Input")]
    columns: ColumnOptions,
    #[command(flatten, next_help_heading = "Cleaning and filter")]
    scope: input::ScopeOptions,
    #[command(flatten)]
    labels: Labels,
}

impl Autocomplete {
    pub fn run(self, run: &Run) -> Result<(), Failure> {
        let Self { vocab, ngrams, parts, epochs, min_count, .. } = self;
        let request = TrainAutocompleteRequest {
            settings: Settings { vocab, ngrams, parts, epochs, min_count, seed: run.seed },
            name: stem(&self.output),
        };
        let target = Target::for_model(&self.output, &self.inputs)?;
        let mut study = Study::frugal();
        study.set_source(input::open(&self.inputs, &self.columns)?);
        self.scope.apply(&mut study)?;
        pollster::block_on(study.train_autocomplete(&request, run.console.job()))?;
        self.labels.apply(&mut study)?;
        target.write_bytes(&study.model_file(ModelFormat::Natmal(Precision::F32))?)?;
        run.console.wrote(&self.output);
        Ok(())
    }
}

#[derive(Args)]
#[command(
    after_help = "Examples:\n  natmal complete letters.natmal '철수 배 '\n  natmal complete letters.natmal '철수 배 곺'"
)]
pub struct Complete {
    /// A .natmal file from `train autocomplete`
    model: PathBuf,
    /// The text so far: its last eojeol is completed, and after a space the next is suggested
    #[arg(allow_hyphen_values = true)]
    text: String,
    #[command(flatten, next_help_heading = "Output")]
    output: OutputOptions,
}

impl Complete {
    pub fn run(self, run: &Run) -> Result<(), Failure> {
        let Self { model, text, output } = self;
        let request = Request::Complete(CompleteRequest { text, top: output.top });
        output.answer(study_of(&model, Study::open_model)?, &request, &[model], run)
    }
}
