//! Interpolated trigram probabilities:
//!
//! P(w | a b) = share(a b w) + rest(a b) × (share(b w) + rest(b) × P(w)),
//!
//! where a context's rest is whatever its shares leave of 1.

use alloc::vec::Vec;
use core::ops::Range;

use super::packing::Share;

/// Rounded shares may add up to a little more than 1.
const LEAST_REST: f32 = 0.01;

#[derive(Clone, Debug, PartialEq)]
pub struct Ngrams {
    pub unigrams: Vec<Share>,
    /// Its contexts are tokens.
    pub bigrams: Followers,
    /// Its contexts are the entries of `bigrams`.
    pub trigrams: Followers,
}

/// For each context, the tokens that follow it, in rising order. A mark has no share, and is here
/// only as part of a longer context.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Followers {
    ends: Vec<u32>,
    tokens: Vec<u32>,
    pub shares: Vec<Share>,
}

impl Followers {
    pub fn push(&mut self, token: u32, share: Share) {
        self.tokens.push(token);
        self.shares.push(share);
    }

    pub fn end_context(&mut self) {
        self.ends.push(self.tokens.len() as u32);
    }

    pub fn len(&self) -> usize {
        self.tokens.len()
    }

    /// How many followers each context has, and each follower's distance from the one before:
    /// small numbers, which pack well.
    pub fn to_gaps(&self) -> (Vec<u32>, Vec<u32>) {
        let mut gaps = self.tokens.clone();
        let lengths = (0..self.ends.len()).map(|context| {
            let entries = self.entries(context);
            entries.clone().skip(1).for_each(|entry| gaps[entry] -= self.tokens[entry - 1]);
            entries.len() as u32
        });
        (lengths.collect(), gaps)
    }

    /// `None` unless the lists fit each other, and every follower is below `tokens`.
    pub fn from_gaps(
        lengths: &[u32],
        gaps: &[u32],
        shares: Vec<Share>,
        tokens: usize,
    ) -> Option<Self> {
        let (mut followers, mut rest) = (Self { shares, ..Self::default() }, gaps);
        for &length in lengths {
            let mut token = 0_u32;
            for &gap in rest.split_off(..length as usize)? {
                token = token.checked_add(gap).filter(|&token| (token as usize) < tokens)?;
                followers.tokens.push(token);
            }
            followers.end_context();
        }
        (rest.is_empty() && followers.shares.len() == gaps.len()).then_some(followers)
    }

    /// Empty for a context that isn't here.
    fn entries(&self, context: usize) -> Range<usize> {
        let Some(&end) = self.ends.get(context) else { return 0..0 };
        context.checked_sub(1).map_or(0, |previous| self.ends[previous] as usize)..end as usize
    }

    fn entry(&self, context: usize, token: u32) -> Option<usize> {
        let entries = self.entries(context);
        Some(entries.start + self.tokens[entries].binary_search(&token).ok()?)
    }

    /// Hands out `weight` by the context's shares, and returns the rest.
    fn hand_out(&self, context: usize, weight: f32, probabilities: &mut [f32]) -> f32 {
        let mut rest = 1.0;
        for entry in self.entries(context) {
            let share = self.shares[entry].probability();
            probabilities[self.tokens[entry] as usize] += weight * share;
            rest -= share;
        }
        weight * rest.max(LEAST_REST)
    }
}

impl Ngrams {
    /// Hands out `weight` among the known followers of two tokens, and returns the part of it that
    /// is left for all words alike.
    pub fn hand_out(
        &self,
        [first, second]: [u32; 2],
        weight: f32,
        probabilities: &mut [f32],
    ) -> f32 {
        let rest = match self.bigrams.entry(first as usize, second) {
            Some(bigram) => self.trigrams.hand_out(bigram, weight, probabilities),
            None => weight,
        };
        self.bigrams.hand_out(second as usize, rest, probabilities)
    }
}
