//! New text, read as the open model's own text was.

use alloc::{boxed::Box, rc::Rc, string::String, vec};

use super::{Error, Study, models::vectors_of};
use crate::{
    corpus::Corpus,
    import::{Document, Documents, Source},
    job::Job,
    tokenize::{Reading, Tag, TokenizerKind},
};

/// What a sentence says lies in these too, and not in its nouns alone.
const TAGS_OF_MEANING: [Tag; 6] = [Tag::Vv, Tag::Va, Tag::Xr, Tag::Mag, Tag::Nr, Tag::Sn];

/// Typed text, with a document for each string.
pub(super) fn typed_source(texts: &[impl AsRef<str>]) -> Box<dyn Source> {
    let document = |body| Document { body, ..Document::default() };
    Box::new(vec![Documents::from_iter(texts.iter().map(AsRef::as_ref).map(document))])
}

impl Study {
    /// Whether the open vectors read text with the tagger, which the study hasn't been given.
    pub fn model_lacks_tagger(&mut self) -> bool {
        let reading = vectors_of(&mut self.model)
            .ok()
            .and_then(|open| Reading::of(&open.embeddings.manifest));
        reading.is_some_and(|reading| reading.tokenizer == TokenizerKind::Tagger)
            && self.tagger().is_err()
    }

    /// The study's documents, with the words that the model's vectors stand for.
    pub(super) async fn corpus_for_meaning(&mut self, job: Job<'_>) -> Result<Rc<Corpus>, Error> {
        let reading = self.reading_for_meaning()?;
        self.corpus_as(reading, job).await
    }

    /// A study that reads typed sentences in that way.
    pub(super) fn reader_of(&mut self, sentences: &[String]) -> Result<Self, Error> {
        let mut reader = self.without_text();
        reader.set_reading(self.reading_for_meaning()?);
        reader.set_source(typed_source(sentences));
        Ok(reader)
    }

    /// The model's reading, with the user's own words added to its dictionary.
    pub(super) fn reading_for_meaning(&mut self) -> Result<Reading, Error> {
        let own = self.reading().clone();
        let mut reading = match Reading::of(&vectors_of(&mut self.model)?.embeddings.manifest) {
            None => own,
            Some(mut reading) => {
                reading.dictionary.whole.extend(own.dictionary.whole);
                reading.dictionary.synonyms.extend(own.dictionary.synonyms);
                reading.dictionary.stopwords.extend(own.dictionary.stopwords);
                reading
            }
        };
        reading.tags.extend(TAGS_OF_MEANING);
        Ok(reading)
    }
}
