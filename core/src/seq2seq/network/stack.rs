//! Embeddings under layers of recurrent cells: the encoder, or the decoder.

use alloc::{format, vec::Vec};
use core::ops::Range;

use super::{
    Noise, Parameters, Sequences, apply_mask,
    linear::{Linear, product},
    scratch_like, zeros,
};
use crate::{
    compute::dense::{Cell, Mask, Op, Queue, Recurrence, View},
    math::Start,
    seq2seq::Settings,
};

pub struct Stack {
    cell: Cell,
    table: View,
    /// Each layer's directions.
    layers: Vec<Vec<Direction>>,
}

struct Direction {
    input: Linear,
    recurrent: View,
    /// Its columns of the layer's outputs and state.
    units: Range<usize>,
    is_reversed: bool,
}

/// What the way back needs of one layer.
pub struct LayerTrace {
    input: View,
    mask: Mask,
    tapes: Vec<View>,
}

impl Stack {
    /// `directions` tells of each whether it is reversed.
    pub fn new(
        parameters: &mut Parameters,
        name: &str,
        settings: &Settings,
        table: View,
        directions: &[bool],
    ) -> Self {
        let (cell, units) = (settings.cell, settings.hidden / directions.len());
        let mut direction = |layer: usize, (index, &is_reversed): (usize, &bool)| {
            let name =
                format!("{name}.{layer}.{}", if is_reversed { "reversed" } else { "forward" });
            let (gates, spread) = (cell.gates() * units, libm::sqrtf(1.0 / units as f32));
            Direction {
                input: Linear::new(parameters, &format!("{name}.input"), gates, settings.hidden),
                recurrent: parameters.add(format!("{name}.state"), [gates, units], spread),
                units: index * units..(index + 1) * units,
                is_reversed,
            }
        };
        let layer =
            |layer| directions.iter().enumerate().map(|each| direction(layer, each)).collect();
        Self { cell, table, layers: (0..settings.layers).map(layer).collect() }
    }

    pub fn tape_width(&self) -> usize {
        self.cell.tape_parts() * self.layers[0][0].units.len()
    }

    /// A state of zeros for each layer: the outputs' columns, then as many for an LSTM's memory.
    pub fn states(&self, queue: &mut dyn Queue, sequences: usize) -> Vec<View> {
        self.layers.iter().map(|_| zeros(queue, sequences, 2 * self.table.columns)).collect()
    }

    /// Takes `states` from the first step to the last, and writes the top layer's `outputs`.
    pub fn forward(
        &self,
        queue: &mut dyn Queue,
        text: &Sequences,
        states: &[View],
        outputs: View,
        noise: &mut Noise,
    ) -> Vec<LayerTrace> {
        let mut input = scratch_like(queue, outputs);
        queue.run(Op::Gather { table: self.table, numbers: &text.rows, out: input });
        let mut traces = Vec::new();
        for (number, (layer, &state)) in self.layers.iter().zip(states).enumerate() {
            // The table is at the scale that suits the logits, which is faint for a cell's input.
            let factor = if number == 0 { libm::sqrtf(input.columns as f32) / 2.0 } else { 1.0 };
            let mask = noise.apply(queue, input, factor);
            let is_top = number + 1 == self.layers.len();
            let out = if is_top { outputs } else { scratch_like(queue, outputs) };
            let run = |direction: &Direction| {
                let tape = queue.scratch(input.rows, self.tape_width());
                direction.input.forward(queue, input, direction.gates(tape));
                queue.run(Op::Recur(direction.recurrence(self.cell, [tape, out, state], text)));
                tape
            };
            traces.push(LayerTrace { input, mask, tapes: layer.iter().map(run).collect() });
            input = out;
        }
        traces
    }

    /// Takes `d_states` from the last step's to the first's.
    pub fn back(
        &self,
        queue: &mut dyn Queue,
        text: &Sequences,
        d_states: &[View],
        mut d_outputs: View,
        traces: &[LayerTrace],
    ) {
        for ((layer, &d_state), trace) in self.layers.iter().zip(d_states).zip(traces).rev() {
            let (d_input, mut start) = (scratch_like(queue, trace.input), Start::Zero);
            for (direction, &tape) in layer.iter().zip(&trace.tapes) {
                let run = direction.recurrence(self.cell, [tape, d_outputs, d_state], text);
                queue.run(Op::RecurBack(run));
                direction.recurrent_back(queue, self.cell, tape);
                direction.input.back(queue, [trace.input, direction.gates(tape), d_input], start);
                start = Start::Sum;
            }
            apply_mask(queue, d_input, trace.mask);
            d_outputs = d_input;
        }
        queue.run(Op::Scatter {
            table: self.table.gradient(),
            numbers: &text.rows,
            rows: d_outputs,
        });
    }
}

impl Direction {
    fn gates(&self, tape: View) -> View {
        tape.some_columns(0..self.recurrent.rows)
    }

    fn recurrence<'a>(
        &self,
        cell: Cell,
        [tape, outputs, state]: [View; 3],
        text: &'a Sequences,
    ) -> Recurrence<'a> {
        Recurrence {
            cell,
            weights: self.recurrent,
            tape,
            outputs: outputs.some_columns(self.units.clone()),
            state: state.some_columns(self.units.clone()),
            lengths: &text.lengths,
            is_reversed: self.is_reversed,
        }
    }

    /// The state's weights get their gradient for all steps at once.
    fn recurrent_back(&self, queue: &mut dyn Queue, cell: Cell, tape: View) {
        let units = self.units.len();
        let before = tape.some_columns(tape.columns - units..tape.columns);
        // Some gates, and where on the tape the gradients of their shares start.
        let runs: &[(Range<usize>, usize)] = match cell {
            Cell::Gru => &[(0..2, 0), (2..3, 3)],
            Cell::Lstm => &[(0..4, 0)],
        };
        for (gates, first) in runs {
            let d_shares = tape.some_columns(first * units..(first + gates.len()) * units);
            let out = self.recurrent.gradient().some_rows(gates.start * units..gates.end * units);
            product(queue, d_shares.transposed(), before, Start::Sum, out);
        }
    }
}
