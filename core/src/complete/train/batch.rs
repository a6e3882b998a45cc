//! One step of training: a run of words, each told apart from the same few random rivals.
//!
//! With sᵥ = h · W′(v) and cᵥ = frequency(v) ÷ the chance of drawing v, a word w has the loss
//! ln(1 + Σₖ (cₖ ÷ c_w) exp(sₖ − s_w)) over the rivals k: a sampled softmax. Its derivative by sₖ is
//! the rival's share of that sum, and by s_w minus all those shares. Because the rivals are shared,
//! the scores and both gradients are three small matrix products.

use alloc::{boxed::Box, vec, vec::Vec};
use core::array;

use fearless_simd::{dispatch, f32x16, prelude::*};
use rand::RngExt;

use crate::{
    complete::vectors::{
        DIM, FADING, PLACES, Parts, Places, REACH, Vector, add_product, context, fade,
    },
    compute::cpu::{RowsView, SharedRows},
    container::Loss,
    math::{AliasTable, Random, simd},
};

/// As many words as a vector has numbers, so that one kernel serves all three products.
pub const BATCH: usize = DIM;
/// The tokens before the batch, which are only context. With the batch's own, a word has
/// [`REACH`] on average.
const LEAD: usize = REACH - BATCH / 2;
pub const WINDOW: usize = LEAD + BATCH;
const RIVALS: usize = 96;
/// Keeps a row's first steps short.
const FIRST_SQUARES: f32 = 0.01;
/// The places are part of every prediction, so they move more gently.
const PLACE_RATE: f32 = 0.5;

/// What all threads read, and the tables that they update without locks.
pub struct Shared<'a> {
    pub inputs: SharedRows,
    pub outputs: SharedRows,
    pub places: SharedRows,
    pub parts: Vec<Parts>,
    pub is_target: &'a [bool],
    pub rivals: AliasTable,
    pub corrections: Vec<f32>,
}

/// One thread's memory.
pub struct Learner {
    work: Box<Work>,
    /// For each row of W, of W′ and of the places, the sum of its squared gradients (AdaGrad).
    squares: [Vec<f32>; 3],
}

/// Each gradient here points downhill.
#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Work {
    places: Places,
    place_gradients: Places,
    inputs: [Vector; WINDOW],
    input_gradients: [Vector; WINDOW],
    means: [Vector; BATCH],
    contexts: [Vector; BATCH],
    /// The contexts with rows and columns exchanged.
    columns: [Vector; DIM],
    context_gradients: [Vector; BATCH],
    targets: [Vector; BATCH],
    rivals: [Vector; RIVALS],
    rival_gradients: [Vector; RIVALS],
    /// For each rival and word, first the score and then the loss's slope.
    scores: [Vector; RIVALS],
    target_scores: Vector,
    target_slopes: Vector,
}

impl Learner {
    pub fn new(rows: usize) -> Self {
        Self {
            work: bytemuck::zeroed_box(),
            squares: [rows, rows, PLACES + 1].map(|rows| vec![FIRST_SQUARES; rows]),
        }
    }

    pub fn learn(
        &mut self,
        shared: &Shared,
        window: &[u32; WINDOW],
        random: &mut Random,
        rate: f32,
    ) -> Loss {
        let rivals = array::from_fn(|_| shared.rivals.draw(random));
        // The loss is only for the curve, and its logarithms are slow.
        let is_measured = random.random_ratio(1, 4);
        dispatch!(simd::level(), unit => {
            self.work.forward(unit, shared, window, &rivals);
            let loss = self.work.find_slopes(unit, shared, &window[LEAD..], &rivals, is_measured);
            self.work.backward(unit);
            self.descend(unit, shared, window, &rivals, rate);
            loss
        })
    }

