use alloc::vec::Vec;

use super::{Precision, VECTORS, read_matrix, write_matrix};
use crate::{
    container::{Container, ContainerWriter, Kind, Manifest, ModelError},
    math::Matrix,
    text::Interner,
};

const WORDS: &str = "words";
const COUNTS: &str = "counts";

/// A vector for each word of a vocabulary.
#[derive(Clone, Debug)]
pub struct Embeddings {
    pub manifest: Manifest,
    /// The most frequent first.
    pub words: Interner,
    /// Occurrences in the training text; empty for vectors that were converted from word2vec.
    pub counts: Vec<u64>,
    pub vectors: Matrix,
}

impl Embeddings {
    pub fn read(file: &Container) -> Result<Self, ModelError> {
        file.manifest.require(Kind::Embeddings)?;
        let vectors = read_matrix(file, VECTORS)?;
        let listed = file.strings(WORDS)?;
        let words: Interner = listed.iter().collect();
        ModelError::require(listed.len() == vectors.rows() && words.len() == listed.len(), WORDS)?;
        let counts = file.list(COUNTS)?;
        ModelError::require(counts.is_empty() || counts.len() == words.len(), COUNTS)?;
        Ok(Self { manifest: file.manifest.clone(), words, counts, vectors })
    }

    pub fn to_file(&self, precision: Precision) -> Result<Vec<u8>, ModelError> {
        let file = ContainerWriter::default().strings(WORDS, self.words.strings());
        let file = file.list(COUNTS, &self.counts);
        write_matrix(file, VECTORS, &self.vectors, precision).finish(&self.manifest)
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec;

    use super::*;

    fn model() -> Embeddings {
        Embeddings {
            manifest: Manifest::new(Kind::Embeddings, "시험"),
            words: ["배", "사과"].into_iter().collect(),
            counts: vec![9, 5],
            vectors: Matrix::new(vec![127.0, 0.25, -254.0, 6.0], 2),
        }
    }

    fn reread(model: &Embeddings, precision: Precision) -> Result<Embeddings, ModelError> {
        Embeddings::read(&Container::open(&model.to_file(precision)?)?)
    }

    #[test]
    fn a_file_keeps_the_model_at_its_precision() {
        let exact = reread(&model(), Precision::F32).unwrap();
        assert_eq!(exact.vectors, model().vectors);
        let rounded = reread(&model(), Precision::Int8).unwrap();
        assert_eq!(rounded.vectors.values(), [127.0, 0.0, -254.0, 6.0]);
        assert_eq!((rounded.words.id("사과"), rounded.counts), (Some(1), vec![9, 5]));
    }

    #[test]
    fn parts_of_different_lengths_are_refused() {
        let few_counts = Embeddings { counts: vec![9], ..model() };
        assert_eq!(reread(&few_counts, Precision::F32).unwrap_err(), ModelError::invalid(COUNTS));
        let few_words = Embeddings { words: ["배"].into_iter().collect(), ..model() };
        assert_eq!(reread(&few_words, Precision::Int8).unwrap_err(), ModelError::invalid(WORDS));
    }
}
