//! `evaluate`.

use std::{path::PathBuf, slice};

use clap::Args;
use natmal_core::{
    container::Kind,
    study::{EvaluateRequest, KeystrokesRequest, Request, RougeRequest, Study},
};

use super::{models::with_model, seq2seq::DecodingOptions};
use crate::{
    Run,
    failure::Failure,
    input::{self, ColumnOptions},
    output::OutputOptions,
    tagger,
};

#[derive(Args)]
#[command(
    after_help = "Examples:\n  natmal evaluate news.natmal analogies.txt\n  natmal evaluate letters.natmal new-letters.txt\n  natmal evaluate headlines.natmal march.jsonl --earlier february.jsonl"
)]
pub struct Evaluate {
    /// A .natmal file
    model: PathBuf,
    /// For word vectors, analogies or scored pairs of words or sentences; for autocomplete, text
    /// to type with --top suggestions (3 unless given); for seq2seq, texts with their titles
    file: PathBuf,
    /// Ask and answer analogies among so many of the most frequent words; 0 is all [default: 300000]
    #[arg(long, value_name = "N")]
    words: Option<usize>,
    /// The texts whose titles make the nearest-title baseline, such as those trained on
    #[arg(long, value_name = "FILE")]
    earlier: Option<PathBuf>,
    #[command(flatten)]
    decoding: DecodingOptions,
    #[command(flatten, next_help_heading = "Input")]
    columns: ColumnOptions,
    #[command(flatten, next_help_heading = "Output")]
    output: OutputOptions,
}

impl Evaluate {
    pub fn run(self, run: &Run) -> Result<(), Failure> {
        let Self { model, file, words, earlier, decoding, columns, output } = self;
        let mut study = with_model(Study::frugal(), &model)?;
        let request = if study.model_kind()? == Kind::Autocomplete {
            study.set_source(input::open(slice::from_ref(&file), &columns)?);
            Request::Keystrokes(KeystrokesRequest { top: output.top })
        } else if study.model_kind()? == Kind::Seq2seq {
            study.set_tagger(tagger::open(None)?);
            study.set_source(input::open(slice::from_ref(&file), &columns)?);
            if let Some(path) = &earlier {
                study.set_second_source(input::open(slice::from_ref(path), &columns)?);
            }
            let generate = decoding.request(None, run);
            Request::Rouge(RougeRequest { generate, has_earlier_text: earlier.is_some() })
        } else {
            // Vectors from elsewhere name no tokenizer, so sentences go to the default one.
            if study.model_reading().is_none() {
                study.set_tagger(tagger::open(None)?);
            }
            let text = input::read_text(&file, columns.encoding.as_deref())?;
            Request::Evaluate(EvaluateRequest { text, words })
        };
        output.answer(
            study,
            &request,
            &Vec::from_iter([model, file].into_iter().chain(earlier)),
            run,
        )
    }
}
