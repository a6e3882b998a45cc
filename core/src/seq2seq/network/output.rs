//! The scores of the vocabulary, and the loss. Copying is one more entry of the softmax, whose
//! probability is shared out by attention (See et al. 2017 use a gate for it).

use alloc::vec::Vec;

use rand::RngExt;

use super::{Lesson, linear::Linear, scratch_like, zeros};
use crate::{
    compute::dense::{Loss, Op, Queue, View},
    math::{Random, Start},
};

/// With fewer rows at a time, a product waits for the table to come from memory.
const FEWEST_ROWS: usize = 64;

pub struct OutputLayer(pub Linear);

/// What each row of a batch should come to.
pub struct Targets {
    /// As [`Loss::targets`], in the whole vocabulary.
    pub words: Vec<u32>,
    pub places: Vec<u8>,
    pub attention: View,
    pub d_attention: View,
}

/// The words that a sampled softmax scores (Jean et al. 2015): the most frequent and the targets,
/// and then evenly spaced others, which stand for the rest.
struct Sample {
    words: Vec<u32>,
    first_sampled: usize,
    boost: f32,
}

impl Sample {
    /// Also turns the targets into columns of the sample.
    fn draw(targets: &mut [u32], size: usize, vocabulary: usize, random: &mut Random) -> Self {
        let frequent = size.div_ceil(2) as u32;
        let rare = targets.iter().copied().filter(|word| (frequent..Loss::PADDING).contains(word));
        let mut words = Vec::from_iter((0..frequent).chain(rare));
        words.sort_unstable();
        words.dedup();
        for target in targets {
            *target = words.binary_search(target).map_or(Loss::PADDING, |column| column as u32);
        }
        let (first_sampled, rest) = (words.len(), vocabulary - frequent as usize);
        let draws = size.saturating_sub(first_sampled).max(size.div_ceil(4));
        let (spacing, shift) = (rest as f64 / draws as f64, random.random::<f64>());
        for draw in 0..draws {
            let word = frequent + (((draw as f64 + shift) * spacing) as u32).min(rest as u32 - 1);
            if words[..first_sampled].binary_search(&word).is_err() {
                words.push(word);
            }
        }
        Self { words, first_sampled, boost: libm::logf(spacing as f32) }
    }
}

impl OutputLayer {
    /// Adds up the loss. In training it goes back at once, while a chunk of logits is at hand, and
    /// returns the gradient of `x`.
    pub fn loss(
        &self,
        queue: &mut dyn Queue,
        x: View,
        mut targets: Targets,
        lesson: &mut Lesson,
    ) -> View {
        let (whole, vocabulary) = (self.0, self.0.weights.rows);
        if lesson.sampled == 0 || vocabulary <= lesson.sampled.saturating_mul(2) {
            return by_chunks(
                queue,
                [whole, whole.gradients()],
                x,
                &targets,
                (vocabulary, 0.0),
                lesson,
            );
        }
        let Sample { words, first_sampled, boost } =
            Sample::draw(&mut targets.words, lesson.sampled, vocabulary, &mut lesson.noise.random);
        let numbers = &words[..];
        let [weights, bias] = [whole.weights, whole.bias].map(|table| {
            let out = queue.scratch(numbers.len(), table.columns);
            queue.run(Op::Gather { table, numbers, out });
            out
        });
        let [d_weights, d_bias] = [weights, bias].map(|view| zeros(queue, view.rows, view.columns));
        let layers = [Linear { weights, bias }, Linear { weights: d_weights, bias: d_bias }];
        let dx = by_chunks(queue, layers, x, &targets, (first_sampled, boost), lesson);
        queue.run(Op::Scatter { table: whole.weights.gradient(), numbers, rows: d_weights });
        queue.run(Op::Scatter { table: whole.bias.gradient(), numbers, rows: d_bias });
        dx
    }
}

fn by_chunks(
    queue: &mut dyn Queue,
    [layer, gradients]: [Linear; 2],
    x: View,
    targets: &Targets,
    (first_sampled, boost): (usize, f32),
    lesson: &Lesson,
) -> View {
    let most_rows = (lesson.most_values / layer.weights.rows).clamp(FEWEST_ROWS, Loss::MOST_ROWS);
    let chunk = x.rows.div_ceil(x.rows.div_ceil(most_rows));
    let (all_logits, dx) = (queue.scratch(chunk, layer.weights.rows), scratch_like(queue, x));
    for first in (0..x.rows).step_by(chunk) {
        let rows = first..x.rows.min(first + chunk);
        let [x, dx, attention, attention_gradients] =
            [x, dx, targets.attention, targets.d_attention]
                .map(|view| view.some_rows(rows.clone()));
        let logits = all_logits.some_rows(0..rows.len());
        layer.forward(queue, x, logits);
        queue.run(Op::Loss(Loss {
            logits,
            places: &targets.places[rows.start * attention.columns..rows.end * attention.columns],
            targets: &targets.words[rows],
            attention,
            attention_gradients,
            first_sampled,
            boost,
            scale: lesson.scale.unwrap_or(1.0),
        }));
        if lesson.scale.is_some() {
            layer.back_into(gradients, queue, [x, logits, dx], Start::Zero);
        }
    }
    dx
}
