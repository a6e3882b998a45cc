//! Rows of any length as vectors of 16, and the activations on them.

use core::ops::Range;

use fearless_simd::{f32x16, prelude::*};

use crate::math::simd::close_exp;

/// The runs of 16 that cover a row. The last may be shorter.
#[inline(always)]
pub fn runs(length: usize) -> impl Iterator<Item = Range<usize>> {
    (0..length.div_ceil(16)).map(move |run| 16 * run..length.min(16 * run + 16))
}

/// The lanes past a short run are zero.
#[inline(always)]
pub fn load<S: Simd>(simd: S, run: &[f32]) -> f32x16<S> {
    match run.first_chunk() {
        Some(whole) => f32x16::load_array_ref(simd, whole),
        None => f32x16::load_array(simd, padded(run)),
    }
}

#[inline(always)]
pub fn store<S: Simd>(values: f32x16<S>, run: &mut [f32]) {
    match run.first_chunk_mut() {
        Some(whole) => values.store_array(whole),
        None => cut(values.to_array(), run),
    }
}

#[cold]
fn padded(run: &[f32]) -> [f32; 16] {
    let mut lanes = [0.0; 16];
    lanes[..run.len()].copy_from_slice(run);
    lanes
}

#[cold]
fn cut(lanes: [f32; 16], run: &mut [f32]) {
    run.copy_from_slice(&lanes[..run.len()]);
}

#[inline(always)]
pub fn sigmoid<S: Simd>(x: f32x16<S>) -> f32x16<S> {
    f32x16::splat(x.simd, 1.0) / (close_exp(-x) + 1.0)
}

#[inline(always)]
pub fn tanh<S: Simd>(x: f32x16<S>) -> f32x16<S> {
    sigmoid(x + x).mul_sub(2.0, 1.0)
}

/// The sigmoid's slope where its value is `y`.
#[inline(always)]
pub fn sigmoid_slope<S: Simd>(y: f32x16<S>) -> f32x16<S> {
    (-y).mul_add(y, y)
}

#[inline(always)]
pub fn tanh_slope<S: Simd>(y: f32x16<S>) -> f32x16<S> {
    (-y).mul_add(y, 1.0)
}
