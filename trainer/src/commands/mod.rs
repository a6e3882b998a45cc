//! Each command's arguments, turned into a request.

mod analyses;
mod words;

use clap::Subcommand;

use crate::{Run, failure::Failure};

#[derive(Subcommand)]
pub enum Command {
    /// Every token of each document, with its tag and place
    Tokens(analyses::Tokens),
    /// Strings that read as words, by variety, entropy and cohesion
    Words(words::Words),
    /// How often each particle is used, with its class
    Particles(analyses::Particles),
    /// Words or phrases by count and TF-IDF
    Keywords(analyses::Keywords),
    /// A word in its sentences
    Context(analyses::Context),
    /// The documents most like each document
    Similar(analyses::Similar),
}

impl Command {
    pub fn run(self, run: &Run) -> Result<(), Failure> {
        match self {
            Self::Tokens(command) => command.run(run),
            Self::Words(command) => command.run(run),
            Self::Particles(command) => command.run(run),
            Self::Keywords(command) => command.run(run),
            Self::Context(command) => command.run(run),
            Self::Similar(command) => command.run(run),
        }
    }
}
