use alloc::{borrow::Cow, vec::Vec};

use super::{Precision, Subwords, VECTORS, read_matrix, write_matrix};
use crate::{
    container::{Container, ContainerWriter, Kind, Manifest, ModelError},
    math::Matrix,
    text::Interner,
    tokenize::Reading,
};

const WORDS: &str = "words";
const COUNTS: &str = "counts";
const OUTPUTS: &str = "outputs";

/// A vector for each word of a vocabulary.
#[derive(Clone, Debug)]
pub struct Embeddings {
    pub manifest: Manifest,
    /// The most frequent first.
    pub words: Interner,
    /// Occurrences in the training text; empty for vectors that were converted from word2vec.
    pub counts: Vec<u64>,
    pub vectors: Matrix,
    /// fastText's.
    pub subwords: Option<Subwords>,
    /// Doc2Vec's: for each word, the vector that a document which holds it learns to predict.
    pub outputs: Option<Matrix>,
}

impl Embeddings {
    pub fn read(file: &Container) -> Result<Self, ModelError> {
        file.manifest.require(Kind::Embeddings)?;
        Reading::check(&file.manifest)?;
        let vectors = read_matrix(file, VECTORS)?;
        let listed = file.strings(WORDS)?;
        let words: Interner = listed.iter().collect();
        ModelError::require(listed.len() == vectors.rows() && words.len() == listed.len(), WORDS)?;
        let counts = file.list(COUNTS)?;
        ModelError::require(counts.is_empty() || counts.len() == words.len(), COUNTS)?;
        let subwords = Subwords::read(file, vectors.columns())?;
        let outputs = file.holds(OUTPUTS).then(|| read_matrix(file, OUTPUTS)).transpose()?;
        let fits = |outputs: &Matrix| {
            let shape = [outputs.rows(), outputs.columns()];
            !counts.is_empty() && shape == [counts.len(), vectors.columns()]
        };
        ModelError::require(outputs.iter().all(fits), OUTPUTS)?;
        Ok(Self { manifest: file.manifest.clone(), words, counts, vectors, subwords, outputs })
    }

    /// The word's own vector, or else one from its spelling.
    pub fn vector(&self, word: &str) -> Option<Cow<'_, [f32]>> {
        match self.words.id(word) {
            Some(id) => Some(self.vectors.row(id as usize).into()),
            None => self.subwords.as_ref()?.vector(word).map(Into::into),
        }
    }

    /// Drops all but the first so many words.
    pub fn keep(&mut self, top: usize) {
        if top < self.words.len() {
            self.words = self.words.strings().iter().take(top).collect();
            self.counts.truncate(top);
            for table in [&mut self.vectors].into_iter().chain(&mut self.outputs) {
                *table = Matrix::new(table.some_rows(0..top).into(), table.columns());
            }
        }
    }

    pub fn to_file(&self, precision: Precision) -> Result<Vec<u8>, ModelError> {
        Ok(self.file_pieces(precision)?.concat())
    }

    pub fn file_pieces(&self, precision: Precision) -> Result<Vec<Cow<'_, [u8]>>, ModelError> {
        let file = ContainerWriter::default().strings(WORDS, self.words.strings());
        let mut file = file.list(COUNTS, &self.counts);
        if let Some(subwords) = &self.subwords {
            file = subwords.write(file, precision);
        }
        if let Some(outputs) = &self.outputs {
            file = write_matrix(file, OUTPUTS, outputs, precision);
        }
        write_matrix(file, VECTORS, &self.vectors, precision).pieces(&self.manifest)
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
            subwords: None,
            outputs: None,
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
    fn a_reading_that_cannot_be_understood_is_refused() {
        let mut model = model();
        model.manifest.reading = "tagger".into();
        assert_eq!(reread(&model, Precision::F32).unwrap_err(), ModelError::invalid("reading"));
    }

    #[test]
    fn parts_of_different_lengths_are_refused() {
        let few_counts = Embeddings { counts: vec![9], ..model() };
        assert_eq!(reread(&few_counts, Precision::F32).unwrap_err(), ModelError::invalid(COUNTS));
        let few_outputs = Embeddings { outputs: Some(Matrix::new(vec![0.0; 2], 2)), ..model() };
        assert_eq!(reread(&few_outputs, Precision::F32).unwrap_err(), ModelError::invalid(OUTPUTS));
        let few_words = Embeddings { words: ["배"].into_iter().collect(), ..model() };
        assert_eq!(reread(&few_words, Precision::Int8).unwrap_err(), ModelError::invalid(WORDS));
    }
}
