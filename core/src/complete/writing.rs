//! What the user has written, as a model of what they will write.

use alloc::vec::Vec;

use super::{
    Autocomplete,
    tokens::{LINE_BREAK, is_too_long, is_word, tokens},
};
use crate::text::Interner;

/// A word this many tokens back counts half as much as the last.
const HALF_WEIGHT_DISTANCE: f32 = 500.0;
/// For words that followed the last zero, one and two tokens: the most probability that they take
/// from the model, and the weight of evidence at which they take half of that.
const TRUST: [(f32, f32); 3] = [(0.15, 40.0), (0.3, 1.5), (0.6, 0.7)];
/// However long ago a word was written, it keeps this much weight.
const LEAST_WEIGHT: f32 = 0.2;

/// Tokens as ids: the model's own, and after those the ids of tokens that only the user knows.
#[derive(Clone, Debug, Default)]
pub struct Writing {
    pub own: Interner,
    /// Each with whether it may be suggested.
    tokens: Vec<(u32, bool)>,
}

impl Writing {
    /// Adds a normalised text on a new line.
    pub fn add_text(&mut self, model: &Autocomplete, text: &str) {
        let text = text.trim_start();
        self.add(model, LINE_BREAK);
        tokens(text).for_each(|token| self.add(model, &text[token]));
    }

    pub fn add(&mut self, model: &Autocomplete, token: &str) {
        let id = self
            .id(model, token)
            .unwrap_or_else(|| model.vocabulary.len() as u32 + self.own.intern(token));
        self.tokens.push((id, is_word(token) && !is_too_long(token)));
    }

    pub fn id(&self, model: &Autocomplete, token: &str) -> Option<u32> {
        let own = || Some(model.vocabulary.len() as u32 + self.own.id(token)?);
        model.vocabulary.id(token).or_else(own)
    }

    pub fn token<'a>(&'a self, model: &'a Autocomplete, id: u32) -> &'a str {
        match id.checked_sub(model.vocabulary.len() as u32) {
            Some(own) => &self.own[own],
            None => &model.vocabulary.tokens()[id as usize],
        }
    }

    pub fn len(&self) -> usize {
        self.tokens.len()
    }

    /// Goes back to the first `length` tokens.
    pub fn truncate(&mut self, length: usize) {
        self.tokens.truncate(length);
    }

    /// The ids of at most `count` tokens, in their order.
    pub fn last(&self, count: usize) -> impl Iterator<Item = u32> {
        self.tokens[self.len().saturating_sub(count)..].iter().map(|&(id, _)| id)
    }

    /// The last two tokens. Where there are fewer, an id that no token has.
    pub fn last_two(&self) -> [u32; 2] {
        [2, 1].map(|back| self.before(self.len(), back))
    }

    fn before(&self, position: usize, back: usize) -> u32 {
        position.checked_sub(back).map_or(u32::MAX, |earlier| self.tokens[earlier].0)
    }

    /// Each word that was written, with its weight and how many of the last two tokens stood before
    /// it then too.
    pub fn words(&self) -> impl Iterator<Item = (u32, f32, usize)> {
        let [first, second] = self.last_two();
        let words = self.tokens.iter().enumerate().filter(|(_, (_, is_word))| *is_word);
        words.map(move |(position, &(word, _))| {
            let distance = (self.len() - position) as f32;
            let weight =
                (HALF_WEIGHT_DISTANCE / (HALF_WEIGHT_DISTANCE + distance)).max(LEAST_WEIGHT);
            let matched = match self.before(position, 1) == second {
                true => 1 + usize::from(self.before(position, 2) == first),
                false => 0,
            };
            (word, weight, matched)
        })
    }

    /// Hands out part of a probability of 1 among the words that were written, and returns the rest.
    pub fn hand_out(&self, probabilities: &mut [f32]) -> f32 {
        let mut evidence = [0.0; 3];
        for (_, weight, matched) in self.words() {
            evidence[..=matched].iter_mut().for_each(|sum| *sum += weight);
        }
        let (mut rest, mut rates) = (1.0, [0.0; 3]);
        for (matched, (most, half)) in TRUST.into_iter().enumerate().rev() {
            let rate = rest * most / (evidence[matched] + half);
            rest -= rate * evidence[matched];
            rates[matched..].iter_mut().for_each(|sum| *sum += rate);
        }
        for (word, weight, matched) in self.words() {
            probabilities[word as usize] += weight * rates[matched];
        }
        rest
    }
}
