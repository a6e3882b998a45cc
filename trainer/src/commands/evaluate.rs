//! `evaluate`.

use std::{path::PathBuf, slice};

use clap::Args;
use natmal_core::study::{KeystrokesRequest, Request, Study};

use super::models::study_of;
use crate::{
    Run,
    failure::Failure,
    input::{self, ColumnOptions},
    output::OutputOptions,
};

#[derive(Args)]
#[command(after_help = "Example:\n  natmal evaluate letters.natmal new-letters.txt")]
pub struct Evaluate {
    /// A .natmal file
    model: PathBuf,
    /// For autocomplete, text to type with --top suggestions (3 unless given)
    file: PathBuf,
    #[command(flatten, next_help_heading = "Input")]
    columns: ColumnOptions,
    #[command(flatten, next_help_heading = "Output")]
    output: OutputOptions,
}

impl Evaluate {
    pub fn run(self, run: &Run) -> Result<(), Failure> {
        let Self { model, file, columns, output } = self;
        let mut study = study_of(&model, Study::open_model)?;
        study.set_source(input::open(slice::from_ref(&file), &columns)?);
        let request = Request::Keystrokes(KeystrokesRequest { top: output.top });
        output.answer(study, &request, &[model, file], run)
    }
}
