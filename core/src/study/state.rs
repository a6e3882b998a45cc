//! What a study holds, and the work that it keeps between requests.

use alloc::{borrow::Cow, boxed::Box, rc::Rc, vec::Vec};

use super::{Error, models::Model, rank::Ranked, related::TextVectors, topics::OpenTopics};
use crate::{
    compute::Compute,
    corpus::{Corpus, Morphemes},
    discover::{Pieces, Statistics},
    import::{Documents, Source},
    job::Job,
    tokenize::{
        HanKanaWords, Reading, Rule, Tagger, Tokenizer, TokenizerKind, WordFilter,
        discovery::{Discovered, Matcher},
        tagger::TaggedText,
    },
};

#[derive(Default)]
pub struct Study {
    source: Option<Rc<dyn Source>>,
    second_source: Option<Rc<dyn Source>>,
    reading: Reading,
    frugal: bool,
    tagger: Option<Tagger>,
    pub(super) tagged_text: TaggedText,
    pub(super) model: Option<Model>,
    pub(super) topics: Option<OpenTopics>,
    pub(super) text_vectors: Option<TextVectors>,
    pub(super) bundled: Vec<Model>,
    pub(super) compute: Compute,
    /// The same documents under another reading, such as a model's.
    twin: Option<Box<Study>>,
    statistics: Option<Rc<Statistics>>,
    /// With the rejected ones, so that rejecting another needs no second search.
    pub(super) discovered: Option<Vec<Discovered>>,
    /// Learnt together with `discovered`.
    pub(super) han_kana: HanKanaWords,
    // Each is made from the one before, when first needed.
    tokenizer: Option<Rc<Tokenizer>>,
    morphemes: Option<Rc<Morphemes>>,
    corpus: Option<Rc<Corpus>>,
    pub(super) news: Option<Rc<Ranked>>,
}

impl Study {
    /// A study that saves memory by not keeping the tokens that a change of settings would need.
    pub fn frugal() -> Self {
        Self { frugal: true, ..Self::default() }
    }

    pub fn set_source(&mut self, source: Box<dyn Source>) {
        (self.source, self.twin) = (Some(source.into()), None);
        self.topics.iter_mut().for_each(OpenTopics::forget_text);
        self.text_vectors = None;
        (self.statistics, self.discovered) = (None, None);
        self.forget_tokens();
    }

    /// Other documents, for the requests that compare with them or learn from them.
    pub fn set_second_source(&mut self, source: Box<dyn Source>) {
        self.second_source = Some(source.into());
    }

    /// The model of the `tagger` tokenizer, which each front end brings.
    pub fn set_tagger(&mut self, tagger: Tagger) {
        self.twin = None;
        (self.tagger, self.discovered) = (Some(tagger), None);
        self.forget_tokens();
    }

    pub fn set_reading(&mut self, reading: Reading) {
        if !reading.cuts_like(&self.reading) {
            self.forget_tokens();
        } else if reading != self.reading {
            (self.corpus, self.news) = (None, None);
        }
        self.reading = reading;
    }

    pub fn reading(&self) -> &Reading {
        &self.reading
    }

    /// A study of the first batch alone, if there is much more and none of it is tokenized yet.
    pub(super) fn opening(&self) -> Result<Option<Self>, Error> {
        let source = self.source()?;
        if self.morphemes.is_some() || source.bytes() < 4 * Documents::BATCH_BYTES as u64 {
            return Ok(None);
        }
        let first = source.batches().next().transpose()?.map(Cow::into_owned);
        let source: Rc<dyn Source> = Rc::new(Vec::from_iter(first));
        let (reading, tagger) = (self.reading.clone(), self.tagger.clone());
        Ok(Some(Self { source: Some(source), reading, tagger, ..Self::default() }))
    }

    /// A study with this one's tagger, to read a few words in another way.
    pub(super) fn without_text(&self) -> Self {
        let source: Rc<dyn Source> = Rc::new(Vec::<Documents>::new());
        Self {
            source: Some(source),
            tagger: self.tagger.clone(),
            frugal: self.frugal,
            ..Self::default()
        }
    }

