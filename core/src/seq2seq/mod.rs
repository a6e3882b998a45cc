//! An encoder-decoder that learns to write one text from another, such as a headline from an article.

mod beam;
mod error;
mod flaws;
mod model;
mod network;
mod search;
mod settings;
mod trail;
pub mod train;
mod vocabulary;

pub use beam::{Decoding, Output};
pub use error::Seq2seqError;
pub use flaws::repeats_a_word;
pub use model::Seq2seq;
pub use settings::{Choices, Encoder, Pieces, Settings};
pub use vocabulary::{Token, Vocabulary};
