//! The words nearest to a word, or to an analogy.

use alloc::{borrow::Cow, string::String, vec, vec::Vec};

use serde::{Deserialize, Serialize};

use super::{Error, Note, Report, Study, limit, models::vectors_of};
use crate::{
    compute::Device,
    embedding::{EmbeddingError, Embeddings, Search, direction, near_spellings},
    job::Job,
    math::vector::length,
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
            let found = finder.find(word, job).await?;
            given.extend(found.id);
            terms.push((found.vector, sign));
        }
        let query = direction(terms.iter().map(|(vector, sign)| (&vector[..], *sign)));
        if length(&query) == 0.0 {
            return Err(Error::NoDirection);
        }

        let search = vectors.search.get_or_insert_with(|| Search::new(&model.vectors));
        let top = limit(request.top, DEFAULT_TOP);
        let found = search
            .nearest_to(&model.vectors, &query, &given, top, &mut self.compute, request.device)
            .await;
        let table = Table::new("neighbors")
            .with_text("word", found.nearest.iter().map(|each| &model.words[each.word]))
            .with_reals("similarity", found.nearest.iter().map(|each| each.similarity));
        let report = Report { tables: vec![table], notes: finder.into_notes() };
        Ok(report
            .with_note(found.gpu_error.map(Note::GpuGaveWay))
            .with_note(Note::RanOn(found.processor)))
    }
}

pub(super) struct Found<'a> {
    pub word: String,
    /// `None` for a word that the model lacks, whose vector comes from its spelling.
    pub id: Option<u32>,
    pub vector: Cow<'a, [f32]>,
}

impl<'a> Found<'a> {
    pub fn by_id(model: &'a Embeddings, id: u32) -> Self {
        let vector = model.vectors.row(id as usize).into();
        Self { word: model.words[id].into(), id: Some(id), vector }
    }

    pub fn by_word(model: &'a Embeddings, word: &str) -> Option<Self> {
        Some(Self { vector: model.vector(word)?, word: word.into(), id: model.words.id(word) })
    }
}

/// Finds the model's word for what a user typed.
pub(super) struct Finder<'a> {
    model: &'a Embeddings,
    reader: Study,
    notes: Vec<Note>,
    spelt: Vec<String>,
}

impl<'a> Finder<'a> {
    /// `reader` is a [`Study::without_text`].
    pub fn new(model: &'a Embeddings, reader: Study) -> Self {
        Self { model, reader, notes: Vec::new(), spelt: Vec::new() }
    }

    pub async fn find(&mut self, typed: &str, job: Job<'_>) -> Result<Found<'a>, Error> {
        let (model, normalized) = (self.model, Normalized::new(typed));
        let (word, counted) = (normalized.as_str().trim(), counted_form(typed));
        if word.is_empty() {
            return Err(Error::EmptyQuery);
        }
        let (words, counted) = (&model.words, counted.trim());
        let mut id = [typed, word, counted].into_iter().find_map(|word| words.id(word));
        if id.is_none() {
            id = self.read(word, job).await?.and_then(|read| words.id(&read));
            let read_as = |id: u32| Note::ReadAs { typed: word.into(), word: words[id].into() };
            self.notes.extend(id.map(read_as));
        }
        let Some(id) = id else {
            let found = Found::by_word(model, counted).ok_or_else(|| {
                let near = near_spellings(counted, words.strings());
                EmbeddingError::UnknownWord { word: word.into(), near }
            })?;
            self.spelt.push(counted.into());
            return Ok(found);
        };
        if let Some(&count @ ..FEWEST_TO_TRUST) = model.counts.get(id as usize) {
            self.notes.push(Note::RareWord { word: words[id].into(), count });
        }
        Ok(Found::by_id(model, id))
    }

    /// How the words were found, where that isn't plain.
    pub fn into_notes(mut self) -> Vec<Note> {
        self.notes.extend(Note::spelt(self.spelt));
        self.notes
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
