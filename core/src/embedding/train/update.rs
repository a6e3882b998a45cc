//! The update kernel on the CPU; `update.wgsl` is its twin.

use fearless_simd::{dispatch, f32x16, prelude::*};

use super::example::{Example, INPUTS, LOSS_SAMPLING, Loss, TARGETS};
use crate::{
    compute::cpu::{Row, RowsView, SharedRows},
    math::simd::{lane_sums, level, sigmoid},
};

/// Two inputs by six targets keep twelve sums in registers, which the narrowest units can hold.
const TILE: usize = 2 * TARGETS;
/// How many examples ahead the targets are fetched from memory.
const TARGET_LEAD: usize = 3;
/// A true target is an input of the examples near it, so its input row is fetched earlier still.
const INPUT_LEAD: usize = 9;

/// For each lane of a tile, its input and its target. The last four lanes are idle.
const LANE_INPUTS: [f32; 16] = [0., 0., 0., 0., 0., 0., 1., 1., 1., 1., 1., 1., 99., 99., 99., 99.];
const LANE_TARGETS: [f32; 16] =
    [0., 1., 2., 3., 4., 5., 0., 1., 2., 3., 4., 5., 99., 99., 99., 99.];

/// `label - σ(x·y)` for each tile of an example, and 0 in the lanes that it doesn't use.
type Errors<S> = [f32x16<S>; INPUTS / 2];

/// Takes a step of gradient descent for each example in turn.
pub fn update(inputs: &SharedRows, outputs: &SharedRows, examples: &[Example], rate: f32) -> Loss {
    dispatch!(level(), simd => update_with(simd, inputs, outputs, examples, rate))
}

#[inline(always)]
fn update_with<S: Simd>(
    simd: S,
    inputs: &SharedRows,
    outputs: &SharedRows,
    examples: &[Example],
    rate: f32,
) -> Loss {
    let (inputs, outputs) = (inputs.view(simd), outputs.view(simd));
    // Knowing this, the compiler drops the bounds checks of the inner loops.
    assert_eq!(inputs.vectors(), outputs.vectors());
    let mut loss = Loss::default();
    let mut errors = [f32x16::splat(simd, 0.0); INPUTS / 2];
    for (number, example) in examples.iter().enumerate() {
        let ahead = |lead: usize| &examples[(number + lead).min(examples.len() - 1)].targets;
        let coming = (target_rows(outputs, ahead(TARGET_LEAD)), inputs.row(ahead(INPUT_LEAD)[0]));
        let targets = target_rows(outputs, &example.targets);
        let mut tiles = [[targets[0]; 2]; INPUTS / 2];
        for (tile, &[first, second]) in tiles.iter_mut().zip(example.inputs.as_chunks().0) {
            *tile = [inputs.row(first), inputs.row(second)];
        }
        let tiles = &tiles[..usize::from(example.input_count).div_ceil(2)];
        find_errors(simd, inputs, example, tiles, &targets, &mut errors);
        if number % LOSS_SAMPLING == 0 {
            loss += loss_of(example, &errors[..tiles.len()]);
        }
        for errors in &mut errors[..tiles.len()] {
            *errors *= rate;
        }
        for vector in 0..inputs.vectors() {
            coming.0.iter().chain([&coming.1]).for_each(|row| row.prefetch(vector));
            descend(vector, tiles, &targets, &errors);
        }
    }
    loss
}

#[inline(always)]
fn target_rows<'a, S: Simd>(
    outputs: RowsView<'a, S>,
    targets: &[u32; TARGETS],
) -> [Row<'a, S>; TARGETS] {
    let mut rows = [outputs.row(targets[0]); TARGETS];
    for (row, &target) in rows.iter_mut().zip(targets) {
        *row = outputs.row(target);
    }
    rows
}

