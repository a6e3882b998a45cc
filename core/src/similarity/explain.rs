//! The pairs of words that make two documents alike.

use alloc::vec::Vec;

use super::{Pair, Space};
use crate::{
    math::Arrange,
    weights::{Weights, inverse},
};

/// A longer document is explained by its heaviest words.
const MOST_WORDS: usize = 150;
/// Most words' vectors have some small cosine, which explains nothing.
const LEAST_LIKENESS: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WordPair {
    pub word: u32,
    pub other_word: u32,
    /// 1 for the same word; otherwise the higher of their cosines by meaning and by spelling.
    pub similarity: f64,
    /// What they add to the documents' score.
    pub part: f64,
}

/// The `top` pairs that add most, with no word in two of them. Without a space, only shared words.
pub fn explain(
    weights: &Weights,
    space: Option<&Space<'_>>,
    pair: &Pair,
    top: usize,
) -> Vec<WordPair> {
    let documents = [pair.document, pair.other];
    let [own, others] = documents.map(|document| heaviest(weights, document));
    let scale = inverse(weights.length(pair.document) * weights.length(pair.other));
    let mut found = Vec::new();
    for &(word, weight) in &own {
        for &(other_word, other_weight) in &others {
            let (part, similarity) = match space {
                Some(space) => space.part(documents, [word, other_word]),
                None => (scale, f64::from(word == other_word)),
            };
            let part = part * weight * other_weight;
            if similarity >= LEAST_LIKENESS && part > 0.0 {
                found.push(WordPair { word, other_word, similarity, part });
            }
        }
    }
    found.arrange_by(|a, b| b.part.total_cmp(&a.part));
    let mut chosen: Vec<WordPair> = Vec::new();
    for new in found {
        let is_apart = |old: &WordPair| old.word != new.word && old.other_word != new.other_word;
        if chosen.len() < top && chosen.iter().all(is_apart) {
            chosen.push(new);
        }
    }
    chosen
}

fn heaviest(weights: &Weights, document: usize) -> Vec<(u32, f64)> {
    let mut words: Vec<_> = weights.row(document).collect();
    words.arrange_by(|a, b| b.1.total_cmp(&a.1));
    words.truncate(MOST_WORDS);
    words
}
