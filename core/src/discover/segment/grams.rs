//! Every character, and every longer string that repeats, with what stands on each side of it.
//!
//! The places of each string are sorted by the character that follows, which gives the strings one
//! longer. A neighbour seen once adds only to the count, as does a run's edge, so neither is stored.

use alloc::{string::String, vec, vec::Vec};
use core::ops::Range;

use super::runs::{EDGE, Runs};
use crate::job::{Cancelled, Job, Stage};

pub const NONE: u32 = u32::MAX;
/// The characters in one slice of a job.
pub const SLICE: usize = 1 << 18;
pub const SIDES: [usize; 2] = [LEFT, RIGHT];
pub const LEFT: usize = 0;
pub const RIGHT: usize = 1;

pub struct Gram {
    pub count: u32,
    /// Where it first occurs.
    pub place: u32,
    /// For each side, the gram that lacks its character on that side.
    pub shorter: [u32; 2],
    pub entropy: [f32; 2],
    pub variety: [u32; 2],
}

pub struct Grams {
    pub text: Vec<char>,
    pub all: Vec<Gram>,
    /// The grams of each length from 1.
    levels: Vec<Range<usize>>,
    /// For each length from 1, the gram that starts at each place.
    pub at: Vec<Vec<u32>>,
}

impl Grams {
    pub async fn count(runs: Runs, longest: usize, job: Job<'_>) -> Result<Self, Cancelled> {
        let mut text = runs.characters;
        text.push(EDGE);
        let mut sorter = Sorter::new(&text);
        let mut places: Vec<u32> = (0..text.len() as u32).collect();
        let mut grams = Self { text, all: Vec::new(), levels: Vec::new(), at: Vec::new() };
        for length in 1..=longest + 1 {
            let first = grams.all.len();
            let groups: Vec<usize> = match grams.levels.last() {
                Some(level) => {
                    grams.all[level.clone()].iter().map(|gram| gram.count as usize).collect()
                }
                None => vec![places.len()],
            };
            let (mut done, mut next_step) = (0, 0);
            for size in groups {
                if done >= next_step {
                    job.step(Stage::Discovering, 0, 0).await?;
                    next_step = done + SLICE;
                }
                sorter.refine(&places[done..done + size], length, &mut grams);
                done += size;
            }
            places = core::mem::take(&mut sorter.sorted);
            if length <= longest {
                grams.index(first, &places);
            } else {
                // The longest strings were needed only as neighbours.
                grams.all.truncate(first);
            }
        }
        Ok(grams)
    }

    /// The indexes of the grams of each length, with that length.
    pub fn levels(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        (1..).zip(self.levels.iter().cloned())
    }

    pub fn spell<'a>(&self, gram: usize, length: usize, buffer: &'a mut String) -> &'a str {
        buffer.clear();
        buffer.extend(&self.text[self.all[gram].place as usize..][..length]);
        buffer
    }

    /// Each gram's value in standard deviations from the mean of the grams of its length.
    pub fn standardised(&self, value: impl Fn(&Gram) -> f32) -> Vec<f32> {
        let mut values: Vec<f32> = self.all.iter().map(value).collect();
        for (_, level) in self.levels() {
            let level = &mut values[level];
            let mean_of = |term: &dyn Fn(f64) -> f64| {
                level.iter().map(|&value| term(value.into())).sum::<f64>() / level.len() as f64
            };
            let mean = mean_of(&|value| value);
            let deviation = libm::sqrt(mean_of(&|value| (value - mean) * (value - mean))).max(1e-3);
            level.iter_mut().for_each(|value| *value = (*value - mean as f32) / deviation as f32);
        }
        values
    }

    fn add(&mut self, place: u32, length: usize, count: u32) {
        let logarithm = libm::logf(count as f32);
        let shorter = match length {
            1 => [NONE; 2],
            _ => [1, 0].map(|skipped| self.at[length - 2][place as usize + skipped]),
        };
        // H = ln N − Σ c ln c / N, and each repeat of a neighbour is one fewer distinct neighbour.
        for side in SIDES {
            if let Some(gram) = self.all.get_mut(shorter[side] as usize) {
                gram.entropy[side] -= count as f32 * logarithm / gram.count as f32;
                gram.variety[side] -= count - 1;
            }
        }
        self.all.push(Gram { count, place, shorter, entropy: [logarithm; 2], variety: [count; 2] });
    }

    /// Ends a level, whose grams' places lie one gram after another.
    fn index(&mut self, first: usize, places: &[u32]) {
        let (mut at, mut places) = (vec![NONE; self.text.len()], places.iter());
        for (gram, id) in self.all[first..].iter().zip(first as u32..) {
            places.by_ref().take(gram.count as usize).for_each(|&place| at[place as usize] = id);
        }
        self.at.push(at);
        self.levels.push(first..self.all.len());
    }
}

/// A counting sort by character.
struct Sorter {
    /// By character: its count, then where its next place goes. Zero between uses.
    slots: Vec<u32>,
    following: Vec<char>,
    /// Each distinct following character, with the first place that it follows.
    seen: Vec<(char, u32)>,
    sorted: Vec<u32>,
}

impl Sorter {
    fn new(text: &[char]) -> Self {
        let slots = vec![0; text.iter().max().map_or(0, |&last| last as usize + 1)];
        Self { slots, following: Vec::new(), seen: Vec::new(), sorted: Vec::new() }
    }

    /// Adds the grams of this length that start at the places of one shorter gram.
    fn refine(&mut self, places: &[u32], length: usize, grams: &mut Grams) {
        let Self { slots, following, seen, sorted } = self;
        following.clear();
        following.extend(places.iter().map(|&place| grams.text[place as usize + length - 1]));
        for (&c, &place) in following.iter().zip(places) {
            if slots[c as usize] == 0 {
                seen.push((c, place));
            }
            slots[c as usize] += 1;
        }
        for &(c, place) in seen.iter() {
            let count = core::mem::replace(&mut slots[c as usize], NONE);
            if c != EDGE && (count > 1 || length == 1) {
                slots[c as usize] = sorted.len() as u32;
                sorted.resize(sorted.len() + count as usize, 0);
                grams.add(place, length, count);
            }
        }
        for (&c, &place) in following.iter().zip(places) {
            if let Some(slot) = sorted.get_mut(slots[c as usize] as usize) {
                *slot = place;
                slots[c as usize] += 1;
            }
        }
        seen.drain(..).for_each(|(c, _)| slots[c as usize] = 0);
    }
}
