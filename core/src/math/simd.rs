//! Pieces of kernels, written once for every vector unit. Each is inlined into its caller, which
//! picks the unit with `dispatch!(level(), ..)` outside its hot loop.

use core::f32::consts::{LN_2, LOG2_E};

use fearless_simd::{Level, f32x16, prelude::*};

/// The best vector unit of this processor.
pub fn level() -> Level {
    Level::try_detect().unwrap_or(Level::baseline())
}

#[inline(always)]
pub fn dot<S: Simd>(simd: S, left: &[f32], right: &[f32]) -> f32 {
    let ((left, left_rest), (right, right_rest)) = (left.as_chunks(), right.as_chunks());
    let mut sum = f32x16::splat(simd, 0.0);
    for (a, b) in left.iter().zip(right) {
        sum = f32x16::load_array_ref(simd, a).mul_add(f32x16::load_array_ref(simd, b), sum);
    }
    sum.reduce_sum() + left_rest.iter().zip(right_rest).map(|(a, b)| a * b).sum::<f32>()
}

/// Lane `n` of the result is the sum of the lanes of vector `n`; lanes past `N`, which is at most
/// 16, mean nothing. Folding the vectors into each other takes a third of the steps of summing
/// each alone.
#[inline(always)]
pub fn lane_sums<S: Simd, const N: usize>(simd: S, mut vectors: [S::f32s; N]) -> f32x16<S> {
    let lanes = S::f32s::LEN;
    let mut left = N;
    for _ in 0..lanes.ilog2() {
        for pair in 0..N.div_ceil(2) {
            if 2 * pair < left {
                let (a, b) = (vectors[2 * pair], vectors[(2 * pair + 1).min(left - 1)]);
                vectors[pair] = a.unzip_low(b) + a.unzip_high(b);
            }
        }
        left = left.div_ceil(2);
    }
    let mut sums = [0.0; 16];
    for (vector, sums) in vectors.iter().zip(sums.chunks_exact_mut(lanes)) {
        vector.store_slice(sums);
    }
    f32x16::load_array(simd, sums)
}

/// 1 / (1 + e⁻ˣ), to within 0.0001.
#[inline(always)]
pub fn sigmoid<S: Simd>(simd: S, x: f32x16<S>) -> f32x16<S> {
    f32x16::splat(simd, 1.0) / (exp(-x) + 1.0)
}

/// eˣ, to within 0.01%, but no further from 1 than a factor of 2²⁴.
#[inline(always)]
pub fn exp<S: Simd>(x: f32x16<S>) -> f32x16<S> {
    exp_by(x, 24.0, [0.055_171_67, 0.242_611_12, 0.693_261, 0.999_928_07])
}

/// How many factors of 2 [`close_exp`] may go from 1. Products of its results stay normal numbers.
const CLOSE_EXP_RANGE: f32 = 40.0;

/// eˣ, as close as gradients need it: to a few millionths.
#[inline(always)]
pub fn close_exp<S: Simd>(x: f32x16<S>) -> f32x16<S> {
    const TAYLOR: [f32; 6] = [0.001_333_356, 0.009_618_129, 0.055_504_11, 0.240_226_5, LN_2, 1.0];
    exp_by(x, CLOSE_EXP_RANGE, TAYLOR)
}

/// `polynomial`, from its highest term down, gives 2ˣ between −½ and ½.
#[inline(always)]
fn exp_by<S: Simd, const N: usize>(x: f32x16<S>, range: f32, polynomial: [f32; N]) -> f32x16<S> {
    // Adding this rounds a number, and leaves it in the low bits as a float's exponent.
    const ROUNDER: f32 = (3 << 22) as f32 + 127.0;
    let (power, most) = (x * LOG2_E, f32x16::splat(x.simd, range));
    // wasm's own `min` and `max` take eight instructions each on x86, and these take one.
    let power = (-most).simd_lt(power).select(power, -most);
    let power = power.simd_lt(most).select(power, most);
    let rounded = power + ROUNDER;
    let fraction = power - (rounded - ROUNDER);
    let two_to_whole = f32x16::from_bits(rounded.to_bits() << 23);
    let mut two_to_fraction = fraction.mul_add(polynomial[0], polynomial[1]);
    for &coefficient in &polynomial[2..] {
        two_to_fraction = two_to_fraction.mul_add(fraction, coefficient);
    }
    two_to_whole * two_to_fraction
}

#[cfg(test)]
mod tests {
    use core::array;

    use fearless_simd::dispatch;

    use super::*;

    #[test]
    fn sigmoid_is_close_everywhere() {
        for x in (-400..400).map(|tenths| tenths as f32 / 10.0).chain([-1e30, 1e30]) {
            let found = dispatch!(level(), simd => sigmoid(simd, f32x16::splat(simd, x))[0]);
            assert!((found - 1.0 / (1.0 + (-x).exp())).abs() < 1e-4, "{x}: {found}");
        }
    }

    #[test]
    fn lanes_are_summed_in_order_at_any_width() {
        fn check<S: Simd>(simd: S) {
            let vector = |n| S::f32s::from_fn(simd, |lane| (n * lane) as f32);
            let sums = lane_sums::<S, 12>(simd, array::from_fn(vector));
            let unit: usize = (0..S::f32s::LEN).sum();
            assert_eq!(sums.as_slice()[..12], array::from_fn::<_, 12, _>(|n| (n * unit) as f32));
        }
        dispatch!(level(), simd => check(simd));
        dispatch!(Level::baseline(), simd => check(simd));
    }
}
