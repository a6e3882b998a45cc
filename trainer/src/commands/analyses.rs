//! The commands that count and compare a text's words.

use clap::Args;
use natmal_core::{
    keywords::RankBy,
    study::{ContextRequest, KeywordsRequest, Matching, ParticlesRequest, Request, TokensRequest},
    weights::Weighting,
};

use crate::{
    Run,
    failure::Failure,
    options::{AnalysisOptions, choice},
};

pub fn default_weighting(analysis: &AnalysisOptions) -> Weighting {
    if analysis.is_published() { Weighting::Published } else { Weighting::default() }
}

#[derive(Args)]
#[command(after_help = "Example:\n  echo '눈물을 흘렸다' | natmal tokens - --format jsonl")]
pub struct Tokens {
    #[command(flatten)]
    analysis: AnalysisOptions,
}

impl Tokens {
    pub fn run(self, run: &Run) -> Result<(), Failure> {
        self.analysis.answer(&Request::Tokens(TokensRequest::default()), run)
    }
}

#[derive(Args)]
#[command(after_help = "Example:\n  natmal particles news.csv --preset published")]
pub struct Particles {
    #[command(flatten)]
    analysis: AnalysisOptions,
}

impl Particles {
    pub fn run(self, run: &Run) -> Result<(), Failure> {
        let request = ParticlesRequest {
            published: self.analysis.is_published(),
            top: self.analysis.output.top,
        };
        self.analysis.answer(&Request::Particles(request), run)
    }
}

#[derive(Args)]
#[command(after_help = "Example:\n  natmal keywords news.xlsx --ngram 2 --top 0 -o phrases.xlsx")]
pub struct Keywords {
    /// Count phrases of this many words
    #[arg(long, value_name = "N", default_value_t = KeywordsRequest::default().ngram)]
    ngram: usize,
    /// List each document's own keywords
    #[arg(long)]
    per_document: bool,
    /// What to rank by [default: count, and within a document tfidf]
    #[arg(long, value_name = "COLUMN", value_parser = choice::<RankBy>())]
    sort: Option<RankBy>,
    #[command(flatten)]
    analysis: AnalysisOptions,
}

impl Keywords {
    pub fn run(self, run: &Run) -> Result<(), Failure> {
        let request = KeywordsRequest {
            ngram: self.ngram,
            per_document: self.per_document,
            rank_by: self.sort,
            weighting: default_weighting(&self.analysis),
            min_count: self.analysis.min_count.unwrap_or_default(),
            top: self.analysis.output.top,
        };
        self.analysis.answer(&Request::Keywords(request), run)
    }
}

#[derive(Args)]
#[command(after_help = "Example:\n  natmal context 검찰 news.csv --width 50")]
pub struct Context {
    /// A word, or several that follow each other
    word: String,
    /// The most characters to show on each side
    #[arg(long, value_name = "N", default_value_t = ContextRequest::default().width)]
    width: usize,
    /// Find these characters anywhere, also inside longer words
    #[arg(long)]
    characters: bool,
    /// Only the sentences that hold this word as well
    #[arg(long, value_name = "WORD", conflicts_with = "characters")]
    with: Option<String>,
    #[command(flatten)]
    analysis: AnalysisOptions,
}

impl Context {
    pub fn run(self, run: &Run) -> Result<(), Failure> {
        let matching = if self.characters { Matching::Characters } else { Matching::Word };
        let request = ContextRequest {
            word: self.word,
            matching,
            with: self.with,
            width: self.width,
            most: None,
        };
        self.analysis.answer(&Request::Context(request), run)
    }
}
