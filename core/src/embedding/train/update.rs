//! The update kernel on the CPU; `update.wgsl` is its twin.
//!
//! Its blocks stay in registers only if their loops are unrolled, so it must be built for speed
//! (`opt-level = 3`), in wasm too.

use fearless_simd::{dispatch, f32x16, prelude::*};

use super::{
    example::{Example, Examples, INPUTS, LOSS_SAMPLING, TARGETS},
    pool::{Pool, SpareRows},
};
use crate::{
    compute::cpu::{Row, RowsView, SharedRows},
    container::Loss,
    math::simd::{lane_sums, level, sigmoid},
};

/// The errors of two inputs and six targets share a vector.
const TILE: usize = 2 * TARGETS;
/// How many examples ahead the targets are fetched from memory.
const TARGET_LEAD: usize = 3;
/// A true target is an input of the examples near it, so its input row is fetched earlier still.
const INPUT_LEAD: usize = 9;

/// For each lane of a tile, its input and its target. The last four lanes are idle.
const LANE_INPUTS: [f32; 16] = [0., 0., 0., 0., 0., 0., 1., 1., 1., 1., 1., 1., 99., 99., 99., 99.];
const LANE_TARGETS: [f32; 16] =
    [0., 1., 2., 3., 4., 5., 0., 1., 2., 3., 4., 5., 99., 99., 99., 99.];

#[derive(Clone, Copy)]
pub struct Tables<'a> {
    pub inputs: &'a SharedRows,
    pub outputs: &'a SharedRows,
    /// Unless this is 0, no target moves, nor any member of a bag that is before this row.
    pub settled_words: u32,
}

/// Takes a step of gradient descent for each example in turn.
pub fn update(tables: Tables, spare: &SpareRows, examples: &Examples, rate: f32) -> Loss {
    dispatch!(level(), simd => update_with(simd, tables, spare, examples, rate))
}

#[inline(always)]
fn update_with<S: Simd>(
    simd: S,
    tables: Tables,
    spare: &SpareRows,
    examples: &Examples,
    rate: f32,
) -> Loss {
    let (table, outputs) = (tables.inputs.view(simd), tables.outputs.view(simd));
    let mut pool = Pool::new(simd, table, spare, examples, tables.settled_words);
    let ((inputs, mask), examples) = (pool.inputs(), &examples.list[..]);
    // AVX-512 and NEON have 32 registers, and the others 16.
    let holds_a_tile = S::f32s::LEN == 16 || cfg!(target_arch = "aarch64");
    let mut loss = Loss::default();
    let mut errors = [f32x16::splat(simd, 0.0); INPUTS / 2];
    for (number, example) in examples.iter().enumerate() {
        pool.reach(example.inputs[INPUTS - 1]);
        let ahead = |lead: usize| &examples[(number + lead).min(examples.len() - 1)].targets;
        let step = Step {
            simd,
            example,
            inputs,
            mask,
            outputs,
            moves_targets: tables.settled_words == 0,
            coming_targets: rows(outputs, ahead(TARGET_LEAD), u32::MAX),
            coming_input: inputs.row(ahead(INPUT_LEAD)[0] & mask),
            rate,
        };
        let errors = &mut errors[..usize::from(example.input_count).div_ceil(2)];
        match example.input_count {
            1 => step.take::<1, TARGETS>(errors),
            _ if holds_a_tile => step.take::<2, TARGETS>(errors),
            _ => step.take::<2, { TARGETS / 2 }>(errors),
        }
        if number % LOSS_SAMPLING == 0 {
            loss += loss_of(example, errors);
        }
    }
    pool.finish();
    loss
}

#[inline(always)]
fn rows<'a, S: Simd, const N: usize>(
    table: RowsView<'a, S>,
    numbers: &[u32; N],
    mask: u32,
) -> [Row<'a, S>; N] {
    let mut rows = [table.row(numbers[0] & mask); N];
    for (row, &number) in rows.iter_mut().zip(numbers) {
        *row = table.row(number & mask);
    }
    rows
}

/// One example's step. It goes in blocks of `I` inputs by `T` targets, which must fit in registers.
struct Step<'a, S: Simd> {
    simd: S,
    example: &'a Example,
    inputs: RowsView<'a, S>,
    mask: u32,
    outputs: RowsView<'a, S>,
    moves_targets: bool,
    coming_targets: [Row<'a, S>; TARGETS],
    coming_input: Row<'a, S>,
    rate: f32,
}

