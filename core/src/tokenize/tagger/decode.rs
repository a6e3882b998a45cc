//! The vector kernels: each unit's scores, and the best path through them.

use alloc::vec::Vec;

use fearless_simd::{i8x32, i16x32, prelude::*};

use super::{
    features::Features,
    label::{LABEL_BITS, LABELS, Label, Scores},
    units::{Choice, Unit},
    weights::{OUT_OF_ORDER, Weights},
};

/// With a wider beam, a path's score and label wouldn't fit in one lane.
pub const WIDEST_BEAM: i16 = (i16::MAX >> LABEL_BITS) + OUT_OF_ORDER;

/// By [`Choice`], scores that no sum of weights makes up for, on the labels that it rules out.
static BARS: [Scores; 7] = [
    barring_all_but(!bit(Label::FOREIGN)),
    barring_all_but(bit(Label::FOREIGN) - 1),
    barring_all_but(bit(Label::FOREIGN)),
    barring_all_but(bit(Label::NOUN) | bit(Label::NAME)),
    barring_all_but(bit(Label::IN_NOUN) | bit(Label::IN_NAME)),
    barring_all_but(bit(Label::NAME)),
    barring_all_but(bit(Label::IN_NAME)),
];

const fn bit(label: Label) -> u32 {
    1 << label.index()
}

const fn barring_all_but(allowed: u32) -> Scores {
    let mut scores = [0; LABELS];
    let mut label = 0;
    while label < LABELS {
        scores[label] = if allowed >> label & 1 == 1 { 0 } else { i16::MIN / 2 };
        label += 1;
    }
    Scores(scores)
}

#[inline(always)]
fn load_row<S: Simd>(simd: S, weights: &Weights, offset: usize) -> i16x32<S> {
    let (low, high) = i8x32::from_slice(simd, weights.row(offset)).widen();
    low.combine(high)
}

#[inline(always)]
pub fn score<S: Simd>(
    simd: S,
    units: &[Unit],
    features: &Features,
    weights: &Weights,
    scores: &mut Vec<Scores>,
) {
    scores.resize(units.len(), Scores::ZERO);
    for (unit, scores) in units.iter().zip(scores) {
        let mut sum = i16x32::from_slice(simd, &BARS[unit.choice as usize].0);
        if unit.choice != Choice::Foreign {
            features.rows(
                unit.place,
                #[inline(always)]
                |offset| sum += load_row(simd, weights, offset),
            );
        }
        sum.store_slice(&mut scores.0);
    }
}

/// Viterbi's search, among the paths within `beam` of the best. It uses up the scores.
///
/// A path's last label rides in the low bits of its score, so one maximum picks both.
#[inline(always)]
pub fn best_path<S: Simd>(
    simd: S,
    units: &[Unit],
    weights: &Weights,
    beam: i16,
    scores: &mut [Scores],
    labels: &mut Vec<Label>,
) {
    let mut paths = i16x32::from_slice(simd, &BARS[Choice::Foreign as usize].0);
    let mut best = 0;
    for (unit, scores) in units.iter().zip(&mut *scores) {
        let mut alive = paths.simd_ge(best - beam).to_bitmask();
        let totals = ((paths - best) << LABEL_BITS).to_array();
        let steps = weights.steps(unit.starts_eojeol);
        let mut arrivals = i16x32::splat(simd, i16::MIN);
        while alive != 0 {
            let before = Label::from_bits(alive.trailing_zeros() as usize);
            alive &= alive - 1;
            let step = i16x32::from_slice(simd, &steps[before.index()].0);
            arrivals = arrivals.max(step + totals[before.index()]);
        }
        paths = (arrivals >> LABEL_BITS) + i16x32::from_slice(simd, &scores.0);
        best = paths.reduce_max();
        arrivals.store_slice(&mut scores.0);
    }

    let mut label = Label::from_bits(paths.simd_eq(best).to_bitmask().trailing_zeros() as usize);
    labels.resize(units.len(), label);
    for (chosen, arrivals) in labels.iter_mut().zip(&*scores).rev() {
        *chosen = label;
        label = Label::from_bits(arrivals.0[label.index()] as usize);
    }
}
