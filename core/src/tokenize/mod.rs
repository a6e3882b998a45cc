//! Normalised text to tokens.

mod tag;

use core::ops::Range;

pub use tag::Tag;

/// A word or morpheme.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    /// Usually the text of `span`; for a contracted morpheme, its dictionary form (흘렸: 흘리, 었).
    pub form: &'a str,
    pub tag: Tag,
    /// Bytes of the text that was tokenized. Morphemes that share a syllable overlap.
    pub span: Range<usize>,
}