impl<'a, S: Simd> Step<'a, S> {
    /// Leaves `label - σ(x·y)` in each tile's `errors`, and 0 in the lanes that it doesn't use.
    #[inline(always)]
    fn take<const I: usize, const T: usize>(&self, errors: &mut [f32x16<S>]) {
        // Knowing this, the compiler drops the bounds checks of the inner loops.
        assert_eq!(self.inputs.vectors(), self.outputs.vectors());
        let tiles = self.example.inputs.as_chunks::<I>().0;
        for (tile, products) in tiles.iter().zip(&mut *errors) {
            *products = self.products::<I, T>(rows(self.inputs, tile, self.mask));
        }
        self.find_errors(errors);
        for (number, (tile, &errors)) in tiles.iter().zip(&*errors).enumerate() {
            let inputs = rows(self.inputs, tile, self.mask);
            let steps = errors * self.rate;
            match self.moves_targets {
                true => self.descend::<I, T, true>(inputs, steps.as_slice(), number == 0),
                false => self.descend::<I, T, false>(inputs, steps.as_slice(), false),
            }
        }
    }

    #[inline(always)]
    fn products<const I: usize, const T: usize>(&self, inputs: [Row<'a, S>; I]) -> f32x16<S> {
        let mut sums = [S::f32s::splat(self.simd, 0.0); TILE];
        for (block, targets) in self.example.targets.as_chunks::<T>().0.iter().enumerate() {
            let targets = rows(self.outputs, targets, u32::MAX);
            for vector in 0..self.inputs.vectors() {
                let values = load(inputs, vector);
                for (slot, target) in targets.iter().enumerate() {
                    let target = target.load(vector);
                    for (input, value) in values.iter().enumerate() {
                        let sum = &mut sums[input * TARGETS + block * T + slot];
                        *sum = value.mul_add(target, *sum);
                    }
                }
            }
        }
        lane_sums(self.simd, sums)
    }

    /// In a loop of their own, the tiles' long chains of steps overlap.
    #[inline(always)]
    fn find_errors(&self, products: &mut [f32x16<S>]) {
        let Self { simd, example, .. } = *self;
        let (zero, one) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 1.0));
        let lane_targets = f32x16::load_array(simd, LANE_TARGETS);
        let labels = lane_targets.simd_lt(f32::from(example.true_count)).select(one, zero);
        let has_target = lane_targets.simd_lt(f32::from(example.target_count));
        let mut lane_inputs = f32x16::load_array(simd, LANE_INPUTS);
        for tile in products {
            let is_used = has_target & lane_inputs.simd_lt(f32::from(example.input_count));
            *tile = is_used.select(labels - sigmoid(simd, *tile), zero);
            lane_inputs += 2.0;
        }
    }

    /// As in word2vec, a block meets the rows as those before it left them.
    #[inline(always)]
    fn descend<const I: usize, const T: usize, const MOVES_TARGETS: bool>(
        &self,
        inputs: [Row<'a, S>; I],
        steps: &[f32],
        is_first: bool,
    ) {
        for (block, targets) in self.example.targets.as_chunks::<T>().0.iter().enumerate() {
            let targets = rows(self.outputs, targets, u32::MAX);
            let mut by = [[S::f32s::splat(self.simd, 0.0); I]; T];
            for (slot, by) in by.iter_mut().enumerate() {
                for (input, by) in by.iter_mut().enumerate() {
                    *by = S::f32s::splat(self.simd, steps[input * TARGETS + block * T + slot]);
                }
            }
            for vector in 0..self.inputs.vectors() {
                if is_first && block == 0 {
                    self.coming_targets.iter().for_each(|row| row.prefetch(vector));
                    self.coming_input.prefetch(vector);
                }
                let values = load(inputs, vector);
                // The first input moves at once. Another may be the same row, so its change is summed
                // apart, from −0, which unlike 0 the compiler needn't add.
                let mut sums = [S::f32s::splat(self.simd, -0.0); I];
                sums[0] = values[0];
                for (target, by) in targets.iter().zip(&by) {
                    let before = target.load(vector);
                    let mut moved = before;
                    for input in 0..I {
                        sums[input] = before.mul_add(by[input], sums[input]);
                        moved = values[input].mul_add(by[input], moved);
                    }
                    if MOVES_TARGETS {
                        target.store(vector, moved);
                    }
                }
                inputs[0].store(vector, sums[0]);
                for input in 1..I {
                    inputs[input].store(vector, inputs[input].load(vector) + sums[input]);
                }
            }
        }
    }
}

#[inline(always)]
fn load<S: Simd, const N: usize>(rows: [Row<S>; N], vector: usize) -> [S::f32s; N] {
    let mut values = [rows[0].load(vector); N];
    for (value, row) in values.iter_mut().zip(rows) {
        *value = row.load(vector);
    }
    values
}

