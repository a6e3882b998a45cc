//! How alike documents are in their words, and in what those mean.

mod basis;
mod emphasis;
mod explain;
mod index;
mod nearest;
mod space;
mod spelling;

use alloc::{vec, vec::Vec};

pub use basis::Basis;
pub use explain::{WordPair, explain};
pub use index::{Index, Searcher};
pub use nearest::Nearest;
pub use space::{Scorer, Space};

use crate::{
    math::Arrange,
    weights::{Weights, inverse},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pair {
    pub document: usize,
    pub other: usize,
    /// The best measure at hand: without a model, the cosine.
    pub score: f64,
    pub cosine: f64,
    pub euclidean: f64,
    pub jaccard: f64,
}

/// One document spread over the whole vocabulary, so that comparing costs only the other's words.
pub struct Probe<'a> {
    weights: &'a Weights,
    document: Option<usize>,
    /// [`ABSENT`] for a word that the document lacks; one that it holds may weigh 0.
    dense: Vec<f64>,
    squared_length: f64,
}

const ABSENT: f64 = -0.0;

impl<'a> Probe<'a> {
    pub fn new(weights: &'a Weights) -> Self {
        Self {
            weights,
            document: None,
            dense: vec![ABSENT; weights.counts.words()],
            squared_length: 0.0,
        }
    }

    /// Cheapest when `document` is the same as in the last call.
    pub fn compare(&mut self, document: usize, other: usize) -> Pair {
        self.load(document);
        let (mut dot, mut squared_length, mut shared) = (0.0, 0.0, 0_usize);
        for (word, weight) in self.weights.row(other) {
            let own = self.dense[word as usize];
            dot += own * weight;
            squared_length += weight * weight;
            shared += usize::from(own.is_sign_positive());
        }
        let words = |document| self.weights.counts.row(document).len();
        let cosine = (dot * inverse(libm::sqrt(self.squared_length * squared_length))).min(1.0);
        Pair {
            document,
            other,
            score: cosine,
            cosine,
            euclidean: libm::sqrt((self.squared_length + squared_length - 2.0 * dot).max(0.0)),
            jaccard: shared as f64 / (words(document) + words(other) - shared).max(1) as f64,
        }
    }

    fn load(&mut self, document: usize) {
        let previous = self.document.replace(document);
        if previous == Some(document) {
            return;
        }
        for entry in previous.iter().flat_map(|&previous| self.weights.counts.row(previous)) {
            self.dense[entry.word as usize] = ABSENT;
        }
        self.squared_length = 0.0;
        for (word, weight) in self.weights.row(document) {
            self.dense[word as usize] = weight;
            self.squared_length += weight * weight;
        }
    }
}

/// Most alike first, and of equals the earlier document.
pub fn sort_by_likeness(pairs: &mut [Pair]) {
    pairs.arrange_by(|a, b| b.score.total_cmp(&a.score).then(a.other.cmp(&b.other)));
}
