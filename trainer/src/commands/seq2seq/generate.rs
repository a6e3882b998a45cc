use std::path::PathBuf;

use clap::Args;
use natmal_core::study::{GenerateRequest, Request, Study};

use crate::{
    Run,
    commands::models::study_of,
    failure::Failure,
    input::{self, ColumnOptions},
    options::Preset,
    output::OutputOptions,
    tagger,
};

#[derive(Args)]
pub struct DecodingOptions {
    /// Texts that a seq2seq model's search keeps open, up to 32; 1 is greedy [default: 4]
    #[arg(long, value_name = "N")]
    beam: Option<usize>,
    /// Let it repeat words and phrases
    #[arg(long)]
    allow_repeats: bool,
    /// The source's decoding: greedy, with repeats
    #[arg(long, value_name = "NAME")]
    preset: Option<Preset>,
}

impl DecodingOptions {
    pub fn request(&self, top: Option<usize>, run: &Run) -> GenerateRequest {
        let &Self { beam, allow_repeats, preset } = self;
        let (beam, allows_repeats) =
            (beam.or(preset.map(|_| 1)), allow_repeats || preset.is_some());
        GenerateRequest { text: None, beam, top, allows_repeats, device: run.device }
    }
}

#[derive(Args)]
#[command(after_help = "Example:\n  natmal generate headlines.natmal today.xlsx --top 3")]
pub struct Generate {
    /// A .natmal file from `train seq2seq`
    model: PathBuf,
    /// The texts to write from; each gets --top different ones (from 1, the default, to 20)
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    decoding: DecodingOptions,
    #[command(flatten, next_help_heading = "Input")]
    columns: ColumnOptions,
    #[command(flatten, next_help_heading = "Cleaning and filter")]
    scope: input::ScopeOptions,
    #[command(flatten, next_help_heading = "Output")]
    output: OutputOptions,
}

impl Generate {
    pub fn run(self, run: &Run) -> Result<(), Failure> {
        let Self { model, mut inputs, decoding, columns, scope, output } = self;
        let mut study = study_of(&model, Study::open_model)?;
        study.set_tagger(tagger::open(None)?);
        study.set_source(input::open(&inputs, &columns)?);
        scope.apply(&mut study)?;
        inputs.push(model);
        output.answer(study, &Request::Generate(decoding.request(output.top, run)), &inputs, run)
    }
}
