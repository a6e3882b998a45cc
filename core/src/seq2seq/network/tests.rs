use alloc::{rc::Rc, vec::Vec};

use pollster::block_on;
use serde::Deserialize;

use super::*;
use crate::{
    compute::dense::{Adam, Engine},
    seq2seq::{Choices, vocabulary::END},
};

/// A line of the file that `benches/peers/torch_reference.py` writes.
#[derive(Deserialize)]
struct Case {
    choices: Choices,
    pairs: Vec<[Vec<u32>; 2]>,
    /// Of the first pair, before training.
    logits: Vec<f32>,
    attention: Vec<f32>,
    losses: Vec<f32>,
}

fn cases() -> impl Iterator<Item = (Case, Network, Weights)> {
    include_str!("pytorch.jsonl").lines().map(|line| {
        let case: Case = serde_json::from_str(line).unwrap();
        let settings = case.choices.over(&Settings::default()).unwrap();
        let network = Network::new(&settings, settings.vocab);
        let mut weights = network.zeros();
        for (matrix, parameter) in Rc::make_mut(&mut weights).iter_mut().zip(&network.parameters) {
            let seed = 31 * parameter.name.bytes().map(usize::from).sum::<usize>();
            for (index, value) in matrix.values_mut().iter_mut().enumerate() {
                *value = (((index * index + seed) % 1009) as f32).sin()
                    / (settings.hidden as f32).sqrt();
            }
        }
        (case, network, weights)
    })
}

fn loss(engine: &mut Engine, network: &Network, case: &Case, lesson: Lesson) -> f32 {
    let pairs = Vec::from_iter(case.pairs.iter().map(|[input, output]| Pair { input, output }));
    engine.each([lesson], |queue, mut lesson| network.learn(queue, &pairs, &mut lesson));
    block_on(engine.take_loss()).unwrap() as f32
}

fn plain(scale: f32) -> Lesson {
    Lesson { scale: Some(scale), noise: Noise::none(), sampled: 0, most_values: 1 << 20 }
}

#[track_caller]
fn assert_close(found: &[f32], expected: &[f32], within: f32) {
    let is_close = found.iter().zip(expected).all(|(a, b)| (a - b).abs() < within);
    assert!(is_close && found.len() == expected.len(), "{found:?}\n{expected:?}");
}

#[test]
fn writing_step_by_step_gives_pytorchs_outputs() {
    for (case, network, weights) in cases() {
        let (mut engine, [input, output]) = (Engine::new(&weights, None), &case.pairs[0]);
        let steps = engine.each([()], |queue, ()| {
            let encoded =
                network.encode(queue, Sequences::new([&input[..]].into_iter()), &mut Noise::none());
            let (mut trail, mut last, mut kinds) =
                (network.trail(input), END, alloc::vec![0; input.len()]);
            Vec::from_iter(output.iter().map(|&token| {
                trail.tell(&mut kinds);
                trail.write(token);
                network.step(
                    queue,
                    &encoded,
                    (&[core::mem::replace(&mut last, token)], &kinds),
                    &encoded.states,
                )
            }))
        });
        let read = |views: Vec<View>| block_on(engine.read(0, &views)).unwrap().concat();
        assert_close(&read(steps[0].iter().map(|step| step.logits).collect()), &case.logits, 1e-4);
        assert_close(
            &read(steps[0].iter().filter_map(|step| step.attention).collect()),
            &case.attention,
            1e-4,
        );
    }
}

#[test]
fn ten_losses_on_a_padded_batch_are_pytorchs() {
    for (case, network, weights) in cases() {
        let mut engine = Engine::new(&weights, None);
        engine.set_moments([network.zeros(), network.zeros()]);
        let losses = (1..=10).map(|step| {
            let loss = loss(&mut engine, &network, &case, plain(0.25));
            engine.update(Adam { rate: 0.01, clip: 1.0, step });
            loss
        });
        assert_close(&Vec::from_iter(losses), &case.losses, 1e-3);
    }
}

#[test]
fn gradients_match_finite_differences_with_dropout_and_sampling() {
    const NUDGE: f32 = 0.004;
    let noisy = || Lesson {
        noise: Noise { dropout: 0.2, random: random_stream(3, 0) },
        sampled: 4,
        ..plain(1.0)
    };
    for (case, network, weights) in cases() {
        let mut engine = Engine::new(&weights, None);
        loss(&mut engine, &network, &case, noisy());
        for (number, Parameter { name, shape, .. }) in network.parameters.iter().enumerate() {
            let copy = engine.each([()], |queue, ()| {
                let table = View::whole(Tensor::Gradient(number), shape[0], shape[1]);
                let out = scratch_like(queue, table);
                queue.run(Op::Gather { table, numbers: &Vec::from_iter(0..shape[0] as u32), out });
                out
            });
            let gradient = block_on(engine.read(0, &copy)).unwrap().concat();
            for index in (0..gradient.len()).step_by(gradient.len() / 12 + 1) {
                let [up, down] = [NUDGE, -NUDGE].map(|nudge| {
                    let mut nudged = weights.clone();
                    Rc::make_mut(&mut nudged)[number].values_mut()[index] += nudge;
                    loss(&mut Engine::new(&nudged, None), &network, &case, noisy())
                });
                let (slope, found) = ((up - down) / (2.0 * NUDGE), gradient[index]);
                assert!(
                    (slope - found).abs() < 0.004 + 0.01 * slope.abs(),
                    "{name}[{index}]: {found} for {slope}"
                );
            }
        }
    }
}

#[test]
fn chunks_of_logits_change_no_loss() {
    let (mut case, network, weights) = cases().next().unwrap();
    case.pairs = case.pairs.iter().cycle().take(30).cloned().collect();
    let in_chunks = Lesson { most_values: 1, ..plain(1.0) };
    let found = loss(&mut Engine::new(&weights, None), &network, &case, in_chunks);
    assert_close(&[found / 10.0], &case.losses[..1], 1e-3);
}
