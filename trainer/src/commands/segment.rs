//! The command that cuts unspaced text into words.

use std::path::PathBuf;

use clap::Args;
use natmal_core::{
    discover::segment::Method,
    study::{Request, SegmentRequest},
};

use crate::{
    Run,
    failure::Failure,
    options::{AnalysisOptions, choice},
};

#[derive(Args)]
#[command(after_help = "Example:\n  natmal segment letter.txt --learn newspapers.txt")]
pub struct Segment {
    /// More text in the same language, which only adds to the statistics
    #[arg(long, value_name = "FILE")]
    learn: Option<PathBuf>,
    /// [default: nvbe]
    #[arg(long, value_name = "NAME", value_parser = choice::<Method>())]
    method: Option<Method>,
    #[command(flatten)]
    analysis: AnalysisOptions,
}

impl Segment {
    pub fn run(self, run: &Run) -> Result<(), Failure> {
        let request = SegmentRequest {
            method: self.method.unwrap_or_default(),
            learn_from_second: self.learn.is_some(),
        };
        self.analysis.answer_with(self.learn.as_ref(), &Request::Segment(request), run)
    }
}
