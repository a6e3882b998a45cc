//! One thread's tensors, and each operation's way to its kernel.

use alloc::vec::Vec;
use core::mem;

use super::{pointwise, recur, rows};
use crate::{
    compute::dense::{Op, Queue, Recurrence, Tensor, View},
    math::{Aligned, Block, Matrix, Packed, Start},
};

#[derive(Default)]
pub struct Lane {
    pub tensors: Tensors,
    pub loss: f64,
    factors: Factors,
}

#[derive(Default)]
pub struct Tensors {
    /// Empty until the lane first trains.
    pub gradients: Vec<Aligned>,
    scratch: Vec<Aligned>,
    in_use: usize,
}

/// Right factors. Those that are weights are kept until the weights change.
#[derive(Default)]
struct Factors {
    weights: Vec<(View, bool, Packed)>,
    passing: Packed,
}

pub struct LaneQueue<'a> {
    pub lane: &'a mut Lane,
    pub weights: &'a [Matrix],
}

impl Lane {
    pub fn forget_weights(&mut self) {
        self.factors.weights.iter_mut().for_each(|(_, is_current, _)| *is_current = false);
    }
}

impl Tensors {
    pub fn values<'a>(&'a self, tensor: Tensor, weights: &'a [Matrix]) -> &'a [f32] {
        match tensor {
            Tensor::Weight(number) => weights[number].values(),
            Tensor::Gradient(number) => &self.gradients[number],
            Tensor::Scratch(number) => &self.scratch[number],
        }
    }

    fn place(&mut self, tensor: Tensor, weights: &[Matrix]) -> &mut Aligned {
        match tensor {
            Tensor::Weight(_) => panic!("only an update writes weights"),
            Tensor::Gradient(number) => {
                self.gradients.resize_with(weights.len(), Aligned::default);
                &mut self.gradients[number]
            }
            Tensor::Scratch(number) => &mut self.scratch[number],
        }
    }
}

impl Factors {
    fn packed(&mut self, view: View, values: Block<&[f32]>) -> &mut Packed {
        if !matches!(view.of, Tensor::Weight(_)) {
            self.passing.set(values);
            return &mut self.passing;
        }
        let index = self.weights.iter().position(|kept| kept.0 == view).unwrap_or_else(|| {
            self.weights.push((view, false, Packed::default()));
            self.weights.len() - 1
        });
        let (_, is_current, packed) = &mut self.weights[index];
        if !mem::replace(is_current, true) {
            packed.set(values);
        }
        packed
    }
}

/// What a kernel may read while it writes other tensors.
struct Reader<'a> {
    tensors: &'a Tensors,
    weights: &'a [Matrix],
    factors: &'a mut Factors,
}

impl<'a> Reader<'a> {
    fn read(&self, view: View) -> Block<&'a [f32]> {
        view.over(self.tensors.values(view.of, self.weights))
    }

    fn packed(&mut self, view: View) -> &mut Packed {
        self.factors.packed(view, self.read(view))
    }
}

impl LaneQueue<'_> {
    fn writing<const N: usize, R>(
        &mut self,
        views: [View; N],
        kernel: impl FnOnce(Reader<'_>, [Block<&mut [f32]>; N]) -> R,
    ) -> R {
        let (Lane { tensors, factors, .. }, weights) = (&mut *self.lane, self.weights);
        let mut taken = views.map(|view| (view, mem::take(tensors.place(view.of, weights))));
        let blocks = taken.each_mut().map(|(view, values)| {
            if let Tensor::Gradient(number) = view.of {
                values.make_room(weights[number].values().len());
            }
            view.over(&mut values[..])
        });
        let result = kernel(Reader { tensors, weights, factors }, blocks);
        taken.into_iter().for_each(|(view, values)| *tensors.place(view.of, weights) = values);
        result
    }

    fn product(&mut self, [left, right, out]: [View; 3], start: Start<View>) {
        self.writing([out], |mut reader, [out]| {
            let start = match start {
                Start::Zero => Start::Zero,
                Start::Sum => Start::Sum,
                Start::Bias(bias) => Start::Bias(&reader.read(bias).of[..out.columns]),
            };
            let left = reader.read(left);
            reader.packed(right).multiply(left, start, out);
        });
    }

    fn recur(&mut self, run: Recurrence<'_>, is_back: bool) {
        let mark = self.mark();
        let gates = self.scratch(run.lengths.len(), run.weights.rows);
        self.writing([run.tape, run.outputs, run.state, gates], |mut reader, tensors| {
            if is_back {
                recur::back(run, reader.packed(run.weights), tensors);
            } else {
                recur::forward(run, reader.packed(run.weights.transposed()), tensors);
            }
        });
        self.rewind(mark);
    }
}

