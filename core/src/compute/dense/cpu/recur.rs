//! GRU (Cho et al. 2014) and LSTM (Hochreiter and Schmidhuber 1997), forward and back. Each step is
//! one product and one pass over the gates. The twin is `recur.wgsl`.

use core::ops::Range;

use fearless_simd::{dispatch, f32x16, prelude::*};

use super::vectors::{load, runs, sigmoid, sigmoid_slope, store, tanh, tanh_slope};
use crate::{
    compute::dense::{Cell, Recurrence},
    math::{Block, Packed, Start, simd::level},
};

/// The tape, the outputs, the state, and a row for each sequence of the state's share of the gates.
type Tensors<'a> = [Block<&'a mut [f32]>; 4];

/// One sequence's rows at one step. On the way back, all but the tape hold gradients.
struct Step<'a> {
    tape: &'a mut [f32],
    output: &'a mut [f32],
    state: &'a mut [f32],
    memory: &'a mut [f32],
    shares: &'a mut [f32],
}

pub fn forward(run: Recurrence<'_>, weights: &mut Packed, mut tensors: Tensors<'_>) {
    for time in times(&run, run.is_reversed) {
        let [.., state, shares] = &mut tensors;
        weights.multiply(state.as_ref(), Start::Zero, shares.as_mut());
        dispatch!(level(), unit => for (sequence, &length) in run.lengths.iter().enumerate() {
            let step = Step::of(&mut tensors, sequence, time);
            match run.cell {
                _ if time >= length as usize => step.clear(),
                Cell::Gru => step.gru(unit),
                Cell::Lstm => step.lstm(unit),
            }
        });
    }
}

pub fn back(run: Recurrence<'_>, weights: &mut Packed, mut tensors: Tensors<'_>) {
    for time in times(&run, !run.is_reversed) {
        dispatch!(level(), unit => for (sequence, &length) in run.lengths.iter().enumerate() {
            let step = Step::of(&mut tensors, sequence, time);
            match run.cell {
                _ if time >= length as usize => step.shares.fill(0.0),
                Cell::Gru => step.gru_back(unit),
                Cell::Lstm => step.lstm_back(unit),
            }
        });
        let [.., state, shares] = &mut tensors;
        weights.multiply(shares.as_ref(), Start::Sum, state.as_mut());
    }
}

fn times(run: &Recurrence<'_>, from_the_end: bool) -> impl Iterator<Item = usize> + use<> {
    let steps = run.tape.rows / run.lengths.len();
    (0..steps).map(move |step| if from_the_end { steps - 1 - step } else { step })
}

/// A run of units, in any part of a row.
struct Units<S> {
    simd: S,
    run: Range<usize>,
    width: usize,
}

impl<S: Simd> Units<S> {
    #[inline(always)]
    fn get(&self, row: &[f32], part: usize) -> f32x16<S> {
        load(self.simd, &row[part * self.width..][self.run.clone()])
    }

    #[inline(always)]
    fn set<const N: usize>(&self, row: &mut [f32], parts: [f32x16<S>; N]) {
        for (part, values) in parts.into_iter().enumerate() {
            store(values, &mut row[part * self.width..][self.run.clone()]);
        }
    }
}

impl<'a> Step<'a> {
    #[inline(always)]
    fn of(
        [tape, outputs, state, shares]: &'a mut Tensors<'_>,
        sequence: usize,
        time: usize,
    ) -> Self {
        let row = sequence * (tape.rows / state.rows) + time;
        let (units, half) = (state.columns, state.stride / 2);
        let (state, memory) = state.of[state.offset + sequence * state.stride..].split_at_mut(half);
        Self {
            tape: tape.row_mut(row),
            output: outputs.row_mut(row),
            state: &mut state[..units],
            memory: &mut memory[..units],
            shares: shares.row_mut(sequence),
        }
    }

    fn clear(self) {
        self.tape.fill(0.0);
        self.output.fill(0.0);
    }

    #[inline(always)]
    fn units<S: Simd>(&self, simd: S) -> impl Iterator<Item = Units<S>> + use<S> {
        let width = self.state.len();
        runs(width).map(move |run| Units { simd, run, width })
    }

    #[inline(always)]
    fn gru<S: Simd>(self, simd: S) {
        for units in self.units(simd) {
            let reset = sigmoid(units.get(self.tape, 0) + units.get(self.shares, 0));
            let update = sigmoid(units.get(self.tape, 1) + units.get(self.shares, 1));
            let (share, before) = (units.get(self.shares, 2), units.get(self.state, 0));
            let new = tanh(reset.mul_add(share, units.get(self.tape, 2)));
            let after = update.mul_add(before - new, new);
            units.set(self.tape, [reset, update, new, share, before]);
            units.set(self.state, [after]);
            units.set(self.output, [after]);
        }
    }

    #[inline(always)]
    fn gru_back<S: Simd>(self, simd: S) {
        for units in self.units(simd) {
            let (reset, update) = (units.get(self.tape, 0), units.get(self.tape, 1));
            let (new, share) = (units.get(self.tape, 2), units.get(self.tape, 3));
            let d_after = units.get(self.state, 0) + units.get(self.output, 0);
            let d_before = d_after * update;
            let d_new = (d_after - d_before) * tanh_slope(new);
            let d_update = d_after * (units.get(self.tape, 4) - new) * sigmoid_slope(update);
            let d_reset = d_new * share * sigmoid_slope(reset);
            units.set(self.tape, [d_reset, d_update, d_new, d_new * reset]);
            units.set(self.shares, [d_reset, d_update, d_new * reset]);
            units.set(self.state, [d_before]);
        }
    }

    #[inline(always)]
    fn lstm<S: Simd>(self, simd: S) {
        for units in self.units(simd) {
            let input = sigmoid(units.get(self.tape, 0) + units.get(self.shares, 0));
            let forget = sigmoid(units.get(self.tape, 1) + units.get(self.shares, 1));
            let new = tanh(units.get(self.tape, 2) + units.get(self.shares, 2));
            let output = sigmoid(units.get(self.tape, 3) + units.get(self.shares, 3));
            let (earlier, before) = (units.get(self.memory, 0), units.get(self.state, 0));
            let memory = forget.mul_add(earlier, input * new);
            let after = output * tanh(memory);
            units.set(self.tape, [input, forget, new, output, earlier, before]);
            units.set(self.memory, [memory]);
            units.set(self.state, [after]);
            units.set(self.output, [after]);
        }
    }

    #[inline(always)]
    fn lstm_back<S: Simd>(self, simd: S) {
        for units in self.units(simd) {
            let (input, forget) = (units.get(self.tape, 0), units.get(self.tape, 1));
            let (new, output) = (units.get(self.tape, 2), units.get(self.tape, 3));
            let earlier = units.get(self.tape, 4);
            let shown = tanh(forget.mul_add(earlier, input * new));
            let d_after = units.get(self.state, 0) + units.get(self.output, 0);
            let d_memory = (d_after * output).mul_add(tanh_slope(shown), units.get(self.memory, 0));
            let d_gates = [
                d_memory * new * sigmoid_slope(input),
                d_memory * earlier * sigmoid_slope(forget),
                d_memory * input * tanh_slope(new),
                d_after * shown * sigmoid_slope(output),
            ];
            units.set(self.tape, d_gates);
            units.set(self.shares, d_gates);
            units.set(self.memory, [d_memory * forget]);
            units.set(self.state, [f32x16::splat(simd, 0.0)]);
        }
    }
}
