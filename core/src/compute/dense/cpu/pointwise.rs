//! Operations on each value by itself. Their twins are in `pointwise.wgsl`.

use fearless_simd::dispatch;

use super::vectors::{self, load, store};
use crate::{compute::dense::Mask, math::simd::level};

pub fn dropout(values: &mut [f32], Mask { seed, threshold, factor }: Mask) {
    dispatch!(level(), _unit => for (index, value) in values.iter_mut().enumerate() {
        let is_kept = scramble(seed.wrapping_add(index as u32)) >= threshold;
        *value *= if is_kept { factor } else { 0.0 };
    });
}

/// Wellons's `lowbias32`, whose 32-bit arithmetic a GPU has too.
#[inline(always)]
fn scramble(bits: u32) -> u32 {
    let bits = (bits ^ (bits >> 16)).wrapping_mul(0x7feb_352d);
    let bits = (bits ^ (bits >> 15)).wrapping_mul(0x846c_a68b);
    bits ^ (bits >> 16)
}

pub fn tanh(values: &mut [f32]) {
    dispatch!(level(), unit => for run in values.chunks_mut(16) {
        store(vectors::tanh(load(unit, run)), run);
    });
}

pub fn tanh_back(values: &[f32], keep: f32, gradients: &mut [f32]) {
    for (gradient, value) in gradients.iter_mut().zip(values) {
        *gradient *= 1.0 - (value * keep) * (value * keep);
    }
}
