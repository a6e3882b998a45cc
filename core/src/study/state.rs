//! What a study holds, and the work that it keeps between requests.

use alloc::{borrow::Cow, boxed::Box, rc::Rc, string::String, vec::Vec};

use serde::{Deserialize, Serialize};

use super::{
    Error, SelectionError, models::Model, related::TextVectors, scope::Text, tokenizing::Tokens,
    topics::OpenTopics,
};
use crate::{
    compute::Compute,
    corpus::scope::Scope,
    discover::{Pieces, Statistics},
    import::{Documents, Source},
    job::Job,
    tokenize::{HanKanaWords, Reading, Tagger, discovery::Discovered, tagger::TaggedText},
};

#[derive(Default)]
pub struct Study {
    pub(super) text: Option<Text>,
    second_source: Option<Rc<dyn Source>>,
    pub(super) frugal: bool,
    tagger: Option<Tagger>,
    pub(super) tagged_text: TaggedText,
    pub(super) model: Option<Model>,
    pub(super) topics: Option<OpenTopics>,
    pub(super) text_vectors: Option<TextVectors>,
    /// Counts the changes to those two.
    pub(super) lessons: u32,
    pub(super) bundled: Vec<Model>,
    pub(super) compute: Compute,
    statistics: Option<Rc<Statistics>>,
    /// With the rejected ones, so that rejecting another needs no second search.
    pub(super) discovered: Option<Vec<Discovered>>,
    /// Learnt together with `discovered`.
    pub(super) han_kana: HanKanaWords,
    /// The cohesion tokenizer's.
    pub(super) left_parts: Option<Vec<String>>,
    pub(super) tokens: Tokens,
    /// Under other readings, the last used first.
    pub(super) other_tokens: Vec<Tokens>,
}

/// The settings that a model was trained under. Once they change, it is outdated.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Basis {
    pub reading: Reading,
    pub scope: Scope,
}

impl Study {
    /// A study that saves memory by not keeping the tokens that a change of settings would need.
    pub fn frugal() -> Self {
        Self { frugal: true, ..Self::default() }
    }

    /// All of it is in scope.
    pub fn set_source(&mut self, source: Box<dyn Source>) {
        self.text = Some(Text::new(source.into()));
        self.topics.iter_mut().for_each(OpenTopics::retire);
        self.lessons += u32::from(self.text_vectors.take().is_some() || self.topics.is_some());
        self.forget_documents();
    }

    /// Other documents, for the requests that compare with them or learn from them.
    pub fn set_second_source(&mut self, source: Box<dyn Source>) {
        self.second_source = Some(source.into());
    }

    /// The model of the `tagger` tokenizer, which each front end brings.
    pub fn set_tagger(&mut self, tagger: Tagger) {
        (self.tagger, self.discovered) = (Some(tagger), None);
        self.forget_tokens();
    }

    pub fn set_reading(&mut self, reading: Reading) {
        self.tokens.set_reading(reading);
    }

    pub fn reading(&self) -> &Reading {
        &self.tokens.reading
    }

    pub(super) fn basis(&self) -> Basis {
        let scope = self.text.as_ref().map(|text| text.scope.clone()).unwrap_or_default();
        Basis { reading: self.reading().clone(), scope }
    }

    /// A study of the first batch alone, if there is much more and none of it is tokenized yet.
    pub(super) fn opening(&self) -> Result<Option<Self>, Error> {
        let source = self.source()?;
        if self.tokens.is_tagged() || source.bytes() < 4 * Documents::BATCH_BYTES as u64 {
            return Ok(None);
        }
        let first = source.batches().find(|batch| !batch.as_ref().is_ok_and(|it| it.is_empty()));
        let mut study = self.without_text();
        study.set_source(Box::new(Vec::from_iter(first.transpose()?.map(Cow::into_owned))));
        study.set_reading(self.reading().clone());
        Ok(Some(study))
    }

    /// A study with this one's tagger, to read a few words in another way.
    pub(super) fn without_text(&self) -> Self {
        let text = Some(Text::new(Rc::new(Vec::<Documents>::new())));
        Self { text, tagger: self.tagger.clone(), frugal: self.frugal, ..Self::default() }
    }

    /// A frugal study does without its tokens once a model has been made of them.
    pub(super) fn spare_tokens(&mut self) {
        if self.frugal {
            self.forget_tokens();
        }
    }

    /// Drops all that was worked out from the documents in scope, but for models.
    pub(super) fn forget_documents(&mut self) {
        self.topics.iter_mut().for_each(OpenTopics::forget_text);
        (self.statistics, self.discovered, self.left_parts) = (None, None, None);
        self.forget_tokens();
    }

    fn forget_tokens(&mut self) {
        self.tokens.forget();
        self.other_tokens.clear();
    }

    pub(super) fn text(&self) -> Result<&Text, Error> {
        self.text.as_ref().ok_or(Error::NoText)
    }

    /// The documents in scope.
    pub(super) fn source(&self) -> Result<&dyn Source, Error> {
        Ok(self.text()?.selected.as_deref().ok_or(SelectionError::NothingLeft)?)
    }

    pub(super) fn shared_source(&self) -> Result<Rc<dyn Source>, Error> {
        Ok(self.text()?.selected.clone().ok_or(SelectionError::NothingLeft)?)
    }

    pub(super) fn tagger(&self) -> Result<&Tagger, Error> {
        self.tagger.as_ref().ok_or(Error::NoTagger)
    }

    pub(super) fn second_source(&self) -> Result<&dyn Source, Error> {
        self.second_source.as_deref().ok_or(Error::NoText)
    }

    pub(super) async fn statistics(&mut self, job: Job<'_>) -> Result<Rc<Statistics>, Error> {
        if let Some(statistics) = &self.statistics {
            return Ok(statistics.clone());
        }
        let statistics = Statistics::read::<Error>(self.source()?, Pieces::default(), job).await?;
        Ok(self.statistics.insert(Rc::new(statistics)).clone())
    }
}
