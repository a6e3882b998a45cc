//! `map`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use natmal_core::study::{MapMethod, MapPoints, MapRequest, Request, Study};

use super::models::with_model;
use crate::{Run, failure::Failure, options::TextOptions, output::OutputOptions};

#[derive(Clone, Copy, ValueEnum)]
enum Method {
    /// The two directions of greatest variance
    Pca,
    /// Keeps each point's neighbours near; large distances mean little
    Tsne,
}

#[derive(Args)]
#[command(
    mut_arg("inputs", |inputs| inputs
        .long("input")
        .required(false)
        .num_args(1)
        .conflicts_with("words")
        .help_heading(None)
        .help("Show this text's words with the highest TF-IDF; may be repeated")),
    after_help = "Examples:\n  natmal map news.natmal --method tsne --top 2000 -o map.csv\n  natmal map news.natmal 의사 군인 교사 -x 남성:여성 -y 가난:부자"
)]
pub struct Map {
    /// A .natmal file of word vectors
    model: PathBuf,
    /// The words to show [default: the model's 500 most frequent, or as many as --top]
    #[arg(value_name = "WORD")]
    words: Vec<String>,
    /// Add so many of each word's nearest words
    #[arg(long, value_name = "N", default_value_t = 0, requires = "words")]
    neighbors: usize,
    /// Show the documents of --input, and not its words
    #[arg(long, requires = "inputs")]
    documents: bool,
    /// How the points are placed
    #[arg(long, value_name = "NAME", default_value = "pca")]
    method: Method,
    /// About how many neighbours of each point t-SNE attends to
    #[arg(long, value_name = "N", default_value_t = MapMethod::PERPLEXITY, requires = "method")]
    perplexity: usize,
    /// Make x run from one word to another; more pairs steady the direction
    #[arg(short, long, value_name = "FROM:TO", value_parser = pair, requires = "y", conflicts_with = "method")]
    x: Vec<[String; 2]>,
    /// Likewise y, turned to a right angle with x
    #[arg(short, long, value_name = "FROM:TO", value_parser = pair, requires = "x")]
    y: Vec<[String; 2]>,
    #[command(flatten)]
    text: TextOptions,
    #[command(flatten, next_help_heading = "Output")]
    output: OutputOptions,
}

fn pair(typed: &str) -> Result<[String; 2], &'static str> {
    let (from, to) = typed.split_once(':').ok_or("write two words with a colon, as 남성:여성")?;
    Ok([from.into(), to.into()])
}

impl Map {
    pub fn run(self, run: &Run) -> Result<(), Failure> {
        let has_text = !self.text.inputs.is_empty();
        let points = match self.words {
            _ if self.documents => MapPoints::Documents,
            _ if has_text => MapPoints::Keywords,
            words if words.is_empty() => MapPoints::Vocabulary,
            words => MapPoints::Words { words, neighbors: self.neighbors },
        };
        let method = match self.method {
            _ if !self.x.is_empty() => MapMethod::Axes { x: self.x, y: self.y },
            Method::Pca => MapMethod::Pca,
            Method::Tsne => MapMethod::Tsne { perplexity: self.perplexity, seed: run.seed },
        };
        let study = with_model(Study::frugal(), &self.model)?;
        let study = if has_text { self.text.study_beside_its_model(study)? } else { study };
        let request = Request::Map(MapRequest { points, method, top: self.output.top });
        self.output.answer(study, &request, &[self.text.files(), vec![self.model]].concat(), run)
    }
}