fn loss_of<S: Simd>(example: &Example, errors: &[f32x16<S>]) -> Loss {
    let lanes = errors.iter().flat_map(|tile| tile.as_slice());
    let likelihood: f64 = lanes.map(|error| f64::from(1.0 - error.abs()).max(1e-5)).product();
    let pairs = u64::from(example.input_count) * u64::from(example.target_count);
    Loss { sum: -libm::log(likelihood), count: pairs }
}

#[cfg(test)]
mod tests {
    use core::array;

    use fearless_simd::Level;

    use super::{super::example::Member, *};
    use crate::math::Matrix;

    const DIM: usize = 21;

    fn start(table: usize, row: usize) -> [f32; DIM] {
        array::from_fn(|column| ((table * 41 + row * 17 + column * column) as f32).sin() / 2.0)
    }

    /// So low that what a block has moved hardly changes the next one's gradient.
    const RATE: f32 = 0.001;

    /// The step as [`Example`] derives it.
    fn expected(example: &Example, rate: f32) -> [[[f32; DIM]; 6]; 2] {
        let mut tables: [[_; 6]; 2] =
            array::from_fn(|table| array::from_fn(|row| start(table, row)));
        for &input in &example.inputs[..example.input_count.into()] {
            for (slot, &target) in example.targets[..example.target_count.into()].iter().enumerate()
            {
                let (x, y) = (start(0, input as usize), start(1, target as usize));
                let product: f32 = x.iter().zip(y).map(|(x, y)| x * y).sum();
                let label = f32::from(slot < example.true_count.into());
                let step = rate * (label - 1.0 / (1.0 + (-product).exp()));
                for column in 0..DIM {
                    tables[0][input as usize][column] += step * y[column];
                    tables[1][target as usize][column] += step * x[column];
                }
            }
        }
        tables
    }

    /// Both tables after the examples.
    fn updated(level: Level, examples: &Examples, settled_words: u32) -> [Matrix; 2] {
        let [inputs, outputs] = [0, 1].map(|table| {
            let fill = |row, values: &mut [f32]| values.copy_from_slice(&start(table, row));
            SharedRows::new(6, DIM, fill).unwrap()
        });
        let tables = Tables { inputs: &inputs, outputs: &outputs, settled_words };
        let spare = SpareRows::new(2, DIM).unwrap();
        dispatch!(level, simd => update_with(simd, tables, &spare, examples, RATE));
        [inputs, outputs].map(|table| table.into_matrix(0..6))
    }

    #[track_caller]
    fn assert_near(found: &[f32], expected: &[f32]) {
        let is_near = found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-5);
        assert!(is_near, "{found:?} for {expected:?}");
    }

    const EXAMPLE: Example = Example {
        inputs: [4, 0, 2, 2, 1, 1, 1, 1, 1, 1],
        targets: [1, 3, 3, 0, 5, 2],
        input_count: 5,
        target_count: 4,
        true_count: 1,
    };

    #[test]
    fn a_step_follows_the_gradient_on_wide_and_narrow_units() {
        let examples = Examples { list: [EXAMPLE].into(), ..Examples::default() };
        for level in [level(), Level::baseline()] {
            for (found, expected) in
                updated(level, &examples, 0).iter().zip(expected(&EXAMPLE, RATE))
            {
                assert_near(found.values(), expected.as_flattened());
            }
        }
    }

    #[test]
    fn each_member_takes_its_bags_whole_change_unless_it_is_settled() {
        let example = Example { inputs: [0; INPUTS], input_count: 1, ..EXAMPLE };
        let mut examples = Examples { list: [example].into(), ..Examples::default() };
        // The mean is row 0 itself, so the bag changes as that row would alone.
        examples
            .add_bag([Member { row: 0, share: 1.0 }, Member { row: 5, share: 0.0 }].into_iter());
        let [moved, targets] = expected(&example, RATE);
        let last: [f32; DIM] =
            array::from_fn(|at| start(0, 5)[at] + moved[0][at] - start(0, 0)[at]);

        let [inputs, outputs] = updated(level(), &examples, 0);
        assert_near(inputs.row(0), &moved[0]);
        assert_near(inputs.row(5), &last);
        assert_near(outputs.values(), targets.as_flattened());

        let [inputs, outputs] = updated(level(), &examples, 5);
        assert_near(inputs.row(5), &last);
        assert_eq!([inputs.row(0), outputs.row(1)], [start(0, 0), start(1, 1)]);
    }
}
