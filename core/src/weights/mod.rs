//! How much each word weighs in each document.

mod cooccurrence;
mod counts;

use alloc::{vec, vec::Vec};

pub use cooccurrence::{Association, Cooccurrence, Overlap, Span};
pub use counts::{Count, Counts};
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray, VariantNames};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[derive(EnumString, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Weighting {
    Count,
    /// scikit-learn's: count × (ln((1 + N) / (1 + df)) + 1), each document scaled to unit length.
    #[default]
    Tfidf,
    /// count × ln(N / df).
    Published,
}

/// A document-by-word matrix of weights, held as counts with a factor for each word and document.
#[derive(Debug)]
pub struct Weights {
    pub counts: Counts,
    word_factors: Vec<f64>,
    document_factors: Vec<f64>,
}

impl Weights {
    pub fn new(counts: Counts, weighting: Weighting) -> Self {
        let documents = counts.documents() as f64;
        let word_factor = |&frequency: &u32| match weighting {
            Weighting::Count => 1.0,
            Weighting::Tfidf => libm::log((1.0 + documents) / (1.0 + f64::from(frequency))) + 1.0,
            Weighting::Published => libm::log(documents / f64::from(frequency)),
        };
        let word_factors = counts.document_frequencies().iter().map(word_factor).collect();
        let mut weights =
            Self { document_factors: vec![1.0; counts.documents()], counts, word_factors };
        if weighting == Weighting::Tfidf {
            let lengths = (0..weights.counts.documents()).map(|document| weights.length(document));
            weights.document_factors = lengths.map(inverse).collect();
        }
        weights
    }

    /// A document's words and their weights, in the order in which they first occur.
    #[inline]
    pub fn row(&self, document: usize) -> impl ExactSizeIterator<Item = (u32, f64)> + Clone {
        let factor = self.document_factors[document];
        self.counts.row(document).iter().map(move |&Count { word, count }| {
            (word, f64::from(count) * self.word_factors[word as usize] * factor)
        })
    }

    /// The Euclidean length of a document's row.
    pub fn length(&self, document: usize) -> f64 {
        libm::sqrt(self.row(document).fold(0.0, |sum, (_, weight)| sum + weight * weight))
    }
}

/// What scales a length to 1, or 0 for an empty document.
pub fn inverse(length: f64) -> f64 {
    if length > 0.0 { 1.0 / length } else { 0.0 }
}
