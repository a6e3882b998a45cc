//! Whole passes through the network: a batch with its loss and gradients, or one step of writing.

use alloc::{vec, vec::Vec};

use super::{
    Network, Noise, apply_mask, attention::AttentionTrace, output::Targets, scratch_like,
    stack::LayerTrace, zeros,
};
use crate::{
    compute::dense::{Loss, Mask, Op, Queue, View},
    math::Start,
    seq2seq::{
        Vocabulary,
        trail::Trail,
        vocabulary::{COPY, END, UNKNOWN},
    },
};

/// Neither side is empty.
#[derive(Clone, Copy)]
pub struct Pair<'a> {
    pub input: &'a [u32],
    pub output: &'a [u32],
}

pub struct Lesson {
    /// What the gradients are multiplied by, or `None` to find only the loss.
    pub scale: Option<f32>,
    pub noise: Noise,
    pub sampled: usize,
    /// Of a chunk of logits.
    pub most_values: usize,
}

/// Rows of the embeddings for some sequences, padded to one width.
pub struct Sequences {
    pub(super) rows: Vec<u32>,
    pub(super) lengths: Vec<u32>,
}

impl Sequences {
    pub fn new<'a>(sequences: impl Iterator<Item = &'a [u32]> + Clone) -> Self {
        let width = sequences.clone().map(<[u32]>::len).max().unwrap_or(0);
        let row = |ids: &[u32], at| ids.get(at).map_or(END, |&id| Vocabulary::row(id));
        Self {
            lengths: sequences.clone().map(|ids| ids.len() as u32).collect(),
            rows: sequences.flat_map(|ids| (0..width).map(move |at| row(ids, at))).collect(),
        }
    }

    pub fn width(&self) -> usize {
        self.rows.len() / self.lengths.len()
    }

    /// What a decoder reads to write these: each one step late.
    fn delayed(mut self) -> Self {
        let width = self.width();
        for sequence in self.rows.chunks_exact_mut(width) {
            sequence.rotate_right(1);
            sequence[0] = END;
        }
        self
    }
}

pub struct Encoded {
    pub text: Sequences,
    pub(super) memory: View,
    /// Each layer's last state, which the decoder starts from.
    pub states: Vec<View>,
    traces: Vec<LayerTrace>,
}

struct Decoded {
    traces: Vec<LayerTrace>,
    joined: View,
    attention: Option<AttentionTrace>,
    combined: View,
    mask: Mask,
}

/// The scores of the next token, with a row for each sequence.
#[derive(Clone, Copy)]
pub struct Step {
    pub logits: View,
    pub attention: Option<View>,
}

impl Network {
    pub fn encode(&self, queue: &mut dyn Queue, text: Sequences, noise: &mut Noise) -> Encoded {
        let states = self.encoder.states(queue, text.lengths.len());
        let memory = queue.scratch(text.rows.len(), self.hidden);
        let traces = self.encoder.forward(queue, &text, &states, memory, noise);
        Encoded { text, memory, states, traces }
    }

    /// Takes `states` on by the tokens of `text`, whose sequences are in a group for each input.
    fn decode(
        &self,
        queue: &mut dyn Queue,
        encoded: &Encoded,
        (text, kinds): (&Sequences, &[u8]),
        states: &[View],
        noise: &mut Noise,
    ) -> Decoded {
        let joined = queue.scratch(text.rows.len(), self.combine.weights.columns);
        let outputs = joined.some_columns(0..self.hidden);
        let traces = self.decoder.forward(queue, text, states, outputs, noise);
        let attention =
            self.attention.as_ref().map(|layer| layer.forward(queue, encoded, joined, kinds));
        let combined = queue.scratch(joined.rows, self.hidden);
        self.combine.forward(queue, joined, combined);
        queue.run(Op::Tanh(combined));
        let mask = noise.apply(queue, combined, 1.0);
        Decoded { traces, joined, attention, combined, mask }
    }