#[inline(always)]
fn find_errors<S: Simd>(
    simd: S,
    inputs: RowsView<S>,
    example: &Example,
    tiles: &[[Row<S>; 2]],
    targets: &[Row<S>; TARGETS],
    errors: &mut Errors<S>,
) {
    let (zero, one) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 1.0));
    let lane_targets = f32x16::load_array(simd, LANE_TARGETS);
    let labels = lane_targets.simd_lt(f32::from(example.true_count)).select(one, zero);
    let has_target = lane_targets.simd_lt(f32::from(example.target_count));
    let mut lane_inputs = f32x16::load_array(simd, LANE_INPUTS);
    for ([first, second], products) in tiles.iter().zip(&mut *errors) {
        let mut sums = [S::f32s::splat(simd, 0.0); TILE];
        for vector in 0..inputs.vectors() {
            let (first, second) = (first.load(vector), second.load(vector));
            for (slot, target) in targets.iter().enumerate() {
                let target = target.load(vector);
                sums[slot] = first.mul_add(target, sums[slot]);
                sums[TARGETS + slot] = second.mul_add(target, sums[TARGETS + slot]);
            }
        }
        *products = lane_sums(simd, sums);
    }
    // In a loop of their own, the tiles' long chains of steps overlap.
    for errors in &mut errors[..tiles.len()] {
        let is_used = has_target & lane_inputs.simd_lt(f32::from(example.input_count));
        *errors = is_used.select(labels - sigmoid(simd, *errors), zero);
        lane_inputs += 2.0;
    }
}

/// Moves one vector's width of every row, so that each value is loaded and stored once. A row that
/// comes twice is read again before its second change, and gets both.
#[inline(always)]
fn descend<S: Simd>(
    vector: usize,
    tiles: &[[Row<S>; 2]],
    targets: &[Row<S>; TARGETS],
    steps: &Errors<S>,
) {
    let zero = S::f32s::splat(steps[0].simd, 0.0);
    let (mut before, mut changes) = ([zero; TARGETS], [zero; TARGETS]);
    for (before, target) in before.iter_mut().zip(targets) {
        *before = target.load(vector);
    }
    for (tile, steps) in tiles.iter().zip(steps) {
        for (row, steps) in tile.iter().zip(steps.as_slice().as_chunks::<TARGETS>().0) {
            let input = row.load(vector);
            let mut moved = input;
            for slot in 0..TARGETS {
                moved = before[slot].mul_add(steps[slot], moved);
                changes[slot] = input.mul_add(steps[slot], changes[slot]);
            }
            row.store(vector, moved);
        }
    }
    for (target, change) in targets.iter().zip(changes) {
        target.store(vector, target.load(vector) + change);
    }
}

fn loss_of<S: Simd>(example: &Example, errors: &[f32x16<S>]) -> Loss {
    let lanes = errors.iter().flat_map(|tile| tile.as_slice());
    let likelihood: f64 = lanes.map(|error| f64::from(1.0 - error.abs()).max(1e-5)).product();
    let pairs = u64::from(example.input_count) * u64::from(example.target_count);
    Loss { sum: -libm::log(likelihood), pairs }
}

#[cfg(test)]
mod tests {
    use core::array;

    use fearless_simd::Level;

    use super::*;

    const DIM: usize = 21;

    fn start(table: usize, row: usize) -> [f32; DIM] {
        array::from_fn(|column| ((table * 41 + row * 17 + column * column) as f32).sin() / 2.0)
    }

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

    #[test]
    fn a_step_follows_the_gradient_on_wide_and_narrow_units() {
        let (inputs, targets) = ([4, 0, 2, 5, 1, 3, 3, 3, 3, 3], [1, 3, 3, 0, 5, 2]);
        let example = Example { inputs, targets, input_count: 5, target_count: 4, true_count: 1 };
        for level in [level(), Level::baseline()] {
            let table = |table| {
                SharedRows::new(6, DIM, |row, values| values.copy_from_slice(&start(table, row)))
            };
            let tables = [table(0).unwrap(), table(1).unwrap()];
            let loss = dispatch!(level, simd => update_with(simd, &tables[0], &tables[1], &[example], 0.5));
            assert_eq!(loss.pairs, 20);
            for (found, expected) in tables.into_iter().zip(expected(&example, 0.5)) {
                for (found, expected) in
                    found.into_matrix(6).values().iter().zip(expected.as_flattened())
                {
                    assert!((found - expected).abs() < 1e-4, "{found} for {expected}");
                }
            }
        }
    }
}
