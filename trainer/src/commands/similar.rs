//! `similar`.

use std::path::PathBuf;

use clap::Args;
use natmal_core::{
    study::{Against, Measure, Request, SimilarRequest},
    weights::Weighting,
};

use super::{analyses::default_weighting, models::with_model};
use crate::{
    Run,
    failure::Failure,
    options::{AnalysisOptions, choice},
};

#[derive(Args)]
#[command(
    after_help = "Examples:\n  natmal similar news.csv --top 3\n  natmal similar news.csv --model news.natmal --query '집값이 올랐다' --explain"
)]
pub struct Similar {
    /// Compare with this file's documents, not with each other
    #[arg(long, value_name = "FILE")]
    with: Option<PathBuf>,
    /// Compare each document only with the one of the same number in --with
    #[arg(long, requires = "with")]
    paired: bool,
    /// List the nearest of this document only
    #[arg(long, value_name = "NUMBER")]
    doc: Option<usize>,
    /// List the documents most like this sentence
    #[arg(long, value_name = "TEXT", conflicts_with_all = ["with", "doc"])]
    query: Option<String>,
    /// Word vectors, with which the score goes by meaning too; text is then read as theirs was
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// List the pairs of words behind each match
    #[arg(long)]
    explain: bool,
    /// How words are weighted [default: tfidf]
    #[arg(long, value_name = "NAME", value_parser = choice::<Weighting>())]
    weighting: Option<Weighting>,
    #[command(flatten)]
    analysis: AnalysisOptions,
}

impl Similar {
    pub fn run(self, run: &Run) -> Result<(), Failure> {
        let (mut study, mut files) = self.analysis.study_with(self.with.as_ref())?;
        if let Some(path) = &self.model {
            study = with_model(study, path)?;
            files.push(path.clone());
        }
        self.analysis.output.answer(study, &Request::Similar(self.request(run)), &files, run)
    }

    fn request(&self, run: &Run) -> SimilarRequest {
        SimilarRequest {
            document: self.doc,
            sentence: self.query.clone(),
            against: match self.with {
                None => Against::EachOther,
                Some(_) if self.paired => Against::Partner,
                Some(_) => Against::SecondSource,
            },
            measure: match self.model {
                None => Measure::Words,
                Some(_) if self.analysis.is_published() => Measure::Published,
                Some(_) => Measure::Meaning,
            },
            weighting: self.weighting.unwrap_or(default_weighting(&self.analysis)),
            min_count: self.analysis.min_count.unwrap_or_default(),
            top: self.analysis.output.top,
            explain: self.explain,
            device: run.device,
        }
    }
}
