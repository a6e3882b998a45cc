//! Operations on a row at a time. Their twins are in `table.wgsl`, `attend.wgsl` and `loss.wgsl`.

use fearless_simd::{dispatch, f32x16, prelude::*};

use super::vectors::{load, store};
use crate::{
    compute::dense::Loss,
    math::{
        Block,
        simd::{close_exp, dot, level},
        vector::add_scaled,
    },
};

/// Adds each of `rows` to the row of `table` that `place` names.
pub fn add(rows: Block<&[f32]>, place: impl Fn(usize) -> usize, mut table: Block<&mut [f32]>) {
    dispatch!(level(), _unit => for row in 0..rows.rows {
        add_scaled(table.row_mut(place(row)), 1.0, rows.row(row));
    });
}

/// Replaces scores by `total` times their softmax.
pub fn softmax(scores: &mut [f32], total: f32) {
    dispatch!(level(), unit => {
        let factor = total / exponentiate(unit, scores);
        scores.iter_mut().for_each(|score| *score *= factor);
    });
}

/// Replaces scores by their exponentials, the highest by 1, and returns the sum.
#[inline(always)]
fn exponentiate<S: Simd>(simd: S, scores: &mut [f32]) -> f32 {
    let (runs, rest) = scores.as_chunks_mut::<16>();
    let mut highest = f32x16::splat(simd, rest.iter().copied().fold(f32::MIN, f32::max));
    for run in &*runs {
        highest = highest.max(f32x16::load_array_ref(simd, run));
    }
    let (highest, mut sums) = (highest.reduce_max(), f32x16::splat(simd, 0.0));
    for run in runs {
        let powers = close_exp(f32x16::load_array_ref(simd, run) - highest);
        powers.store_array(run);
        sums += powers;
    }
    store(close_exp(load(simd, rest) - highest), rest);
    sums.reduce_sum() + rest.iter().sum::<f32>()
}

pub fn attend(mut scores: Block<&mut [f32]>, biases: Block<&[f32]>, kinds: &[u8], lengths: &[u32]) {
    let rows_in_a_group = scores.rows / lengths.len();
    for (row, kinds) in kinds.chunks_exact(scores.columns).enumerate() {
        let length = lengths[row / rows_in_a_group] as usize;
        let (biases, (scores, padding)) =
            (biases.row(row), scores.row_mut(row).split_at_mut(length));
        scores.iter_mut().zip(kinds).for_each(|(score, &kind)| *score += biases[usize::from(kind)]);
        softmax(scores, 1.0);
        padding.fill(0.0);
    }
}

pub fn attend_back(
    weights: Block<&[f32]>,
    mut gradients: Block<&mut [f32]>,
    mut biases: Block<&mut [f32]>,
    kinds: &[u8],
) {
    for (row, kinds) in kinds.chunks_exact(weights.columns).enumerate() {
        let (weights, gradients) = (weights.row(row), gradients.row_mut(row));
        let mean = dispatch!(level(), unit => dot(unit, weights, gradients));
        let biases = biases.row_mut(row);
        biases.fill(0.0);
        for ((gradient, weight), &kind) in gradients.iter_mut().zip(weights).zip(kinds) {
            *gradient = weight * (*gradient - mean);
            biases[usize::from(kind)] += *gradient;
        }
    }
}

pub fn loss(
    loss: Loss<'_>,
    mut logits: Block<&mut [f32]>,
    attention: Block<&[f32]>,
    mut attention_gradients: Block<&mut [f32]>,
) -> f64 {
    const COPY: usize = Loss::COPY as usize;
    let mut sum = 0.0;
    for (row, &target) in loss.targets.iter().enumerate() {
        let (logits, gradients) = (logits.row_mut(row), attention_gradients.row_mut(row));
        if target == Loss::PADDING {
            logits.fill(0.0);
            gradients.fill(0.0);
            continue;
        }
        logits[loss.first_sampled..].iter_mut().for_each(|logit| *logit += loss.boost);
        softmax(logits, loss.scale);

        let places = &loss.places[row * attention.columns..][..attention.columns];
        let on_places = attention.row(row).iter().zip(places).filter(|&(_, &place)| place == 1);
        let copying = logits[COPY] / loss.scale;
        let copied = copying * on_places.map(|(weight, _)| weight).sum::<f32>();
        let written = if target == Loss::COPY { 0.0 } else { logits[target as usize] / loss.scale };
        let share = loss.scale / (written + copied);
        sum -= f64::from(libm::logf(written + copied));

        logits[target as usize] -= share * written;
        logits[COPY] -= share * copied;
        for (gradient, &place) in gradients.iter_mut().zip(places) {
            *gradient = -share * copying * f32::from(place);
        }
    }
    sum
}
