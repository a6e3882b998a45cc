//! The command that scores strings as words.

use clap::Args;
use natmal_core::study::{DiscoveredRequest, Request, WordsRequest};

use crate::{Run, failure::Failure, options::AnalysisOptions};

#[derive(Args)]
#[command(after_help = "Example:\n  natmal words news.csv --word 연합뉴스 --word 연합뉴")]
pub struct Words {
    /// Report this string whatever its scores; may be given more than once
    #[arg(long, value_name = "STRING")]
    word: Vec<String>,
    /// List the nouns and names that the tagger is told to keep whole, with the evidence
    #[arg(long, conflicts_with = "word")]
    discovered: bool,
    #[command(flatten)]
    analysis: AnalysisOptions,
}

impl Words {
    pub fn run(self, run: &Run) -> Result<(), Failure> {
        let (min_count, top) = (self.analysis.min_count, self.analysis.output.top);
        let request = if self.discovered {
            Request::Discovered(DiscoveredRequest { min_count: min_count.unwrap_or_default(), top })
        } else {
            Request::Words(WordsRequest { words: self.word, min_count, top })
        };
        self.analysis.answer(&request, run)
    }
}
