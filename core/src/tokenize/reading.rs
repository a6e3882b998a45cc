//! The settings that decide which words a text holds.

use alloc::{string::String, vec::Vec};

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray, VariantNames};

use super::{Dictionary, HanKanaWords, Tag};
use crate::container::{Manifest, ModelError};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[derive(EnumString, IntoStaticStr, VariantArray, VariantNames)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum TokenizerKind {
    #[default]
    Tagger,
    Particles,
    Cohesion,
    Prefix,
    Spaces,
}

/// How text is read. A model stores it, so that it reads new text as it read its own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reading {
    pub tokenizer: TokenizerKind,
    /// Whether the tagger keeps whole the words that are discovered in the text.
    pub discover: bool,
    pub dictionary: Dictionary,
    /// The parts of speech that analyses count.
    pub tags: Vec<Tag>,
    /// The fewest characters in a counted word.
    pub min_length: usize,
    /// A model's, which takes the place of learning from the text.
    pub lexicon: Option<Lexicon>,
    /// The name of the column of ready tokens that was read in place of the text.
    pub token_column: Option<String>,
}

/// What a tokenizer learnt from a corpus, in lower case.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lexicon {
    /// Where the cohesion tokenizer cuts.
    pub left_parts: Vec<String>,
    /// The discovered words that are [firm](super::discovery::Discovered::is_firm), and the rest.
    pub firm_words: Vec<String>,
    pub other_words: Vec<String>,
    pub han_kana: HanKanaWords,
}

impl Default for Reading {
    fn default() -> Self {
        Self {
            tokenizer: TokenizerKind::default(),
            discover: true,
            dictionary: Dictionary::default(),
            tags: [Tag::Nng, Tag::Nnp, Tag::Sl, Tag::Sh].into(),
            min_length: 1,
            lexicon: None,
            token_column: None,
        }
    }
}

impl Reading {
    /// How a model's text was read; `None` for vectors that came from word2vec.
    pub fn of(manifest: &Manifest) -> Option<Self> {
        Self::deserialize(&manifest.reading).ok()
    }

    /// A model that can't tell how its text was read would read new text in another way unnoticed.
    pub fn check(manifest: &Manifest) -> Result<(), ModelError> {
        ModelError::require(manifest.reading.is_null() || Self::of(manifest).is_some(), "reading")
    }

    /// As the published pipeline of topics and related keywords reads: nouns of two or more
    /// syllables. Tokens that are taken as given stay unfiltered.
    #[must_use]
    pub fn with_published_nouns(self) -> Self {
        match self.tokenizer {
            TokenizerKind::Spaces => self,
            _ => Self { tags: [Tag::Nng, Tag::Nnp].into(), min_length: 2, ..self },
        }
    }

    /// Whether both give the same tokens, and differ at most in which of them count.
    pub fn cuts_like(&self, other: &Self) -> bool {
        self.tokenizer == other.tokenizer
            && self.discover == other.discover
            && self.lexicon == other.lexicon
            && self.dictionary.cuts_like(&other.dictionary)
    }
}
