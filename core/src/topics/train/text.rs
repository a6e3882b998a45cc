//! The training text, laid out in the order in which it is sampled.

use alloc::{vec, vec::Vec};
use core::{cmp::Reverse, ops::Range};

use super::noise::mix;
use crate::math::Arrange;

/// The word-topic counts are brought up to date at least this often in a sweep.
const FEWEST_BATCHES: usize = 16;
/// Tokens times topics in the largest batch, which keeps a slice of work short on any device.
const LARGEST_BATCH: usize = 1 << 27;

/// Batches of documents. Each is a fair sample of the text, with its longest document first.
pub struct Text {
    pub words: Vec<u32>,
    /// Where each document starts in `words`, and where the last one ends.
    pub bounds: Vec<u32>,
    /// In documents.
    pub batches: Vec<Range<usize>>,
    /// Occurrences, by word.
    pub frequencies: Vec<u32>,
}

impl Text {
    /// Keeps the words below `vocabulary`, and the documents that hold any.
    pub fn new(documents: &[&[u32]], vocabulary: usize, topics: usize) -> Self {
        let is_kept = |word: &&u32| (**word as usize) < vocabulary;
        let lengths = documents.iter().map(|words| words.iter().filter(is_kept).count());
        let mut order: Vec<_> = lengths.zip(0..).filter(|&(length, _)| length > 0).collect();
        order.arrange_by_key(|&(length, document)| (Reverse(length), mix(document)));
        let tokens: usize = order.iter().map(|&(length, _)| length).sum();
        let batches = tokens.div_ceil(LARGEST_BATCH / topics.max(32)).max(FEWEST_BATCHES);
        let batches = batches.min(order.len());

        let mut text = Self {
            words: Vec::with_capacity(tokens),
            bounds: vec![0],
            batches: Vec::new(),
            frequencies: vec![0; vocabulary],
        };
        for batch in 0..batches {
            let first = text.documents();
            for &(_, document) in order[batch..].iter().step_by(batches) {
                text.words.extend(documents[document as usize].iter().filter(is_kept));
                text.bounds.push(text.words.len() as u32);
            }
            text.batches.push(first..text.documents());
        }
        text.words.iter().for_each(|&word| text.frequencies[word as usize] += 1);
        text
    }

    pub fn documents(&self) -> usize {
        self.bounds.len() - 1
    }

    pub fn vocabulary(&self) -> usize {
        self.frequencies.len()
    }

    /// Where the documents stand in `words`.
    pub fn span(&self, documents: Range<usize>) -> Range<usize> {
        self.bounds[documents.start] as usize..self.bounds[documents.end] as usize
    }

    pub fn longest_document(&self) -> u32 {
        self.bounds[1]
    }

    pub fn highest_frequency(&self) -> u32 {
        self.frequencies.iter().copied().max().unwrap_or(0)
    }
}
