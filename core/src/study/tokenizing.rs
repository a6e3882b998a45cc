//! The text's tokens under a reading, made when first needed and amended when it changes.

use alloc::{rc::Rc, string::String, vec::Vec};
use core::mem;

use super::{Error, Study, rank::Ranked};
use crate::{
    corpus::{Corpus, Morphemes},
    job::Job,
    text::Interner,
    tokenize::{Lexicon, Reading, Rule, Tokenizer, TokenizerKind, WordFilter, discovery::Matcher},
};

/// Such as a model's and the published pipeline's.
const OTHER_READINGS_KEPT: usize = 2;
/// Looking for more words than this takes about as long as tagging all of the text.
const MOST_WORDS_TO_AMEND: usize = 64;

/// Each part is made from the one before.
#[derive(Clone, Default)]
pub(super) struct Tokens {
    pub reading: Reading,
    cutter: Option<Rc<Cutter>>,
    /// With the cutter that made them, which may be an earlier one.
    morphemes: Option<(Rc<Cutter>, Rc<Morphemes>)>,
    corpus: Option<Rc<Corpus>>,
    pub news: Option<Rc<Ranked>>,
}

/// A tokenizer and what it was made from.
struct Cutter {
    tokenizer: Rc<Tokenizer>,
    kind: TokenizerKind,
    lexicon: Lexicon,
}

impl Tokens {
    pub fn set_reading(&mut self, reading: Reading) {
        if !reading.cuts_like(&self.reading) {
            self.cutter = None;
        }
        if reading != self.reading {
            (self.reading, self.corpus, self.news) = (reading, None, None);
        }
    }

    pub fn forget(&mut self) {
        *self = Self { reading: mem::take(&mut self.reading), ..Self::default() };
    }

    pub fn is_tagged(&self) -> bool {
        self.morphemes.is_some()
    }
}

impl Cutter {
    /// The few words that only one of the two keeps whole, if that is all that they differ in.
    fn differences<'a>(&'a self, other: &'a Self) -> Option<Vec<String>> {
        let rule =
            |cutter: &'a Self| (cutter.kind, &cutter.lexicon.left_parts, &cutter.lexicon.han_kana);
        let lists = |Self { tokenizer, lexicon, .. }: &'a Self| {
            [tokenizer.whole_words(), &lexicon.firm_words[..], &lexicon.other_words[..]]
        };
        let mut words = Vec::new();
        for (own, other) in lists(self).into_iter().zip(lists(other)).filter(|(a, b)| a != b) {
            for (list, other) in [(own, other), (other, own)] {
                let other: Interner = other.iter().collect();
                words.extend(list.iter().filter(|word| other.id(word).is_none()).cloned());
            }
        }
        (rule(self) == rule(other) && words.len() <= MOST_WORDS_TO_AMEND).then_some(words)
    }
}

impl Study {
    /// Does some work under another reading, and keeps the tokens of both.
    pub(super) async fn while_reading<T>(
        &mut self,
        reading: Reading,
        work: impl AsyncFnOnce(&mut Self) -> T,
    ) -> T {
        let own = self.turn_to(reading);
        let outcome = work(self).await;
        if let Some(own) = own {
            self.other_tokens.insert(0, mem::replace(&mut self.tokens, own));
            self.other_tokens.truncate(OTHER_READINGS_KEPT);
        }
        outcome
    }

    pub(super) async fn corpus_as(
        &mut self,
        reading: Reading,
        job: Job<'_>,
    ) -> Result<Rc<Corpus>, Error> {
        self.while_reading(reading, async |study| study.corpus(job).await).await
    }

    /// Gives back the study's own tokens, if others have taken their place.
    fn turn_to(&mut self, reading: Reading) -> Option<Tokens> {
        if reading == self.tokens.reading {
            return None;
        }
        let is_akin = |other: &Tokens| {
            (other.reading.tokenizer, &other.reading.lexicon)
                == (reading.tokenizer, &reading.lexicon)
        };
        let mut tokens = match self.other_tokens.iter().position(is_akin) {
            Some(place) => self.other_tokens.remove(place),
            None => self.tokens.clone(),
        };
        tokens.set_reading(reading);
        Some(mem::replace(&mut self.tokens, tokens))
    }

    async fn cutter(&mut self, job: Job<'_>) -> Result<Rc<Cutter>, Error> {
        if let Some(cutter) = &self.tokens.cutter {
            return Ok(cutter.clone());
        }
        let (lexicon, kind) = (self.lexicon(job).await?, self.reading().tokenizer);
        let rule = match kind {
            _ if self.source()?.holds_ready_tokens() => Rule::Commas,
            TokenizerKind::Tagger => Rule::Tagger(self.tagger()?.clone(), Matcher::new(&lexicon)),
            TokenizerKind::Particles => Rule::Particles,
            TokenizerKind::Cohesion => Rule::Cohesion(lexicon.left_parts.iter().collect()),
            TokenizerKind::Prefix => Rule::Prefix,
            TokenizerKind::Spaces => Rule::Spaces,
        };
        let dictionary = &self.reading().dictionary;
        let tokenizer = Tokenizer::new(rule, dictionary.whole.iter().map(String::as_str))
            .with_han_kana(&lexicon.han_kana)
            .sparing(dictionary.synonym_words());
        let cutter = Cutter { tokenizer: Rc::new(tokenizer), kind, lexicon };
        Ok(self.tokens.cutter.insert(Rc::new(cutter)).clone())
    }

    pub(super) async fn tokenizer(&mut self, job: Job<'_>) -> Result<Rc<Tokenizer>, Error> {
        Ok(self.cutter(job).await?.tokenizer.clone())
    }

    pub(super) async fn filter(&mut self, job: Job<'_>) -> Result<WordFilter, Error> {
        let tokenizer = self.tokenizer(job).await?;
        let mut reading = self.reading().clone();
        // 中 and 日 stand for countries only in Korean.
        reading.dictionary.hanja &= !tokenizer.reads_mostly_han_kana();
        Ok(WordFilter::new(&reading, tokenizer.takes_tokens_as_given()))
    }

    pub(super) async fn morphemes(&mut self, job: Job<'_>) -> Result<Rc<Morphemes>, Error> {
        let (cutter, source) = (self.cutter(job).await?, self.shared_source()?);
        if let Some((earlier, morphemes)) = &mut self.tokens.morphemes
            && let Some(words) = cutter.differences(earlier)
        {
            if !words.is_empty() {
                Rc::make_mut(morphemes)
                    .amend::<Error>(&*source, &cutter.tokenizer, &words, job)
                    .await?;
            }
            *earlier = cutter;
            return Ok(morphemes.clone());
        }
        self.tokens.morphemes = None;
        let mut morphemes = Morphemes::default();
        morphemes.read::<Error>(&*source, &cutter.tokenizer, job).await?;
        let morphemes = Rc::new(morphemes);
        self.tokens.morphemes = (!self.frugal).then(|| (cutter, morphemes.clone()));
        Ok(morphemes)
    }

    pub(super) async fn corpus(&mut self, job: Job<'_>) -> Result<Rc<Corpus>, Error> {
        if let Some(corpus) = &self.tokens.corpus {
            return Ok(corpus.clone());
        }
        let morphemes = Rc::unwrap_or_clone(self.morphemes(job).await?);
        let corpus = Corpus::new(morphemes, &self.filter(job).await?);
        Ok(self.tokens.corpus.insert(Rc::new(corpus)).clone())
    }
}
