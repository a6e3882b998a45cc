//! The update kernel on the CPU; `update.wgsl` is its twin.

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
    // Knowing this, the compiler drops the bounds checks of the inner loops.
    assert_eq!(inputs.vectors(), outputs.vectors());
    let mut loss = Loss::default();
    let mut errors = [f32x16::splat(simd, 0.0); INPUTS / 2];
    for (number, example) in examples.iter().enumerate() {
        pool.reach(example.inputs[INPUTS - 1]);
        let ahead = |lead: usize| &examples[(number + lead).min(examples.len() - 1)].targets;
        let coming_input = inputs.row(ahead(INPUT_LEAD)[0] & mask);
        let coming = (target_rows(outputs, ahead(TARGET_LEAD)), coming_input);
        let targets = target_rows(outputs, &example.targets);
        let mut tiles = [[targets[0]; 2]; INPUTS / 2];
        for (tile, &[first, second]) in tiles.iter_mut().zip(example.inputs.as_chunks().0) {
            *tile = [inputs.row(first & mask), inputs.row(second & mask)];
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
            let changes = descend(vector, tiles, &targets, &errors);
            if tables.settled_words == 0 {
                coming.0.iter().chain([&coming.1]).for_each(|row| row.prefetch(vector));
                for (target, change) in targets.iter().zip(changes) {
                    target.store(vector, target.load(vector) + change);
                }
            }
        }
    }
    pool.finish();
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

/// Moves one vector's width of every input and gives the targets' changes, so that each value is
/// stored once. A row that comes twice is read again before its second change, and gets both.
#[inline(always)]
fn descend<S: Simd>(
    vector: usize,
    tiles: &[[Row<S>; 2]],
    targets: &[Row<S>; TARGETS],
    steps: &Errors<S>,
) -> [S::f32s; TARGETS] {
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
    changes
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
        dispatch!(level, simd => update_with(simd, tables, &spare, examples, 0.5));
        [inputs, outputs].map(|table| table.into_matrix(0..6))
    }

    #[track_caller]
    fn assert_near(found: &[f32], expected: &[f32]) {
        let is_near = found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-4);
        assert!(is_near, "{found:?} for {expected:?}");
    }

    const EXAMPLE: Example = Example {
        inputs: [4, 0, 2, 5, 1, 1, 1, 1, 1, 1],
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
                updated(level, &examples, 0).iter().zip(expected(&EXAMPLE, 0.5))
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
        let [moved, targets] = expected(&example, 0.5);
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
