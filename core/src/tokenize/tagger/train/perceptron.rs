//! The averaged structured perceptron (Collins 2002), with a margin.

use alloc::{vec, vec::Vec};
use core::mem;

use super::{
    super::{
        decode::WIDEST_BEAM,
        label::Label,
        lattice::Lattice,
        weights::{Weights, transition},
    },
    text::label_units,
};
use crate::math::simd;

/// By how much the right label has to win at each syllable.
const MARGIN: i16 = 150;
/// Common and proper nouns are labelled least consistently, and confusing them costs least.
const MARGIN_BETWEEN_NOUNS: i16 = 30;
/// A noun that is wrongly cut gives two wrong words, so in doubt it is left in one piece.
const LEAN_TO_LONG_NOUNS: i8 = 20;

pub struct Perceptron {
    average: Average,
    lattice: Lattice,
    right: Vec<Label>,
    syllables: u64,
    errors: u64,
}

/// Weights that know their mean over time.
struct Average {
    now: Weights,
    /// Each change to a weight, times the time at which it was made.
    dated_changes: Vec<i64>,
    time: i64,
}

impl Perceptron {
    pub fn new(size: usize) -> Self {
        let size = size.max(Weights::FEWEST);
        let now = Weights::new(vec![0; size]);
        let average = Average { dated_changes: vec![0; size], now, time: 1 };
        Self {
            average,
            lattice: Lattice::new(simd::level()),
            right: Vec::new(),
            syllables: 0,
            errors: 0,
        }
    }

    /// `labels` holds one for each Hangul syllable.
    pub fn learn(&mut self, text: &str, mut labels: &[Label]) {
        self.syllables += labels.len() as u64;
        let mut position = 0;
        while position < text.len() {
            position = self.lattice.units.read(text, position, &mut &[][..]);
            label_units(&self.lattice.units, &mut labels, &mut self.right);
            self.lattice.score(&self.average.now);
            for (scores, right) in self.lattice.scores.iter_mut().zip(&self.right) {
                scores.0[right.index()] -= MARGIN;
                if let Some(twin) = right.other_noun() {
                    scores.0[twin.index()] -= MARGIN - MARGIN_BETWEEN_NOUNS;
                }
            }
            self.lattice.choose(&self.average.now, WIDEST_BEAM);
            self.correct();
        }
        self.average.time += 1;
    }

    fn correct(&mut self) {
        let Self { average, lattice, errors, .. } = self;
        let mut before = (Label::FOREIGN, Label::FOREIGN);
        for ((unit, &right), &chosen) in
            lattice.units.list.iter().zip(&self.right).zip(&lattice.labels)
        {
            if right != chosen {
                *errors += 1;
                lattice.features.rows(unit.place, |row| {
                    average.change(row + right.index(), 1);
                    average.change(row + chosen.index(), -1);
                });
            }
            if right != chosen || before.0 != before.1 {
                average.change(transition(before.0, right, unit.starts_eojeol), 1);
                average.change(transition(before.1, chosen, unit.starts_eojeol), -1);
            }
            before = (right, chosen);
        }
    }

    /// Since the last call.
    pub fn take_error_rate(&mut self) -> f32 {
        mem::take(&mut self.errors) as f32 / mem::take(&mut self.syllables).max(1) as f32
    }

    /// Leaves all weights so far out of the average.
    pub fn restart_average(&mut self) {
        self.average.dated_changes.fill(0);
        self.average.time = 1;
    }

    pub fn into_average(self) -> Weights {
        let Average { now, dated_changes, time } = self.average;
        let mean =
            |(&weight, dated): (&i8, i64)| (f64::from(weight) - dated as f64 / time as f64) as f32;
        let mut weights = Weights::rounding(now.values().iter().zip(dated_changes).map(mean));
        for first in [Label::NOUN, Label::NAME] {
            for before in [first, first.inside()] {
                let index = transition(before, first.inside(), false);
                weights.set(index, weights.values()[index].saturating_add(LEAN_TO_LONG_NOUNS));
            }
        }
        weights
    }
}

impl Average {
    #[inline]
    fn change(&mut self, index: usize, step: i8) {
        if let Some(changed) = self.now.values()[index].checked_add(step) {
            self.now.set(index, changed);
            self.dated_changes[index] += i64::from(step) * self.time;
        }
    }
}
