//! Each command's arguments, turned into a request.

mod analyses;
mod complete;
mod completions;
mod convert;
mod embeddings;
mod evaluate;
mod graphs;
mod map;
mod models;
mod segment;
mod seq2seq;
mod similar;
mod study;
mod tagger;
mod topics;
mod trends;
mod words;

use clap::Subcommand;
pub use convert::conversion_hint;
pub use embeddings::hint;

use crate::{Run, failure::Failure};

#[derive(Subcommand)]
pub enum Command {
    /// Documents by period and group, and what cleaning would take
    Corpus(study::Corpus),
    /// Every token of each document, with its tag and place
    Tokens(analyses::Tokens),
    /// Strings that read as words, by variety, entropy and cohesion
    Words(words::Words),
    /// Chinese, Japanese or unspaced Korean, cut into words
    Segment(segment::Segment),
    /// How often each particle is used, with its class
    Particles(analyses::Particles),
    /// Words or phrases by count and TF-IDF
    Keywords(analyses::Keywords),
    /// Chosen words over time
    Trends(trends::Trends),
    /// The words that tell two groups or periods apart
    Contrast(trends::Contrast),
    /// A word in its sentences
    Context(analyses::Context),
    /// The documents most like each document, or like a sentence
    Similar(similar::Similar),
    /// Words that occur together, with centralities and clusters
    Network(graphs::Network),
    /// Each day's important headlines and stories
    Rank(graphs::Rank),
    /// The words that belong with a keyword
    Related(topics::Related),
    /// A topic model's words, or the topics of new documents
    Topics(topics::Topics),
    /// The tables of a study that the page saved
    Run(study::Rerun),
    /// Train a model
    #[command(
        subcommand,
        after_help = "Example:\n  natmal train topics news.xlsx --topics 12 -o topics.natmal"
    )]
    Train(Train),
    /// The words nearest to a word, or to an analogy
    Neighbors(models::Neighbors),
    /// Words or documents on a plane, by PCA, by t-SNE or on axes between words
    Map(map::Map),
    /// The eojeols that may complete a text
    Complete(complete::Complete),
    /// A headline, or whatever a seq2seq model writes, for each text
    Generate(seq2seq::Generate),
    /// A model's scores on a test file
    Evaluate(evaluate::Evaluate),
    /// A vector for each document
    Embed(models::Embed),
    /// What a model is, and how it was trained
    Inspect(models::Inspect),
    /// Word vectors to and from word2vec's .vec and .bin
    Convert(convert::Convert),
    /// A small copy of a model to host, and the link that opens it
    Share(models::Share),
    /// A script with which a shell completes natmal's commands
    Completions(completions::Completions),
}

#[derive(Subcommand)]
pub enum Train {
    /// Word vectors
    Embeddings(Box<embeddings::Embeddings>),
    /// Topics (LDA), the same for the same seed on any machine
    Topics(Box<topics::Train>),
    /// An encoder-decoder that writes one column from another, such as titles from bodies
    Seq2seq(Box<seq2seq::Train>),
    /// A morphological tagger, from tagged text
    Tagger(tagger::Tagger),
    /// Suggestions for the next eojeol
    Autocomplete(Box<complete::Autocomplete>),
}

impl Command {
    pub fn run(self, run: &Run) -> Result<(), Failure> {
        match self {
            Self::Corpus(command) => command.run(run),
            Self::Run(command) => command.run(run),
            Self::Tokens(command) => command.run(run),
            Self::Words(command) => command.run(run),
            Self::Segment(command) => command.run(run),
            Self::Particles(command) => command.run(run),
            Self::Keywords(command) => command.run(run),
            Self::Trends(command) => command.run(run),
            Self::Contrast(command) => command.run(run),
            Self::Network(command) => command.run(run),
            Self::Rank(command) => command.run(run),
            Self::Context(command) => command.run(run),
            Self::Similar(command) => command.run(run),
            Self::Train(Train::Embeddings(command)) => command.run(run),
            Self::Train(Train::Tagger(command)) => command.run(run),
            Self::Train(Train::Topics(command)) => command.run(run),
            Self::Topics(command) => command.run(run),
            Self::Related(command) => command.run(run),
            Self::Train(Train::Autocomplete(command)) => command.run(run),
            Self::Train(Train::Seq2seq(command)) => command.run(run),
            Self::Generate(command) => command.run(run),
            Self::Complete(command) => command.run(run),
            Self::Neighbors(command) => command.run(run),
            Self::Map(command) => command.run(run),
            Self::Embed(command) => command.run(run),
            Self::Evaluate(command) => command.run(run),
            Self::Inspect(command) => command.run(run),
            Self::Convert(command) => command.run(),
            Self::Completions(command) => command.run(),
            Self::Share(command) => command.run(run),
        }
    }
}