    #[inline(always)]
    fn descend<S: Simd>(
        &mut self,
        unit: S,
        shared: &Shared,
        window: &[u32; WINDOW],
        rivals: &[u32; RIVALS],
        rate: f32,
    ) {
        let Self { work, squares: [input_squares, output_squares, place_squares] } = self;
        let rows = |token: u32| shared.parts[token as usize].into_iter().filter(|&part| part != 0);
        let (inputs, outputs) = (shared.inputs.view(unit), shared.outputs.view(unit));
        for (&token, gradient) in window.iter().zip(&work.input_gradients) {
            step(unit, inputs, input_squares, rows(token), gradient, rate);
        }
        for (&rival, gradient) in rivals.iter().zip(&work.rival_gradients) {
            step(unit, outputs, output_squares, rows(rival), gradient, rate);
        }
        for ((&word, context), slope) in
            window[LEAD..].iter().zip(&work.contexts).zip(work.target_slopes)
        {
            if slope != 0.0 {
                let mut gradient = *context;
                gradient.iter_mut().for_each(|value| *value *= slope);
                step(unit, outputs, output_squares, rows(word), &gradient, rate);
            }
        }
        for (place, gradient) in (0..).zip(&work.place_gradients) {
            step(
                unit,
                shared.places.view(unit),
                place_squares,
                [place].into_iter(),
                gradient,
                rate * PLACE_RATE,
            );
        }
    }
}

impl Work {
    #[inline(always)]
    fn forward<S: Simd>(
        &mut self,
        unit: S,
        shared: &Shared,
        window: &[u32; WINDOW],
        rivals: &[u32; RIVALS],
    ) {
        let (inputs, outputs) = (shared.inputs.view(unit), shared.outputs.view(unit));
        for (place, weights) in (0..).zip(&mut self.places) {
            gather(unit, shared.places.view(unit), [place], weights);
        }
        for (&token, vector) in window.iter().zip(&mut self.inputs) {
            gather(unit, inputs, shared.parts[token as usize], vector);
        }
        for (&word, vector) in window[LEAD..].iter().zip(&mut self.targets) {
            gather(unit, outputs, shared.parts[word as usize], vector);
        }
        for (&rival, vector) in rivals.iter().zip(&mut self.rivals) {
            gather(unit, outputs, shared.parts[rival as usize], vector);
        }
        let mut mean = [0.0; DIM];
        for token in &self.inputs[..LEAD] {
            fade(&mut mean, token);
        }
        for word in 0..BATCH {
            self.means[word] = mean;
            self.contexts[word] = context(&self.places, &self.inputs[..LEAD + word], &mean);
            self.target_scores[word] = simd::dot(unit, &self.contexts[word], &self.targets[word]);
            for (column, value) in self.columns.iter_mut().zip(self.contexts[word]) {
                column[word] = value;
            }
            fade(&mut mean, &self.inputs[LEAD + word]);
        }
        multiply(unit, |rival, column| self.rivals[rival][column], &self.columns, &mut self.scores);
    }

    /// Takes sixteen words at a time, one in each lane. A mark or a rare word gets no slope.
    #[inline(always)]
    fn find_slopes<S: Simd>(
        &mut self,
        unit: S,
        shared: &Shared,
        words: &[u32],
        rivals: &[u32; RIVALS],
        is_measured: bool,
    ) -> Loss {
        let mut loss = Loss::default();
        for (block, words) in words.as_chunks::<16>().0.iter().enumerate() {
            let lanes = 16 * block..16 * (block + 1);
            let own_weights = words.map(|word| match shared.is_target[word as usize] {
                true => 1.0 / shared.corrections[word as usize],
                false => 0.0,
            });
            let own_weight = f32x16::load_array(unit, own_weights);
            let own_score = f32x16::from_slice(unit, &self.target_scores[lanes.clone()]);
            let mut sum = f32x16::splat(unit, 1.0);
            for (scores, &rival) in self.scores.iter_mut().zip(rivals) {
                let scores = &mut scores[lanes.clone()];
                let odds = simd::exp(f32x16::from_slice(unit, scores) - own_score);
                let odds = odds * own_weight * shared.corrections[rival as usize];
                odds.store_slice(scores);
                sum += odds;
            }
            let own_share = f32x16::splat(unit, 1.0) / sum;
            for scores in &mut self.scores {
                let scores = &mut scores[lanes.clone()];
                (f32x16::from_slice(unit, scores) * -own_share).store_slice(scores);
            }
            (f32x16::splat(unit, 1.0) - own_share).store_slice(&mut self.target_slopes[lanes]);
            if is_measured {
                loss.sum += libm::log(sum.to_array().into_iter().map(f64::from).product());
                loss.count += own_weights.iter().filter(|&&weight| weight > 0.0).count() as u64;
            }
        }
        loss
    }

