//! A batch, shared among an engine's lanes.

use alloc::vec::Vec;

use rand::SeedableRng;

use crate::{
    compute::dense::Engine,
    math::Random,
    seq2seq::{
        Settings,
        network::{Lesson, Network, Noise, Pair},
    },
};

/// With fewer pairs, a thread spends more on its own copy of the gradients than it saves.
const FEWEST_PAIRS_IN_A_LANE: usize = 8;

/// What tells training from measuring.
pub struct Teaching<'a> {
    pub settings: &'a Settings,
    /// Multiplies the gradients.
    pub scale: f32,
    pub random: Random,
}

pub fn lanes_for(pairs: usize, lanes: usize) -> usize {
    (pairs / FEWEST_PAIRS_IN_A_LANE).clamp(1, lanes)
}

/// Adds the pairs' loss to the engine's, and with `teaching` their gradients.
pub fn run(
    engine: &mut Engine,
    network: &Network,
    pairs: &[Pair<'_>],
    mut teaching: Option<Teaching<'_>>,
) {
    let (lanes, most_values) = (lanes_for(pairs.len(), engine.lanes()), engine.most_values());
    let [input, output] = [|pair: &Pair| pair.input.len(), |pair: &Pair| pair.output.len()]
        .map(|side| pairs.iter().map(side).max().unwrap_or(1));
    let fewest = if engine.is_gpu() { 1 } else { FEWEST_PAIRS_IN_A_LANE };
    let at_once = (most_values / network.widest(input, output)).max(fewest);
    let share = |lane: usize| {
        let lesson = match &mut teaching {
            Some(Teaching { settings, scale, random }) => Lesson {
                scale: Some(*scale),
                noise: Noise { dropout: settings.dropout as f32, random: Random::from_rng(random) },
                sampled: settings.sampled,
                most_values,
            },
            None => Lesson { scale: None, noise: Noise::none(), sampled: 0, most_values },
        };
        (Vec::from_iter(pairs.iter().skip(lane).step_by(lanes).copied()), lesson)
    };
    engine.each((0..lanes).map(share), |queue, (pairs, mut lesson)| {
        let part = pairs.len().div_ceil(pairs.len().div_ceil(at_once));
        pairs.chunks(part).for_each(|part| network.learn(queue, part, &mut lesson));
    });
}