    /// Reads one more token of each sequence. `kinds` has a row for each, as wide as the inputs.
    pub fn step(
        &self,
        queue: &mut dyn Queue,
        encoded: &Encoded,
        (tokens, kinds): (&[u32], &[u8]),
        states: &[View],
    ) -> Step {
        let text = Sequences::new(tokens.chunks(1));
        let decoded = self.decode(queue, encoded, (&text, kinds), states, &mut Noise::none());
        let logits = queue.scratch(tokens.len(), self.output.0.weights.rows);
        self.output.0.forward(queue, decoded.combined, logits);
        Step { logits, attention: decoded.attention.map(|trace| trace.weights) }
    }

    /// Adds the pairs' loss to the lane's, and in training their gradients too.
    pub fn learn(&self, queue: &mut dyn Queue, pairs: &[Pair<'_>], lesson: &mut Lesson) {
        queue.rewind(0);
        let inputs = Sequences::new(pairs.iter().map(|pair| pair.input));
        let outputs = Sequences::new(pairs.iter().map(|pair| pair.output)).delayed();
        let kinds = self.kinds(pairs, outputs.width(), inputs.width());
        let encoded = self.encode(queue, inputs, &mut lesson.noise);
        let Decoded { traces, joined, attention, combined, mask } =
            self.decode(queue, &encoded, (&outputs, &kinds), &encoded.states, &mut lesson.noise);

        let d_weights = zeros(queue, joined.rows, encoded.text.width());
        let copying = attention.filter(|_| self.copies).map(|trace| [trace.weights, d_weights]);
        let copying = copying.unwrap_or_else(|| [(); 2].map(|()| queue.scratch(joined.rows, 0)));
        let targets = self.targets(pairs, outputs.width(), copying);
        let d_combined = self.output.loss(queue, combined, targets, lesson);
        if lesson.scale.is_none() {
            return;
        }

        apply_mask(queue, d_combined, mask);
        queue.run(Op::TanhBack {
            values: combined,
            keep: 1.0 / mask.factor,
            gradients: d_combined,
        });
        let d_joined = scratch_like(queue, joined);
        self.combine.back(queue, [joined, d_combined, d_joined], Start::Zero);
        let d_memory = match self.attention.as_ref().zip(attention) {
            Some((layer, trace)) => {
                layer.back(queue, &encoded, trace, [joined, d_joined, d_weights], &kinds)
            }
            None => zeros(queue, encoded.memory.rows, self.hidden),
        };
        let d_states = self.decoder.states(queue, pairs.len());
        self.decoder.back(
            queue,
            &outputs,
            &d_states,
            d_joined.some_columns(0..self.hidden),
            &traces,
        );
        self.encoder.back(queue, &encoded.text, &d_states, d_memory, &encoded.traces);
    }

    /// The trail of an input. Without copying, its places are all alike.
    pub fn trail<'a>(&self, input: &'a [u32]) -> Trail<'a> {
        Trail::new(if self.copies { input } else { &[] })
    }

    fn kinds(&self, pairs: &[Pair<'_>], steps: usize, places: usize) -> Vec<u8> {
        let mut kinds = vec![0; pairs.len() * steps * places];
        for (pair, rows) in pairs.iter().zip(kinds.chunks_exact_mut(steps * places)) {
            let mut trail = self.trail(pair.input);
            for (&token, row) in pair.output.iter().zip(rows.chunks_exact_mut(places)) {
                trail.tell(row);
                trail.write(token);
            }
        }
        kinds
    }

    fn targets(
        &self,
        pairs: &[Pair<'_>],
        steps: usize,
        [attention, d_attention]: [View; 2],
    ) -> Targets {
        let width = attention.columns;
        let mut words = vec![Loss::PADDING; attention.rows];
        let mut places = vec![0; attention.rows * width];
        for (number, pair) in pairs.iter().enumerate() {
            for (row, &token) in (number * steps..).zip(pair.output) {
                let places = &mut places[row * width..][..width];
                places
                    .iter_mut()
                    .zip(pair.input)
                    .for_each(|(place, &there)| *place = (there == token).into());
                let word = Vocabulary::row(token);
                words[row] = if word == UNKNOWN && places.contains(&1) { COPY } else { word };
            }
        }
        Targets { words, places, attention, d_attention }
    }
}