    #[inline(always)]
    fn backward<S: Simd>(&mut self, unit: S) {
        multiply(
            unit,
            |rival, word| self.scores[rival][word],
            &self.contexts,
            &mut self.rival_gradients,
        );
        multiply(
            unit,
            |word, rival| self.scores[rival][word],
            &self.rivals,
            &mut self.context_gradients,
        );
        self.input_gradients.as_flattened_mut().fill(0.0);
        self.place_gradients.as_flattened_mut().fill(0.0);
        // The gradient of the fading mean that follows the token at hand.
        let mut later = [0.0; DIM];
        for position in (0..WINDOW).rev() {
            add_product(&mut self.input_gradients[position], &later, &[1.0 - FADING; DIM]);
            later.iter_mut().for_each(|value| *value *= FADING);
            let Some(word) = position.checked_sub(LEAD) else { continue };
            let mut gradient = self.context_gradients[word];
            add_product(&mut gradient, &self.targets[word], &[self.target_slopes[word]; DIM]);
            add_product(&mut later, &gradient, &self.places[PLACES]);
            add_product(&mut self.place_gradients[PLACES], &gradient, &self.means[word]);
            for place in 0..PLACES {
                let earlier = position - 1 - place;
                add_product(&mut self.input_gradients[earlier], &gradient, &self.places[place]);
                add_product(&mut self.place_gradients[place], &gradient, &self.inputs[earlier]);
            }
        }
    }
}

/// Sets `sum` to the sum of a table's rows.
#[inline(always)]
fn gather<S: Simd, const N: usize>(unit: S, table: RowsView<S>, rows: [u16; N], sum: &mut Vector) {
    for (vector, sum) in sum.chunks_exact_mut(S::f32s::LEN).enumerate() {
        let mut values = S::f32s::splat(unit, 0.0);
        for row in rows {
            values += table.row(row.into()).load(vector);
        }
        values.store_slice(sum);
    }
}

/// Moves each row along the gradient, less far the more it has moved before.
#[inline(always)]
fn step<S: Simd>(
    unit: S,
    table: RowsView<S>,
    squares: &mut [f32],
    rows: impl Iterator<Item = u16>,
    gradient: &Vector,
    rate: f32,
) {
    let square = simd::dot(unit, gradient, gradient) / DIM as f32;
    for row in rows {
        squares[usize::from(row)] += square;
        let length = rate / libm::sqrtf(squares[usize::from(row)]);
        let row = table.row(row.into());
        for (vector, gradient) in gradient.chunks_exact(S::f32s::LEN).enumerate() {
            row.store(
                vector,
                S::f32s::from_slice(unit, gradient).mul_add(length, row.load(vector)),
            );
        }
    }
}

/// `product[i] = Σₖ left(i, k) × right[k]`, in tiles of four rows by three of the unit's vectors,
/// which the registers of every unit can hold.
#[inline(always)]
fn multiply<S: Simd>(
    unit: S,
    left: impl Fn(usize, usize) -> f32,
    right: &[Vector],
    product: &mut [Vector],
) {
    let lanes = S::f32s::LEN;
    for (tile, rows) in product.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        for first in (0..DIM).step_by(3 * lanes) {
            let mut sums = [[S::f32s::splat(unit, 0.0); 3]; 4];
            for (k, values) in right.iter().enumerate() {
                for (row, sums) in sums.iter_mut().enumerate() {
                    let weight = left(4 * tile + row, k);
                    for (vector, sum) in sums.iter_mut().enumerate() {
                        let values =
                            S::f32s::from_slice(unit, &values[first + vector * lanes..][..lanes]);
                        *sum = values.mul_add(weight, *sum);
                    }
                }
            }
            for (row, sums) in rows.iter_mut().zip(sums) {
                for (vector, sum) in sums.into_iter().enumerate() {
                    sum.store_slice(&mut row[first + vector * lanes..][..lanes]);
                }
            }
        }
    }
}
