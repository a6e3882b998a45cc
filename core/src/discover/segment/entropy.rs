//! Branching entropy (Jin and Tanaka-Ishii 2006), with their threshold rule in both directions.

use alloc::string::String;
use core::ops::Range;

use super::{
    Runs,
    grams::{Grams, LEFT, RIGHT, SIDES},
};
use crate::{
    job::{Cancelled, Job},
    text::Interner,
};

const LONGEST_CONTEXT: usize = 6;
/// In standard deviations, since entropies themselves grow with the corpus.
const THRESHOLD: f32 = 2.25;

/// For each side, the strings whose neighbour there is so uncertain that a word must end.
#[derive(Debug)]
pub struct Boundaries([Interner; 2]);

impl Boundaries {
    pub(super) async fn learn(runs: Runs, job: Job<'_>) -> Result<Self, Cancelled> {
        let grams = Grams::count(runs, LONGEST_CONTEXT, job).await?;
        Ok(Self(SIDES.map(|side| {
            let entropies = grams.standardised(|gram| gram.entropy[side]);
            let (mut contexts, mut buffer) = (Interner::default(), String::new());
            for (length, level) in grams.levels() {
                for gram in level.filter(|&gram| entropies[gram] > THRESHOLD) {
                    contexts.intern(grams.spell(gram, length, &mut buffer));
                }
            }
            contexts
        })))
    }

    pub(super) fn cut<'t>(
        &self,
        length: usize,
        characters: impl Fn(Range<usize>) -> &'t str,
        mut emit: impl FnMut(Range<usize>),
    ) {
        let is_open = |side: usize, context| self.0[side].id(characters(context)).is_some();
        let is_boundary = |&place: &usize| {
            (1..=LONGEST_CONTEXT).any(|size| {
                (size <= place && is_open(RIGHT, place - size..place))
                    || (place + size <= length && is_open(LEFT, place..place + size))
            })
        };
        let mut start = 0;
        for end in (1..length).filter(is_boundary).chain([length]) {
            emit(start..end);
            start = end;
        }
    }
}
