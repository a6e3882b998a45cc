//! Similarity of meaning as a change of basis: each word's axis is replaced by the word's vector.

use alloc::{vec, vec::Vec};

use crate::{
    embedding::Embeddings,
    job::parallel,
    math::{
        Matrix,
        vector::{add_scaled, unit},
    },
    text::Interner,
    weights::Weights,
};

/// A vector for each word of a corpus.
pub struct Basis {
    /// By word, its row of `vectors`, unless the model lacks it.
    rows: Vec<Option<u32>>,
    vectors: Matrix,
}

impl Basis {
    /// With the model's vectors as they are.
    pub fn new(words: &Interner, model: &Embeddings) -> Self {
        Self::of(words, model, |_, vector| vector.into())
    }

    /// With vectors of unit length, so that only a word's weight says how much it counts.
    pub fn of_directions(words: &Interner, model: &Embeddings) -> Self {
        Self::of(words, model, |_, vector| unit(vector))
    }

    /// With each word's vector at its own length.
    pub(super) fn with_lengths(words: &Interner, model: &Embeddings, lengths: &[f32]) -> Self {
        Self::of(words, model, |word, vector| {
            unit(vector).iter().map(|x| x * lengths[word]).collect()
        })
    }

    fn of(
        words: &Interner,
        model: &Embeddings,
        convert: impl Fn(usize, &[f32]) -> Vec<f32>,
    ) -> Self {
        let (mut values, dim) = (Vec::new(), model.vectors.columns());
        let row = |(index, word)| {
            values.extend(convert(index, &model.vector(word)?));
            Some((values.len() / dim - 1) as u32)
        };
        Self {
            rows: words.strings().iter().enumerate().map(row).collect(),
            vectors: Matrix::new(values, dim),
        }
    }

    pub fn word(&self, word: u32) -> Option<&[f32]> {
        self.rows[word as usize].map(|row| self.vectors.row(row as usize))
    }

    /// Each document in the new basis: the sum of its words' vectors times their weights.
    pub fn documents(&self, weights: &Weights) -> Matrix {
        const DOCUMENTS_IN_A_TASK: usize = 256;
        let dim = self.vectors.columns();
        let mut values = vec![0.0; weights.counts.documents() * dim];
        parallel::map(values.chunks_mut(DOCUMENTS_IN_A_TASK * dim).enumerate(), |(task, sums)| {
            for (sum, document) in sums.chunks_exact_mut(dim).zip(task * DOCUMENTS_IN_A_TASK..) {
                for (word, weight) in weights.row(document) {
                    add_scaled(sum, weight as f32, self.word(word).unwrap_or_default());
                }
            }
        });
        Matrix::new(values, dim)
    }
}
