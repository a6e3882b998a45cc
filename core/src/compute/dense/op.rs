//! The fused operations of a recurrent network, each beside its gradient.
//!
//! No tensor that an operation writes may be another of its operands, as WebGPU forbids that.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantNames};

use crate::math::{Block, Start};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tensor {
    Weight(usize),
    /// That of the weight of the same number. An update clears it.
    Gradient(usize),
    Scratch(usize),
}

pub type View = Block<Tensor>;

impl View {
    /// The same rectangle of a weight's gradient.
    pub fn gradient(self) -> Self {
        let Tensor::Weight(number) = self.of else { panic!("only a weight has a gradient") };
        self.over(Tensor::Gradient(number))
    }
}

#[derive(Clone, Copy)]
pub enum Op<'a> {
    /// Zeroes a whole scratch tensor.
    Clear(View),
    /// `out` = `start` + `left` × `right`, for each of `groups` equal runs of their rows.
    Product {
        left: View,
        right: View,
        start: Start<View>,
        out: View,
        groups: usize,
    },
    /// Adds every row to the one row of `sums`.
    SumRows {
        rows: View,
        sums: View,
    },
    /// Copies the numbered rows of `table`.
    Gather {
        table: View,
        numbers: &'a [u32],
        out: View,
    },
    /// Adds each of `rows` to the row of `table` that it was gathered from.
    Scatter {
        table: View,
        numbers: &'a [u32],
        rows: View,
    },
    /// On a whole tensor, in place. It is its own gradient.
    Dropout(View, Mask),
    /// On a whole tensor, in place.
    Tanh(View),
    /// `values` are tanh's results, since divided by `keep`.
    TanhBack {
        values: View,
        keep: f32,
        gradients: View,
    },
    Recur(Recurrence<'a>),
    /// `outputs` holds their gradients. `state` goes from the last state's gradient to the first's.
    RecurBack(Recurrence<'a>),
    /// Turns scores into weights: a softmax of each score plus its row's bias for its kind. The rows
    /// are in as many equal groups as there are `lengths`, past which all weights are zero.
    Attend {
        scores: View,
        biases: View,
        kinds: &'a [u8],
        lengths: &'a [u32],
    },
    /// Turns the weights' `gradients` into the scores', and writes those of the biases.
    AttendBack {
        weights: View,
        gradients: View,
        biases: View,
        kinds: &'a [u8],
    },
    Loss(Loss<'a>),
}

/// Zeroes each value by chance, and multiplies the rest.
#[derive(Clone, Copy, Debug)]
pub struct Mask {
    pub seed: u32,
    /// Out of 2³², how often a value is dropped.
    pub threshold: u32,
    pub factor: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[derive(EnumString, IntoStaticStr, VariantNames)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Cell {
    /// Gates in PyTorch's order: reset, update, new.
    Gru,
    /// Likewise: input, forget, new, output.
    Lstm,
}

impl Cell {
    /// A GPU's workgroup memory holds the gates of so many.
    pub const MOST_UNITS: usize = 1024;

    pub fn gates(self) -> usize {
        match self {
            Self::Gru => 3,
            Self::Lstm => 4,
        }
    }

    /// How many times as wide as the units a row of [`Recurrence::tape`] is.
    pub fn tape_parts(self) -> usize {
        self.gates() + 2
    }
}

/// A cell's run along some sequences, whose steps are consecutive rows.
#[derive(Clone, Copy)]
pub struct Recurrence<'a> {
    pub cell: Cell,
    /// From the state to the gates.
    pub weights: View,
    /// A step's gates, its inner value, and the state before it. The gates start as the input's
    /// share, and the way back leaves that share's gradient. The inner value is an LSTM's earlier
    /// memory. For a GRU it is the state's share of the new gate, and then that share's gradient.
    pub tape: View,
    pub outputs: View,
    /// A row for each sequence, updated in place. An LSTM's memory lies half a stride further on.
    pub state: View,
    /// Steps past a sequence's length leave its state alone, and give zeros.
    pub lengths: &'a [u32],
    pub is_reversed: bool,
}

/// Adds up −ln (p(target) + p([`Loss::COPY`]) × the attention on the target's places), where p is
/// the softmax of a row of `logits`, and replaces the logits by their gradients.
#[derive(Clone, Copy)]
pub struct Loss<'a> {
    /// At most [`Loss::MOST_ROWS`].
    pub logits: View,
    /// A column for each row: [`Loss::COPY`] where only copying will do, or [`Loss::PADDING`].
    pub targets: &'a [u32],
    /// It has no columns where nothing is copied.
    pub attention: View,
    /// 1 where the input holds the target, laid out like `attention`.
    pub places: &'a [u8],
    pub attention_gradients: View,
    /// The columns from here on are a sample, and `boost` is added to make up for the rest.
    pub first_sampled: usize,
    pub boost: f32,
    /// Multiplies the gradients.
    pub scale: f32,
}

impl Loss<'_> {
    pub const COPY: u32 = 0;
    pub const PADDING: u32 = u32::MAX;
    pub const MOST_ROWS: usize = 4096;
}

/// A step of Adam (Kingma and Ba 2015), on gradients whose length is clipped.
#[derive(Clone, Copy, Debug)]
pub struct Adam {
    pub rate: f32,
    pub clip: f32,
    /// From 1.
    pub step: u64,
}

impl Adam {
    pub const DECAYS: [f32; 2] = [0.9, 0.99];
    pub const EPSILON: f32 = 1e-8;

    /// What undoes each moment's bias toward zero.
    pub(super) fn corrections(&self) -> [f32; 2] {
        Self::DECAYS.map(|decay| 1.0 / (1.0 - libm::powf(decay, self.step as f32)))
    }
}

/// Takes one lane's operations in order.
pub trait Queue {
    /// A tensor of no particular content, which lasts until the queue is rewound past it.
    fn scratch(&mut self, rows: usize, columns: usize) -> View;

    /// How many scratch tensors are in use.
    fn mark(&self) -> usize;

    fn rewind(&mut self, mark: usize);

    fn run(&mut self, op: Op<'_>);
}
