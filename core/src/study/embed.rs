//! A vector for each document.

use alloc::format;

use serde::Deserialize;

use super::{Error, Note, Report, Study, models::vectors_of, train::check};
use crate::{
    container::ModelError,
    embedding::{Settings, train::infer},
    job::Job,
    math::{Matrix, vector::length},
    similarity::Basis,
    table::Table,
    weights::{Counts, Weighting, Weights},
};

impl Study {
    pub(super) async fn embed(&mut self, job: Job<'_>) -> Result<Report, Error> {
        let vectors = self.document_vectors(job).await?;
        let mut table = Table::new("vectors").with_integers("doc", 1..=vectors.rows());
        for column in 0..vectors.columns() {
            let values = vectors.iter_rows().map(|row| row[column]);
            table = table.with_reals(&format!("d{}", column + 1), values);
        }
        let documents = vectors.iter_rows().filter(|row| length(row) == 0.0).count();
        Ok(Report::new(table).with_note((documents > 0).then_some(Note::NoVectors { documents })))
    }

    /// Doc2Vec infers them. For other models, each is the sum of its words' directions, weighted by
    /// TF-IDF.
    pub(super) async fn document_vectors(&mut self, job: Job<'_>) -> Result<Matrix, Error> {
        let corpus = self.corpus_for_meaning(job).await?;
        let model = &vectors_of(&mut self.model)?.embeddings;
        let Some(outputs) = &model.outputs else {
            let weights = Weights::new(Counts::new(&corpus, 1), Weighting::Tfidf);
            return Ok(Basis::of_directions(&corpus.words, model).documents(&weights));
        };
        let settings = Settings::deserialize(&model.manifest.settings).ok();
        let settings = settings.filter(|settings| check(settings).is_ok());
        let settings = settings.ok_or_else(|| ModelError::invalid("settings"))?;
        Ok(infer(&corpus, model, outputs, &settings, job).await?)
    }
}
