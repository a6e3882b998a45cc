//! The table of weights.
//!
//! It holds no keys. A feature's hash is the offset of a row of one weight for each label, and rows
//! overlap freely: a feature moves only the few labels that it was ever confused about, and training
//! works round the collisions. So nothing is compared in tagging.

use alloc::{boxed::Box, vec::Vec};

use super::{
    label::{LABEL_BITS, LABELS, Label, Scores},
    packing::{self, Packed},
    units::REACH,
};
use crate::container::{Container, ModelError};

/// The table opens with a row for each label before, within an eojeol and then across a space.
const TRANSITIONS: usize = 2 * LABELS * LABELS;
/// An n-gram's rows for the syllables near it lie side by side.
const LONGEST_READ: usize = 2 * REACH * LABELS;
/// The weight of a label after one that it can't follow.
pub const OUT_OF_ORDER: i16 = -600;

#[derive(Debug)]
pub struct Weights {
    values: Vec<i8>,
    /// The transitions, each with the label before it in its low bits.
    steps: Box<[Scores; 2 * LABELS]>,
}

impl Weights {
    pub const FEWEST: usize = 4 * TRANSITIONS;

    pub fn new(values: Vec<i8>) -> Self {
        let mut weights = Self { values, steps: Box::new([Scores::ZERO; 2 * LABELS]) };
        (0..TRANSITIONS).for_each(|index| weights.set(index, weights.values[index]));
        weights
    }

    /// Rounds the features' weights so that most pack into four bits.
    pub fn rounding(exact: impl Iterator<Item = f32>) -> Self {
        let round = |(index, weight)| {
            if index < TRANSITIONS { libm::roundf(weight) as i8 } else { packing::round(weight) }
        };
        Self::new(exact.enumerate().map(round).collect())
    }

    pub fn read(container: &Container) -> Result<Self, ModelError> {
        let values = packing::unpack(container, Self::FEWEST..=u32::MAX as usize)?;
        Ok(Self::new(values))
    }

    pub fn pack(&self) -> Packed {
        Packed::new(&self.values)
    }

    #[inline]
    pub fn values(&self) -> &[i8] {
        &self.values
    }

    #[inline]
    pub fn set(&mut self, index: usize, weight: i8) {
        self.values[index] = weight;
        if let Some(step) = self.steps.get_mut(index / LABELS) {
            let (before, label) = (Label::from_bits(index / LABELS), Label::from_bits(index));
            // One transition has to hold its own against many features.
            let weight =
                if label.may_follow(before) { 2 * i16::from(weight) } else { OUT_OF_ORDER };
            step.0[label.index()] = weight << LABEL_BITS | before.index() as i16;
        }
    }

    /// Where the rows of the feature with this hash start.
    #[inline(always)]
    pub fn offset(&self, hash: u32) -> u32 {
        let room = (self.values.len() - TRANSITIONS - LONGEST_READ) as u64;
        ((u64::from(hash) * room) >> 32) as u32 + TRANSITIONS as u32
    }

    #[inline(always)]
    pub fn row(&self, offset: usize) -> &[i8] {
        &self.values[offset..offset + LABELS]
    }

    /// By the label before.
    #[inline(always)]
    pub fn steps(&self, across_space: bool) -> &[Scores; LABELS] {
        &self.steps.as_chunks().0[usize::from(across_space)]
    }
}

/// The index of the weight for one label after another.
pub fn transition(before: Label, label: Label, across_space: bool) -> usize {
    (usize::from(across_space) * LABELS + before.index()) * LABELS + label.index()
}
