//! Autocomplete: the eojeol that is being typed, from the words before it.
//!
//! Three sources give each word a probability: n-gram counts, word vectors, and what the user has
//! written. Their blend is then narrowed to the words that the keys typed so far can lead to.

mod cursor;
mod forecast;
mod keys;
mod model;
mod ngrams;
mod packing;
mod savings;
mod tokens;
pub mod train;
mod vectors;
mod vocabulary;
mod writing;

pub use cursor::{Completer, Completion, Suggestion};
pub use forecast::Sources;
pub use model::Autocomplete;
pub use savings::{Keystrokes, keystrokes};

#[cfg(test)]
mod tests;
