//! The commands that build graphs of words and of headlines.

use clap::Args;
use natmal_core::{
    export::write_gexf,
    study::{
        Clustering, NetworkListing, NetworkRequest, RankListing, RankRequest, Request, Threshold,
    },
    weights::{Association, Span},
};

use crate::{
    Run,
    failure::Failure,
    options::{AnalysisOptions, choice},
};

#[derive(Args)]
#[command(
    after_help = "Example:\n  natmal network news.xlsx --top 80 --weighting npmi -o words.gexf"
)]
pub struct Network {
    /// The words to connect [default: the --top most frequent]
    #[arg(long, value_name = "WORDS", value_delimiter = ',')]
    words: Vec<String>,
    /// Connect this word and those that it meets most often
    #[arg(long, value_name = "WORD")]
    ego: Option<String>,
    /// Where words count as together: document, sentence, or a window's number of words [default: sentence]
    #[arg(long, value_name = "SPAN", value_parser = span)]
    within: Option<Span>,
    /// What an edge weighs [default: count]
    #[arg(long, value_name = "NAME", value_parser = choice::<Association>())]
    weighting: Option<Association>,
    /// Drop lighter edges; `auto` keeps as many as a picture shows clearly
    #[arg(long, value_name = "WEIGHT", value_parser = threshold)]
    threshold: Option<Threshold>,
    /// What the cluster column holds [default: concor]
    #[arg(long, value_name = "NAME", value_parser = choice::<Clustering>())]
    clusters: Option<Clustering>,
    /// How many times CONCOR splits; 2 gives up to 4 blocks
    #[arg(long, value_name = "N", default_value_t = NetworkRequest::default().depth)]
    depth: usize,
    /// List the edges
    #[arg(long, group = "listing")]
    edges: bool,
    /// List every pair's weight, as UCINET reads it
    #[arg(long, group = "listing")]
    matrix: bool,
    /// Write GEXF for Gephi, as -o does to a .gexf file
    #[arg(long, group = "listing")]
    gexf: bool,
    #[command(flatten)]
    analysis: AnalysisOptions,
}

fn span(text: &str) -> Result<Span, &'static str> {
    match text {
        "document" => Ok(Span::Document),
        "sentence" => Ok(Span::Sentence),
        _ => text.parse().map(Span::Window).map_err(|_| "expected document, sentence or a number"),
    }
}

fn threshold(text: &str) -> Result<Threshold, &'static str> {
    let weight = text.parse().ok().filter(|weight: &f64| weight.is_finite());
    weight
        .map(Threshold::AtLeast)
        .or((text == "auto").then_some(Threshold::Readable))
        .ok_or("expected a number or auto")
}

impl Network {
    pub fn run(self, run: &Run) -> Result<(), Failure> {
        let (analysis, defaults) = (&self.analysis, NetworkRequest::default());
        let is_gexf = self.gexf || analysis.output.ending().is_some_and(|ending| ending == "gexf");
        let request = Request::Network(NetworkRequest {
            listing: match (is_gexf, self.edges, self.matrix) {
                (false, true, _) => NetworkListing::Edges,
                (false, _, true) => NetworkListing::Matrix,
                _ => NetworkListing::Nodes,
            },
            words: self.words,
            ego: self.ego,
            span: self.within.unwrap_or(defaults.span),
            association: self.weighting.unwrap_or(defaults.association),
            threshold: self.threshold.unwrap_or(defaults.threshold),
            clustering: self.clusters.unwrap_or(defaults.clustering),
            depth: self.depth,
            min_count: analysis.min_count.unwrap_or(defaults.min_count),
            top: analysis.output.top,
        });
        if !is_gexf {
            return analysis.answer(&request, run);
        }
        let mut study = analysis.text.study()?;
        analysis.output.deliver(&analysis.text.files(), run, |out| {
            let report = pollster::block_on(study.run(&request, run.console.job()))?;
            Ok(write_gexf(&report.tables[0], &report.tables[1], out).map(|()| report.notes))
        })
    }
}

#[derive(Args)]
#[command(after_help = "Example:\n  natmal rank headlines.csv --stories --top 5")]
pub struct Rank {
    /// Group each day's headlines into stories, ranked by how many outlets carry them
    #[arg(long, group = "listing")]
    stories: bool,
    /// List each newspaper page's share of the important headlines
    #[arg(long, group = "listing")]
    pages: bool,
    /// A timeline: only the important headlines, or the stories, that hold this word
    #[arg(long, value_name = "WORD")]
    keyword: Option<String>,
    /// Only this day, as 2021-03-30
    #[arg(long, value_name = "DATE")]
    day: Option<String>,
    #[command(flatten)]
    analysis: AnalysisOptions,
}

impl Rank {
    pub fn run(self, run: &Run) -> Result<(), Failure> {
        let request = RankRequest {
            listing: match (self.stories, self.pages) {
                (true, _) => RankListing::Stories,
                (_, true) => RankListing::Pages,
                _ => RankListing::Headlines,
            },
            published: self.analysis.is_published(),
            keyword: self.keyword,
            date: self.day,
            top: self.analysis.output.top,
        };
        self.analysis.answer(&Request::Rank(request), run)
    }
}
