//! The probability of every word at one place in a text.

use alloc::vec::Vec;
use core::ops::Range;

use super::{
    Autocomplete,
    keys::continues,
    vectors::{Parts, REACH, weigh},
    writing::Writing,
};
use crate::math::{highest, vector};

/// The part of the model's probability that is offered to the n-grams first.
const NGRAM_WEIGHT: f32 = 0.7;
/// Of what their contexts leave over, the part that stays with the unigrams. The vectors, which
/// know far better which unseen words fit, get the rest.
const UNIGRAM_WEIGHT: f32 = 0.2;

/// What a forecast draws on. Suggestions use all; the others show what each source is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
pub enum Sources {
    #[strum(serialize = "n-grams")]
    Ngrams,
    #[strum(serialize = "vectors")]
    Vectors,
    #[strum(serialize = "n-grams and vectors")]
    Model,
    #[strum(serialize = "n-grams, vectors and own text")]
    All,
}

/// Its lists are as long as the vocabulary, so they are used again from word to word.
#[derive(Default)]
pub struct Forecast {
    /// In proportion to each of the model's words' probability by the vectors.
    by_vectors: Vec<f32>,
    /// By the writing's ids.
    probabilities: Vec<f32>,
}

impl Forecast {
    /// Asks the vectors about the word after all of `writing`. This is the slow part, so several
    /// blends can follow it.
    pub fn look_ahead(&mut self, model: &Autocomplete, writing: &Writing) {
        let scores = model
            .vectors
            .scores(model.usual, writing.last(REACH).map(|id| writing.token(model, id)));
        let score =
            |parts: &Parts| parts.iter().map(|&part| scores[usize::from(part)]).sum::<f32>();
        self.by_vectors.clear();
        self.by_vectors.extend(model.parts.iter().map(score));
        weigh(&mut self.by_vectors, &model.frequencies);
    }

    pub fn blend(&mut self, model: &Autocomplete, writing: &Writing, sources: Sources) {
        let Self { by_vectors, probabilities } = self;
        probabilities.clear();
        probabilities.resize(model.vocabulary.len() + writing.own.len(), 0.0);
        let all = if sources == Sources::All { writing.hand_out(probabilities) } else { 1.0 };
        let (ngram_weight, unigram_weight) = match sources {
            Sources::Ngrams => (1.0, 1.0),
            Sources::Vectors => (0.0, 0.0),
            Sources::Model | Sources::All => (NGRAM_WEIGHT, UNIGRAM_WEIGHT),
        };
        let offered = all * ngram_weight;
        let left = model.ngrams.hand_out(writing.last_two(), offered, probabilities);
        spread(left * unigram_weight, &model.unigrams, probabilities);
        spread(all - offered + left * (1.0 - unigram_weight), by_vectors, probabilities);
    }

    /// The ids of the likeliest candidates.
    pub fn best(&self, Candidates { known, own }: &Candidates, count: usize) -> Vec<u32> {
        let best_known = highest(&self.probabilities[known.clone()], count, 0.0);
        let ids = best_known.into_iter().map(|place| (known.start + place) as u32);
        let ids = Vec::from_iter(ids.chain(own.iter().copied()));
        let probabilities = Vec::from_iter(ids.iter().map(|&id| self.probability(id)));
        highest(&probabilities, count, 0.0).into_iter().map(|place| ids[place]).collect()
    }

    pub fn probability(&self, word: u32) -> f32 {
        self.probabilities[word as usize]
    }

    /// The probability that one of the candidates comes next.
    pub fn total(&self, Candidates { known, own }: &Candidates) -> f32 {
        own.iter()
            .fold(total(&self.probabilities[known.clone()]), |sum, &id| sum + self.probability(id))
    }
}

/// The words that some keys can lead to: the model's, and those that only the user knows.
pub struct Candidates {
    known: Range<usize>,
    own: Vec<u32>,
}

impl Candidates {
    pub fn new(model: &Autocomplete, writing: &Writing, typed: &[char]) -> Self {
        let own = writing.own.strings().iter().zip(model.vocabulary.len() as u32..);
        let own = own.filter(|(word, _)| continues(word, typed)).map(|(_, id)| id).collect();
        Self { known: model.vocabulary.continuing(typed), own }
    }
}

/// Sixteen sums at once, which the compiler gives to the vector units.
fn total(values: &[f32]) -> f32 {
    let (blocks, rest) = values.as_chunks::<16>();
    let mut sums = [0.0; 16];
    for block in blocks {
        sums.iter_mut().zip(block).for_each(|(sum, value)| *sum += value);
    }
    sums.iter().chain(rest).sum()
}

/// Hands out `share` in proportion to the weights.
fn spread(share: f32, weights: &[f32], probabilities: &mut [f32]) {
    if share > 0.0 {
        vector::add_scaled(probabilities, share / total(weights), weights);
    }
}
