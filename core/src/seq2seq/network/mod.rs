//! The network, as operations on a queue. Each part's way forward stands beside its way back.
//!
//! Attention follows the decoder and doesn't feed it (Luong et al. 2015), so all but the recurrence
//! itself is done for every step at once.

mod attention;
mod linear;
mod output;
mod pass;
mod stack;
#[cfg(test)]
mod tests;

use alloc::{format, rc::Rc, string::String, vec::Vec};

use attention::Attention;
use linear::Linear;
use output::OutputLayer;
pub use pass::{Encoded, Lesson, Pair, Sequences, Step};
use rand::RngExt;
use stack::Stack;

use super::{Encoder, Settings};
use crate::{
    compute::dense::{Mask, Op, Queue, Tensor, View, Weights},
    embedding::VECTORS,
    math::{Matrix, Random, random_stream},
};

pub struct Network {
    pub parameters: Vec<Parameter>,
    hidden: usize,
    copies: bool,
    encoder: Stack,
    decoder: Stack,
    attention: Option<Attention>,
    /// From the decoder's state and what it attends to.
    combine: Linear,
    output: OutputLayer,
}

pub struct Parameter {
    pub name: String,
    pub shape: [usize; 2],
    /// It starts evenly spread within this distance of zero.
    spread: f32,
}

#[derive(Default)]
struct Parameters(Vec<Parameter>);

impl Parameters {
    /// A row for each output, with the variance that keeps that of its inputs.
    fn matrix(&mut self, name: &str, rows: usize, columns: usize) -> View {
        self.add(name.into(), [rows, columns], libm::sqrtf(3.0 / columns as f32))
    }

    /// One column, so that a scale for each row stores it exactly.
    fn bias(&mut self, of: &str, rows: usize) -> View {
        self.add(format!("{of}.bias"), [rows, 1], 0.0)
    }

    fn add(&mut self, name: String, shape: [usize; 2], spread: f32) -> View {
        self.0.push(Parameter { name, shape, spread });
        View::whole(Tensor::Weight(self.0.len() - 1), shape[0], shape[1])
    }
}

impl Network {
    pub fn new(settings: &Settings, words: usize) -> Self {
        let (hidden, mut parameters) = (settings.hidden, Parameters::default());
        let table = parameters.matrix(VECTORS, words, hidden);
        let directions: &[bool] = match settings.encoder {
            Encoder::Bidirectional => &[false, true],
            Encoder::Reversed => &[true],
            Encoder::Forward => &[false],
        };
        let encoder = Stack::new(&mut parameters, "encoder", settings, table, directions);
        let decoder = Stack::new(&mut parameters, "decoder", settings, table, &[false]);
        let attention = settings.attention.then(|| Attention::new(&mut parameters, hidden));
        let joined = if settings.attention { 2 * hidden } else { hidden };
        let combine = Linear::new(&mut parameters, "combine", hidden, joined);
        let weights =
            if settings.tied { table } else { parameters.matrix("output", words, hidden) };
        let output = OutputLayer(Linear { weights, bias: parameters.bias("output", words) });
        let copies = settings.copy && settings.attention;
        Self {
            parameters: parameters.0,
            hidden,
            copies,
            encoder,
            decoder,
            attention,
            combine,
            output,
        }
    }

    pub fn copies(&self) -> bool {
        self.copies
    }

    pub fn values(&self) -> usize {
        self.parameters.iter().map(|parameter| parameter.shape[0] * parameter.shape[1]).sum()
    }

    pub fn zeros(&self) -> Weights {
        let zeros = |parameter: &Parameter| Matrix::zeros(parameter.shape[0], parameter.shape[1]);
        Rc::new(self.parameters.iter().map(zeros).collect())
    }

    pub fn first_weights(&self, seed: u64) -> Weights {
        let (mut weights, mut random) = (self.zeros(), random_stream(seed, 0));
        for (matrix, parameter) in Rc::make_mut(&mut weights).iter_mut().zip(&self.parameters) {
            matrix
                .values_mut()
                .fill_with(|| parameter.spread * (2.0 * random.random::<f32>() - 1.0));
        }
        weights
    }

    /// The most values that one pair of such lengths adds to any tensor but the logits.
    pub fn widest(&self, input: usize, output: usize) -> usize {
        (input * self.encoder.tape_width()).max(output * self.decoder.tape_width().max(input))
    }
}

/// What dropout draws on.
pub struct Noise {
    pub dropout: f32,
    pub random: Random,
}

impl Noise {
    pub fn none() -> Self {
        Self { dropout: 0.0, random: random_stream(0, 0) }
    }

    /// Drops some of a tensor's values and multiplies the rest by `factor`, over the share kept.
    fn apply(&mut self, queue: &mut dyn Queue, values: View, factor: f32) -> Mask {
        let threshold = (f64::from(self.dropout) * f64::from(u32::MAX)) as u32;
        let mask =
            Mask { seed: self.random.random(), threshold, factor: factor / (1.0 - self.dropout) };
        apply_mask(queue, values, mask);
        mask
    }
}

fn apply_mask(queue: &mut dyn Queue, values: View, mask: Mask) {
    if mask.threshold > 0 || mask.factor != 1.0 {
        queue.run(Op::Dropout(values, mask));
    }
}

fn scratch_like(queue: &mut dyn Queue, view: View) -> View {
    queue.scratch(view.rows, view.columns)
}

fn zeros(queue: &mut dyn Queue, rows: usize, columns: usize) -> View {
    let view = queue.scratch(rows, columns);
    queue.run(Op::Clear(view));
    view
}
