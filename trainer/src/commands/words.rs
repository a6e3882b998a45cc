//! The command that scores strings as words.

use clap::Args;
use natmal_core::study::{Request, WordsRequest};

use crate::{Run, failure::Failure, options::AnalysisOptions};

#[derive(Args)]
#[command(after_help = "Example:\n  natmal words news.csv --word 연합뉴스 --word 연합뉴")]
pub struct Words {
    /// Report this string whatever its scores; may be given more than once
    #[arg(long, value_name = "STRING")]
    word: Vec<String>,
    #[command(flatten)]
    analysis: AnalysisOptions,
}

impl Words {
    pub fn run(self, run: &Run) -> Result<(), Failure> {
        let (min_count, top) = (self.analysis.min_count, self.analysis.output.top);
        let request = Request::Words(WordsRequest { words: self.word, min_count, top });
        self.analysis.answer(&request, run)
    }
}
