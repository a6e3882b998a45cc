use alloc::vec::Vec;

use fearless_simd::{Level, dispatch};

use super::{
    decode,
    features::Features,
    label::{Label, Scores},
    units::Units,
    weights::Weights,
};

/// The buffers that labelling a piece of text goes through, in tagging and in training.
#[derive(Debug)]
pub struct Lattice {
    level: Level,
    pub units: Units,
    pub features: Features,
    pub scores: Vec<Scores>,
    pub labels: Vec<Label>,
}

impl Lattice {
    pub fn new(level: Level) -> Self {
        Self {
            level,
            units: Units::default(),
            features: Features::default(),
            scores: Vec::new(),
            labels: Vec::new(),
        }
    }

    /// From `units` to `scores`.
    pub fn score(&mut self, weights: &Weights) {
        let Self { level, units, features, scores, .. } = self;
        features.find(units, weights);
        dispatch!(*level, simd => decode::score(simd, &units.list, features, weights, scores));
    }

    /// From `scores` to `labels`.
    pub fn choose(&mut self, weights: &Weights, beam: i16) {
        let Self { level, units, scores, labels, .. } = self;
        dispatch!(*level, simd => decode::best_path(simd, &units.list, weights, beam, scores, labels));
    }
}
