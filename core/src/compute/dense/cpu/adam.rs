//! The lanes' gradients summed, clipped and applied, on all threads. The twin is `adam.wgsl`.

use alloc::vec::Vec;

use fearless_simd::{dispatch, f32x16, prelude::*};

use super::vectors::{load, runs, store};
use crate::{
    compute::dense::Adam,
    job::parallel,
    math::{
        Aligned, Matrix,
        simd::{dot, level},
    },
};

/// Values in a thread's piece of work.
const PIECE: usize = 1 << 16;
/// Moments that fade below this are held there, as subnormal numbers are slow.
const FAINTEST: f32 = 1e-30;

struct Piece<'a> {
    weights: &'a mut [f32],
    means: &'a mut [f32],
    squares: &'a mut [f32],
    /// Of each lane that has any.
    gradients: Vec<&'a mut [f32]>,
}

pub fn update<'a>(
    adam: Adam,
    weights: &'a mut [Matrix],
    [means, squares]: [&'a mut [Matrix]; 2],
    lanes: impl Iterator<Item = &'a mut [Aligned]>,
) {
    let mut lanes = Vec::from_iter(lanes.map(<[_]>::iter_mut));
    let mut pieces = Vec::new();
    for ((weights, means), squares) in weights.iter_mut().zip(means).zip(squares) {
        let gradients = lanes.iter_mut().filter_map(Iterator::next);
        let mut gradients = Vec::from_iter(gradients.map(|values| values.chunks_mut(PIECE)));
        let [weights, means, squares] =
            [weights, means, squares].map(|matrix| matrix.values_mut().chunks_mut(PIECE));
        for ((weights, means), squares) in weights.zip(means).zip(squares) {
            let gradients = gradients.iter_mut().filter_map(Iterator::next).collect();
            pieces.push(Piece { weights, means, squares, gradients });
        }
    }
    pieces.retain(|piece| !piece.gradients.is_empty());
    let length = libm::sqrtf(parallel::map(&mut pieces, Piece::gather).iter().sum());
    let clipping = (adam.clip / (length + 1e-6)).min(1.0);
    parallel::map(pieces, |piece| dispatch!(level(), unit => piece.apply(unit, adam, clipping)));
}

impl Piece<'_> {
    /// Moves the lanes' gradients into the first one's, and returns its sum of squares.
    fn gather(&mut self) -> f32 {
        let (sums, others) = self.gradients.split_first_mut().expect("a lane's gradients");
        dispatch!(level(), unit => {
            for other in others {
                for (sum, gradient) in sums.iter_mut().zip(other.iter_mut()) {
                    *sum += core::mem::take(gradient);
                }
            }
            dot(unit, sums, sums)
        })
    }

    #[inline(always)]
    fn apply<S: Simd>(mut self, simd: S, adam: Adam, clipping: f32) {
        let ([mean_decay, square_decay], corrections) = (Adam::DECAYS, adam.corrections());
        let (gradients, zero) = (self.gradients.swap_remove(0), f32x16::splat(simd, 0.0));
        for run in runs(self.weights.len()) {
            let gradient = load(simd, &gradients[run.clone()]) * clipping;
            let mean = load(simd, &self.means[run.clone()]);
            let mean = (mean - gradient).mul_add(mean_decay, gradient);
            let mean = mean.abs().simd_lt(FAINTEST).select(zero, mean);
            let square = load(simd, &self.squares[run.clone()]) * square_decay;
            let square = (gradient * (1.0 - square_decay)).mul_add(gradient, square).max(FAINTEST);
            let direction = mean / ((square * corrections[1]).sqrt() + Adam::EPSILON);
            let weight = load(simd, &self.weights[run.clone()]);
            let weight = direction.mul_add(-adam.rate * corrections[0], weight);
            store(weight, &mut self.weights[run.clone()]);
            store(mean, &mut self.means[run.clone()]);
            store(square, &mut self.squares[run.clone()]);
            store(zero, &mut gradients[run]);
        }
    }
}
