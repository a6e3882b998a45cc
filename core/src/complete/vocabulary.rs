use alloc::{string::String, vec::Vec};
use core::ops::Range;

use super::{
    keys::keys,
    tokens::{is_too_long, is_word},
};
use crate::text::{Interner, Strings};

/// A model's words and marks, sorted by their keys, so that the words which some keys can lead to
/// stand together.
#[derive(Clone, Debug)]
pub struct Vocabulary(Interner);

impl Vocabulary {
    pub fn new<'a>(tokens: impl Iterator<Item = &'a str>) -> Self {
        let mut tokens = Vec::from_iter(tokens);
        tokens.sort_by_cached_key(|&token| (String::from_iter(keys(token)), token));
        Self(tokens.into_iter().collect())
    }

    /// `None` unless these are tokens, in order and each once.
    pub fn from_sorted(tokens: &Strings) -> Option<Self> {
        let is_token = |token: &str| {
            !is_too_long(token) && super::tokens::tokens(token).next() == Some(0..token.len())
        };
        let in_order = |(a, b): (&str, &str)| keys(a).cmp(keys(b)).then(a.cmp(b)).is_lt();
        let is_sound =
            tokens.iter().all(is_token) && tokens.iter().zip(tokens.iter().skip(1)).all(in_order);
        is_sound.then(|| Self(tokens.iter().collect()))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn id(&self, token: &str) -> Option<u32> {
        self.0.id(token)
    }

    pub fn tokens(&self) -> &Strings {
        self.0.strings()
    }

    pub fn words(&self) -> usize {
        self.tokens().iter().filter(|token| is_word(token)).count()
    }

    /// The tokens that begin with the keys `typed` and take more.
    pub fn continuing(&self, typed: &[char]) -> Range<usize> {
        let typed = || typed.iter().copied();
        let start = self.partition_point(|token| keys(token).le(typed()));
        start..self.partition_point(|token| keys(token).take(typed().len()).le(typed()))
    }

    fn partition_point(&self, is_before: impl Fn(&str) -> bool) -> usize {
        let (mut low, mut high) = (0, self.len());
        while low < high {
            let middle = low.midpoint(high);
            if is_before(&self.tokens()[middle]) { low = middle + 1 } else { high = middle }
        }
        low
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::complete::keys::continues;

    proptest! {
        #[test]
        fn the_range_holds_just_the_words_that_continue(
            words in prop::collection::btree_set("[고곺과프aA]{1,3}", 0..40),
            typed in "[ㄱ고곺a]{0,2}",
        ) {
            let vocabulary = Vocabulary::new(words.iter().map(String::as_str));
            let typed = Vec::from_iter(keys(&typed));
            let expected = (0..vocabulary.len()).filter(|&id| continues(&vocabulary.tokens()[id], &typed));
            prop_assert!(vocabulary.continuing(&typed).eq(expected));
            prop_assert!(Vocabulary::from_sorted(vocabulary.tokens()).is_some());
        }
    }
}
