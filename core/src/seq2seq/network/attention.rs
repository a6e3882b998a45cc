//! The decoder's weights over the encoder's outputs, and the context that they give.

use super::{Encoded, Parameters, linear::Linear, scratch_like};
use crate::{
    compute::dense::{Op, Queue, View},
    math::Start,
    seq2seq::trail::KINDS,
};

/// From a state to its query, and then its bias for each kind of place.
pub struct Attention(Linear);

#[derive(Clone, Copy)]
pub struct AttentionTrace {
    queries: View,
    pub weights: View,
}

/// A tensor's first `hidden` columns, and the rest.
fn halves(view: View, hidden: usize) -> [View; 2] {
    [view.some_columns(0..hidden), view.some_columns(hidden..view.columns)]
}

impl Attention {
    /// The weights start small, so that attention starts broad.
    pub fn new(parameters: &mut Parameters, hidden: usize) -> Self {
        let weights = parameters.add("query".into(), [hidden + KINDS, hidden], 4.0 / hidden as f32);
        Self(Linear { weights, bias: parameters.bias("query", weights.rows) })
    }

    /// Reads the states in the first half of `joined`, and writes their contexts in the second.
    pub fn forward(
        &self,
        queue: &mut dyn Queue,
        encoded: &Encoded,
        joined: View,
        kinds: &[u8],
    ) -> AttentionTrace {
        let (memory, lengths) = (encoded.memory, &encoded.text.lengths[..]);
        let (groups, start) = (lengths.len(), Start::Zero);
        let queries = queue.scratch(joined.rows, self.0.weights.rows);
        let weights = queue.scratch(joined.rows, encoded.text.width());
        let [states, contexts] = halves(joined, memory.columns);
        let [query, biases] = halves(queries, memory.columns);

        self.0.forward(queue, states, queries);
        queue.run(Op::Product {
            left: query,
            right: memory.transposed(),
            start,
            out: weights,
            groups,
        });
        queue.run(Op::Attend { scores: weights, biases, kinds, lengths });
        queue.run(Op::Product { left: weights, right: memory, start, out: contexts, groups });
        AttentionTrace { queries, weights }
    }

    /// `d_weights` holds what copying asks of the weights. Adds the states' gradient to `d_joined`,
    /// and returns the memory's.
    pub fn back(
        &self,
        queue: &mut dyn Queue,
        encoded: &Encoded,
        AttentionTrace { queries, weights }: AttentionTrace,
        [joined, d_joined, d_weights]: [View; 3],
        kinds: &[u8],
    ) -> View {
        let (memory, groups) = (encoded.memory, encoded.text.lengths.len());
        let (d_memory, d_queries) = (scratch_like(queue, memory), scratch_like(queue, queries));
        let [[states, _], [d_states, d_contexts], [query, _], [d_query, biases]] =
            [joined, d_joined, queries, d_queries].map(|view| halves(view, memory.columns));
        let product = |left, right, start, out| Op::Product { left, right, start, out, groups };

        queue.run(product(d_contexts, memory.transposed(), Start::Sum, d_weights));
        queue.run(product(weights.transposed(), d_contexts, Start::Zero, d_memory));
        queue.run(Op::AttendBack { weights, gradients: d_weights, biases, kinds });
        queue.run(product(d_weights, memory, Start::Zero, d_query));
        queue.run(product(d_weights.transposed(), query, Start::Sum, d_memory));
        self.0.back(queue, [states, d_queries, d_states], Start::Sum);
        d_memory
    }
}
