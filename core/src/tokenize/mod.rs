//! Normalised text to tokens.

mod dictionary;
pub mod discovery;
mod filter;
mod han_kana;
mod particles;
mod pieces;
mod reading;
mod tag;
pub mod tagger;
mod tail;
mod tokenizer;
pub(crate) mod web;
mod whole;

use core::ops::Range;

pub use dictionary::{Dictionary, DictionaryError, HEADLINE_HANJA, Synonyms, escaped};
pub use filter::WordFilter;
pub use han_kana::HanKanaWords;
pub use particles::{ParticleClass, published_particle};
pub use reading::{Lexicon, Reading, TokenizerKind};
pub use tag::Tag;
pub use tagger::Tagger;
pub use tokenizer::{Rule, Session, Tokenizer};

/// A word or morpheme.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    /// Usually the text of `span`; for a contracted morpheme, its dictionary form (흘렸: 흘리, 었).
    pub form: &'a str,
    pub tag: Tag,
    /// Bytes of the text that was tokenized. Morphemes that share a syllable overlap.
    pub span: Range<usize>,
}
