//! The words nearest to a word, or to an analogy.

use alloc::{string::String, vec, vec::Vec};

use serde::{Deserialize, Serialize};

use super::{Error, Note, Report, Study, limit, models::vectors_of};
use crate::{
    compute::Device,
    embedding::{EmbeddingError, Embeddings, Search, direction, near_spellings},
    job::Job,
    table::Table,
    text::{Normalized, counted_form},
    tokenize::Reading,
};

const DEFAULT_TOP: usize = 10;
/// A vector that was learnt from fewer occurrences is mostly chance.
const FEWEST_TO_TRUST: u64 = 20;

/// Rows of `word` and `similarity`, nearest first, for `word` − `minus` + `plus`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct NeighborsRequest {
    pub word: String,
    pub minus: Vec<String>,
    pub plus: Vec<String>,
    pub top: Option<usize>,
    pub device: Device,
}

impl Study {
    pub(super) async fn neighbors(
        &mut self,
        request: &NeighborsRequest,
        job: Job<'_>,
    ) -> Result<Report, Error> {
        let reader = self.without_text();
        let vectors = vectors_of(&mut self.model)?;
        let model = &vectors.embeddings;
        let mut finder = Finder::new(model, reader);
        let added = [&request.word].into_iter().chain(&request.plus).map(|word| (word, 1.0));
        let (mut terms, mut given) = (Vec::new(), Vec::new());
        for (word, sign) in added.chain(request.minus.iter().map(|word| (word, -1.0))) {
            let (id, vector) = finder.vector(word, job).await?;
            given.extend(id);
            terms.push((vector, sign));
        }
        let query = direction(terms.iter().map(|(vector, sign)| (&vector[..], *sign)));

        let search = vectors.search.get_or_insert_with(|| Search::new(&model.vectors));
        let top = limit(request.top, DEFAULT_TOP);
        let found = search
            .nearest_to(&model.vectors, &query, &given, top, &mut self.compute, request.device)
            .await;
        let table = Table::new("neighbors")
            .with_text("word", found.nearest.iter().map(|each| &model.words[each.word]))
            .with_reals("similarity", found.nearest.iter().map(|each| each.similarity));
        let report = Report { tables: vec![table], notes: finder.notes };
        Ok(report
            .with_note(found.gpu_error.map(Note::GpuGaveWay))
            .with_note(Note::RanOn(found.processor)))
    }
}

/// Finds the model's word for what a user typed.
pub(super) struct Finder<'a> {
    model: &'a Embeddings,
    reader: Study,
    pub notes: Vec<Note>,
}

impl<'a> Finder<'a> {
    /// `reader` is a [`Study::without_text`].
    pub fn new(model: &'a Embeddings, reader: Study) -> Self {
        Self { model, reader, notes: Vec::new() }
    }

    pub async fn find(&mut self, typed: &str, job: Job<'_>) -> Result<u32, Error> {
        let normalized = Normalized::new(typed);
        let (word, counted) = (normalized.as_str().trim(), counted_form(typed));
        if word.is_empty() {
            return Err(Error::EmptyQuery);
        }
        let words = &self.model.words;
        let id = match [typed, word, counted.trim()].into_iter().find_map(|word| words.id(word)) {
            Some(id) => id,
            None => {
                let read = self.read(word, job).await?;
                let Some(id) = read.as_ref().and_then(|read| words.id(read)) else {
                    let near = near_spellings(counted.trim(), words.strings());
                    return Err(EmbeddingError::UnknownWord { word: word.into(), near }.into());
                };
                self.notes.push(Note::ReadAs { typed: word.into(), word: words[id].into() });
                id
            }
        };
        if let Some(&count @ ..FEWEST_TO_TRUST) = self.model.counts.get(id as usize) {
            self.notes.push(Note::RareWord { word: words[id].into(), count });
        }
        Ok(id)
    }

    /// The word and its vector; for a word that the model lacks, a vector from its spelling alone.
    pub async fn vector(
        &mut self,
        typed: &str,
        job: Job<'_>,
    ) -> Result<(Option<u32>, Vec<f32>), Error> {
        match self.find(typed, job).await {
            Err(unknown @ Error::Embedding(EmbeddingError::UnknownWord { .. })) => {
                let word = String::from(counted_form(typed).trim());
                let vector = self.model.vector(&word).ok_or(unknown)?.into_owned();
                self.notes.push(Note::FromSpelling { word });
                Ok((None, vector))
            }
            found => found.map(|id| (Some(id), self.model.vectors.row(id as usize).into())),
        }
    }

    /// The word that the model's tokenizer and dictionary make of `text`.
    async fn read(&mut self, text: &str, job: Job<'_>) -> Result<Option<String>, Error> {
        let Some(reading) = Reading::of(&self.model.manifest) else {
            return Ok(None);
        };
        self.reader.set_reading(reading);
        self.reader.stem(text, job).await
    }
}