    /// A study of the same sources that keeps its own tokens, so that this one's stay as they are.
    pub(super) fn read_otherwise(&mut self, reading: Reading) -> &mut Self {
        let mut twin = match self.twin.take() {
            Some(twin) => twin,
            None => Box::new(Self { source: self.source.clone(), ..self.without_text() }),
        };
        twin.second_source = self.second_source.clone();
        twin.set_reading(reading);
        self.twin.insert(twin)
    }

    /// Does some work under another reading, and keeps the tokens of the study's own.
    pub(super) async fn while_reading<T>(
        &mut self,
        reading: Reading,
        work: impl AsyncFnOnce(&mut Self) -> T,
    ) -> T {
        let own = self.reading.clone();
        let (tokenizer, morphemes, corpus) =
            (self.tokenizer.clone(), self.morphemes.clone(), self.corpus.clone());
        self.set_reading(reading);
        let outcome = work(self).await;
        self.set_reading(own);
        self.tokenizer = self.tokenizer.take().or(tokenizer);
        self.morphemes = self.morphemes.take().or(morphemes);
        self.corpus = self.corpus.take().or(corpus);
        outcome
    }

    /// A frugal study does without its tokens once a model has been made of them.
    pub(super) fn spare_tokens(&mut self) {
        if self.frugal {
            self.forget_tokens();
        }
    }

    fn forget_tokens(&mut self) {
        (self.tokenizer, self.morphemes, self.corpus, self.news) = (None, None, None, None);
    }

    pub(super) fn source(&self) -> Result<&dyn Source, Error> {
        self.source.as_deref().ok_or(Error::NoText)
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

    pub(super) async fn tokenizer(&mut self, job: Job<'_>) -> Result<Rc<Tokenizer>, Error> {
        if let Some(tokenizer) = &self.tokenizer {
            return Ok(tokenizer.clone());
        }
        let lexicon = self.lexicon(job).await?;
        let rule = match self.reading.tokenizer {
            _ if self.source()?.holds_ready_tokens() => Rule::Commas,
            TokenizerKind::Tagger => Rule::Tagger(self.tagger()?.clone(), Matcher::new(&lexicon)),
            TokenizerKind::Particles => Rule::Particles,
            TokenizerKind::Cohesion => Rule::Cohesion(lexicon.left_parts.iter().collect()),
            TokenizerKind::Prefix => Rule::Prefix,
            TokenizerKind::Spaces => Rule::Spaces,
        };
        let tokenizer = Tokenizer::new(rule, self.reading.dictionary.words_to_keep_whole())
            .with_han_kana(&lexicon.han_kana);
        Ok(self.tokenizer.insert(Rc::new(tokenizer)).clone())
    }

    pub(super) async fn filter(&mut self, job: Job<'_>) -> Result<WordFilter, Error> {
        let tokenizer = self.tokenizer(job).await?;
        let mut reading = self.reading.clone();
        // 中 and 日 stand for countries only in Korean.
        reading.dictionary.hanja &= !tokenizer.reads_mostly_han_kana();
        Ok(WordFilter::new(&reading, tokenizer.takes_tokens_as_given()))
    }

    pub(super) async fn morphemes(&mut self, job: Job<'_>) -> Result<Rc<Morphemes>, Error> {
        if let Some(morphemes) = &self.morphemes {
            return Ok(morphemes.clone());
        }
        let tokenizer = self.tokenizer(job).await?;
        let mut morphemes = Morphemes::default();
        morphemes.read::<Error>(self.source()?, &tokenizer, job).await?;
        let morphemes = Rc::new(morphemes);
        self.morphemes = (!self.frugal).then(|| morphemes.clone());
        Ok(morphemes)
    }

    pub(super) async fn corpus(&mut self, job: Job<'_>) -> Result<Rc<Corpus>, Error> {
        if let Some(corpus) = &self.corpus {
            return Ok(corpus.clone());
        }
        let morphemes = Rc::unwrap_or_clone(self.morphemes(job).await?);
        let corpus = Corpus::new(morphemes, &self.filter(job).await?);
        Ok(self.corpus.insert(Rc::new(corpus)).clone())
    }
}
