//! The commands that compare words across time and groups.

use clap::Args;
use natmal_core::{
    import::Period,
    study::{ContrastRequest, Field, Request, TrendsRequest},
};

use crate::{
    Run,
    failure::Failure,
    options::{AnalysisOptions, choice},
};

#[derive(Args)]
#[command(after_help = "Example:\n  natmal trends news.xlsx --words 검찰,경찰 --period month")]
pub struct Trends {
    /// The words to follow [default: the --top most frequent]
    #[arg(long, value_name = "WORDS", value_delimiter = ',')]
    words: Vec<String>,
    /// [default: by the span of the dates]
    #[arg(long, value_name = "NAME", value_parser = choice::<Period>())]
    period: Option<Period>,
    #[command(flatten)]
    analysis: AnalysisOptions,
}

impl Trends {
    pub fn run(self, run: &Run) -> Result<(), Failure> {
        let request =
            TrendsRequest { words: self.words, period: self.period, top: self.analysis.output.top };
        self.analysis.answer(&Request::Trends(request), run)
    }
}

#[derive(Args)]
#[command(after_help = "Example:\n  natmal contrast news.xlsx --by date --first 2021-03-01")]
pub struct Contrast {
    /// What divides the documents [default: the first of these that differs]
    #[arg(long, value_name = "FIELD", value_parser = choice::<Field>())]
    by: Option<Field>,
    /// One side's group or outlet [default: the largest], or the day on which the later side starts
    #[arg(long, value_name = "VALUE")]
    first: Option<String>,
    /// The other side's group or outlet [default: all the rest]
    #[arg(long, value_name = "VALUE")]
    second: Option<String>,
    #[command(flatten)]
    analysis: AnalysisOptions,
}

impl Contrast {
    pub fn run(self, run: &Run) -> Result<(), Failure> {
        let request = ContrastRequest {
            by: self.by,
            first: self.first,
            second: self.second,
            min_count: self.analysis.min_count.unwrap_or_default(),
            top: self.analysis.output.top,
        };
        self.analysis.answer(&Request::Contrast(request), run)
    }
}