impl Queue for LaneQueue<'_> {
    fn scratch(&mut self, rows: usize, columns: usize) -> View {
        let Tensors { scratch, in_use, .. } = &mut self.lane.tensors;
        let number = mem::replace(in_use, *in_use + 1);
        scratch.resize_with(scratch.len().max(*in_use), Aligned::default);
        scratch[number].make_room(rows * columns);
        View::whole(Tensor::Scratch(number), rows, columns)
    }

    fn mark(&self) -> usize {
        self.lane.tensors.in_use
    }

    fn rewind(&mut self, mark: usize) {
        self.lane.tensors.in_use = mark;
    }

    fn run(&mut self, op: Op<'_>) {
        match op {
            Op::Clear(view) => self.writing([view], |_, [block]| all(block).fill(0.0)),
            Op::Product { left, right, start, out, groups } => {
                for group in 0..groups {
                    self.product([left, right, out].map(|view| view.group(group, groups)), start);
                }
            }
            Op::SumRows { rows, sums } => self.writing([sums], |reader, [sums]| {
                let sums = Block::whole(sums.of, 1, rows.columns);
                rows::add(reader.read(rows), |_| 0, sums);
            }),
            Op::Gather { table, numbers, out } => self.writing([out], |reader, [mut out]| {
                let table = reader.read(table);
                for (row, &number) in numbers.iter().enumerate() {
                    out.row_mut(row).copy_from_slice(table.row(number as usize));
                }
            }),
            Op::Scatter { table, numbers, rows } => self.writing([table], |reader, [table]| {
                rows::add(reader.read(rows), |row| numbers[row] as usize, table);
            }),
            Op::Dropout(view, mask) => {
                self.writing([view], |_, [block]| pointwise::dropout(all(block), mask));
            }
            Op::Tanh(view) => self.writing([view], |_, [block]| pointwise::tanh(all(block))),
            Op::TanhBack { values, keep, gradients } => {
                self.writing([gradients], |reader, [gradients]| {
                    pointwise::tanh_back(reader.read(values).of, keep, all(gradients));
                });
            }
            Op::Recur(run) => self.recur(run, false),
            Op::RecurBack(run) => self.recur(run, true),
            Op::Attend { scores, biases, kinds, lengths } => {
                self.writing([scores], |reader, [scores]| {
                    rows::attend(scores, reader.read(biases), kinds, lengths);
                });
            }
            Op::AttendBack { weights, gradients, biases, kinds } => {
                self.writing([gradients, biases], |reader, [gradients, biases]| {
                    rows::attend_back(reader.read(weights), gradients, biases, kinds);
                });
            }
            Op::Loss(loss) => {
                let written = [loss.logits, loss.attention_gradients];
                self.lane.loss += self.writing(written, |reader, [logits, gradients]| {
                    rows::loss(loss, logits, reader.read(loss.attention), gradients)
                });
            }
        }
    }
}

/// The values of a block that is a whole tensor.
fn all(block: Block<&mut [f32]>) -> &mut [f32] {
    &mut block.of[..block.rows * block.columns]
}
