//! Words in text without spaces, from that text's own statistics.

mod entropy;
mod grams;
mod nvbe;
mod runs;
#[cfg(test)]
mod tests;
mod units;
mod variety;
mod words;

use alloc::vec::Vec;
use core::ops::Range;

pub use nvbe::learn as learn_words;
pub use runs::Runs;
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray, VariantNames};
pub use words::{ScoredWords, WordList};

use self::{entropy::Boundaries, words::Path};
use crate::job::{Cancelled, Job};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[derive(EnumString, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Method {
    #[default]
    Nvbe,
    Entropy,
    Variety,
}

#[derive(Debug)]
pub enum Segmenter {
    /// Takes the words with the highest sum of scores.
    Words(ScoredWords),
    /// Decides each place between two characters by itself.
    Boundaries(Boundaries),
}

/// One thread's buffers.
#[derive(Default)]
pub struct Scratch {
    /// Where each character of a run starts, and where the last ends.
    offsets: Vec<usize>,
    path: Path,
}

impl Segmenter {
    pub async fn learn(runs: Runs, method: Method, job: Job<'_>) -> Result<Self, Cancelled> {
        Ok(match method {
            Method::Nvbe => Self::Words(ScoredWords::new(&nvbe::learn(runs, job).await?)),
            Method::Variety => Self::Words(ScoredWords::new(&variety::learn(runs, job).await?)),
            Method::Entropy => Self::Boundaries(Boundaries::learn(runs, job).await?),
        })
    }

    /// Emits the words and other units of normalised text, which together are all but its spaces.
    pub fn split(&self, text: &str, scratch: &mut Scratch, mut emit: impl FnMut(Range<usize>)) {
        for (unit, is_run) in units::units(text) {
            if !is_run {
                emit(unit);
                continue;
            }
            let Scratch { offsets, path } = scratch;
            offsets.clear();
            offsets.extend(text[unit.clone()].char_indices().map(|(at, _)| unit.start + at));
            offsets.push(unit.end);
            let characters = |range: Range<usize>| &text[offsets[range.start]..offsets[range.end]];
            let word = |range: Range<usize>| emit(offsets[range.start]..offsets[range.end]);
            match self {
                Self::Words(words) => words.cut(offsets.len() - 1, characters, path, word),
                Self::Boundaries(boundaries) => boundaries.cut(offsets.len() - 1, characters, word),
            }
        }
    }
}
