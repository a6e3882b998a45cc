//! Words with scores, and the best way through a run by them.

use alloc::{string::String, vec::Vec};
use core::ops::Range;

use serde::{Deserialize, Serialize};

use super::grams::Grams;
use crate::text::Interner;

/// Sums of integers are the same on every machine.
pub type Score = i32;

pub fn score(value: f32) -> Score {
    libm::roundf(value * 256.0) as Score
}

/// What was learnt, in the form that a model stores.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct WordList {
    /// With a space after each.
    words: String,
    scores: Vec<Score>,
    unknown_character: Score,
}

impl WordList {
    /// Leaves out the words that could never beat their own characters.
    pub(super) fn new(grams: &Grams, scores: &[Score], unknown_character: Score) -> Self {
        let (mut list, mut buffer) = (Self { unknown_character, ..Self::default() }, String::new());
        for (length, level) in grams.levels() {
            for gram in level {
                let characters = &grams.at[0][grams.all[gram].place as usize..][..length];
                if length == 1
                    || scores[gram] > characters.iter().map(|&each| scores[each as usize]).sum()
                {
                    list.words.extend([grams.spell(gram, length, &mut buffer), " "]);
                    list.scores.push(scores[gram]);
                }
            }
        }
        list
    }

    pub fn is_empty(&self) -> bool {
        self.scores.is_empty()
    }
}

#[derive(Debug, Default)]
pub struct ScoredWords {
    words: Interner,
    scores: Vec<Score>,
    unknown_character: Score,
    longest: usize,
}

impl ScoredWords {
    pub fn new(list: &WordList) -> Self {
        let mut scored =
            Self { unknown_character: list.unknown_character, longest: 1, ..Self::default() };
        for (word, &score) in list.words.split(' ').zip(&list.scores) {
            if scored.words.intern(word) as usize == scored.scores.len() {
                scored.scores.push(score);
            }
            scored.longest = scored.longest.max(word.chars().count()).min(u8::MAX.into());
        }
        scored
    }

    pub(super) fn cut<'t>(
        &self,
        length: usize,
        characters: impl Fn(Range<usize>) -> &'t str,
        path: &mut Path,
        emit: impl FnMut(Range<usize>),
    ) {
        let score = |word: Range<usize>| {
            let unknown = (word.len() == 1).then_some(self.unknown_character);
            self.words.id(characters(word)).map(|id| self.scores[id as usize]).or(unknown)
        };
        path.best(length, self.longest, score).for_each(emit);
    }
}

/// Viterbi's algorithm, run from the end so that the words come out in order.
#[derive(Default)]
pub struct Path {
    /// The best sum from each place to the end.
    sums: Vec<i64>,
    /// The length of the first word on that way.
    lengths: Vec<u8>,
}

impl Path {
    /// The words with the highest sum. Every single character must have a score.
    #[inline]
    pub fn best(
        &mut self,
        length: usize,
        longest: usize,
        score: impl Fn(Range<usize>) -> Option<Score>,
    ) -> impl Iterator<Item = Range<usize>> {
        self.sums.resize(length + 1, 0);
        self.sums[length] = 0;
        self.lengths.resize(length, 1);
        for start in (0..length).rev() {
            let mut best = (i64::MIN, 1);
            for end in start + 1..length.min(start + longest) + 1 {
                if let Some(score) = score(start..end) {
                    best = best.max((self.sums[end] + i64::from(score), (end - start) as u8));
                }
            }
            (self.sums[start], self.lengths[start]) = best;
        }
        let mut start = 0;
        core::iter::from_fn(move || {
            let word = start..start + usize::from(*self.lengths.get(start)?);
            start = word.end;
            Some(word)
        })
    }
}
