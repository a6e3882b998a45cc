use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::MOST_DIMENSIONS;
use crate::{
    container::{Container, ContainerWriter, Kind, Manifest, ModelError, Tensor},
    math::{Matrix, Quantized},
    text::Interner,
};

const WORDS: &str = "words";
const COUNTS: &str = "counts";
const VECTORS: &str = "vectors";
const SCALES: &str = "vectors.scales";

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

/// How a file stores vectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Precision {
    F32,
    Int8,
}

impl Precision {
    pub fn of(file: &Container) -> Self {
        if file.holds(SCALES) { Self::Int8 } else { Self::F32 }
    }
}

impl Embeddings {
    pub fn read(file: &Container) -> Result<Self, ModelError> {
        file.manifest.require(Kind::Embeddings)?;
        let vectors = read_vectors(file)?;
        let listed = file.strings(WORDS)?;
        let words: Interner = listed.iter().collect();
        require(listed.len() == vectors.rows() && words.len() == listed.len(), WORDS)?;
        let counts = file.list(COUNTS)?;
        require(counts.is_empty() || counts.len() == words.len(), COUNTS)?;
        Ok(Self { manifest: file.manifest.clone(), words, counts, vectors })
    }

    pub fn to_file(&self, precision: Precision) -> Result<Vec<u8>, ModelError> {
        let shape = [self.vectors.rows(), self.vectors.columns()];
        let file = ContainerWriter::default().strings(WORDS, self.words.strings());
        let file = file.list(COUNTS, &self.counts);
        match precision {
            Precision::F32 => {
                file.tensor(VECTORS, &shape, self.vectors.values()).finish(&self.manifest)
            }
            Precision::Int8 => {
                let Quantized { values, scales } = Quantized::new(&self.vectors);
                file.tensor(VECTORS, &shape, &values).list(SCALES, &scales).finish(&self.manifest)
            }
        }
    }
}

fn read_vectors(file: &Container) -> Result<Matrix, ModelError> {
    match Precision::of(file) {
        Precision::F32 => {
            let Tensor { shape: [_, dim], values } = file.tensor(VECTORS)?;
            require((1..=MOST_DIMENSIONS).contains(&dim), VECTORS)?;
            Ok(Matrix::new(values, dim))
        }
        Precision::Int8 => {
            let Tensor { shape: [rows, dim], values } = file.tensor(VECTORS)?;
            require((1..=MOST_DIMENSIONS).contains(&dim), VECTORS)?;
            let scales: Vec<f32> = file.list(SCALES)?;
            let stays_finite = |scale: &f32| (scale * f32::from(i8::MIN)).is_finite();
            require(scales.len() == rows && scales.iter().all(stays_finite), SCALES)?;
            Ok(Quantized { values, scales }.to_matrix(dim))
        }
    }
}

fn require(holds: bool, part: &str) -> Result<(), ModelError> {
    holds.then_some(()).ok_or_else(|| ModelError::invalid(part))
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
