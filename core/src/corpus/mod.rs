//! Documents as flat word ids.

mod sequences;

use alloc::vec::Vec;

pub use sequences::Sequences;

use crate::text::Interner;

/// The words that analyses count: filtered, in lower case, and with synonyms merged.
#[derive(Clone, Debug, Default)]
pub struct Corpus {
    /// From the most frequent word to the least, ties by spelling.
    pub words: Interner,
    /// Occurrences, by word id.
    pub counts: Vec<u64>,
    pub sequences: Sequences,
}
