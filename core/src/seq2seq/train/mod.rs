//! Training, a few steps at a time, so that a front end can save a checkpoint between any two calls.
//!
//! No step depends on how long the run will be: the rate falls with the step alone, and the model is
//! a running average of the weights. A run can therefore stop anywhere, or go on past its end.

mod checkpoint;
mod lessons;
mod pairs;
mod rounds;

use alloc::{rc::Rc, vec::Vec};

pub use checkpoint::Checkpoint;
use lessons::Teaching;
pub use pairs::{Pairs, learn_vocabulary};
pub use rounds::Round;

use super::{Seq2seq, Seq2seqError, Settings, Vocabulary, network::Network};
use crate::{
    compute::{
        GpuError, Processor,
        dense::{Adam, Engine, Weights},
        gpu::Gpu,
    },
    container::{Manifest, ModelError},
    job::parallel,
    math::{Random, random_stream},
};

const WARM_UP_STEPS: f32 = 100.0;
/// From here on, the rate falls with the root of the step.
const STEPS_AT_FULL_RATE: f32 = 1_000.0;
const CLIP: f32 = 1.0;
const STEPS_BETWEEN_AVERAGES: u64 = 16;
/// The average reaches back over about one part in so many of the steps (Shamir and Zhang 2013).
const AVERAGE_RECENCY: f32 = 8.0;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Stop {
    #[error(transparent)]
    Seq2seq(#[from] Seq2seqError),
    #[error(transparent)]
    Gpu(#[from] GpuError),
    #[error(transparent)]
    Model(#[from] ModelError),
}

/// Independent streams of a seed's random numbers.
#[derive(Clone, Copy)]
pub enum Stream {
    HoldingOut,
    Epoch(u64),
    Step(u64),
}

impl Stream {
    pub fn of(self, seed: u64) -> Random {
        let number = match self {
            Self::HoldingOut => 1,
            Self::Epoch(epoch) => 2 + 2 * epoch,
            Self::Step(step) => 3 + 2 * step,
        };
        random_stream(seed, number)
    }
}

pub struct Text {
    pub training: Pairs,
    /// May be empty.
    pub validation: Pairs,
}

/// All that a run has come to, beside its text.
pub struct State {
    /// With the averaged weights and the curves.
    pub model: Seq2seq,
    weights: Weights,
    moments: [Weights; 2],
    tally: Tally,
}

#[derive(Default)]
struct Tally {
    step: u64,
    /// Since the last round.
    loss: f64,
    tokens: u64,
    /// The average of the lowest validation loss.
    best: Option<Weights>,
}

impl State {
    /// Refuses a model whose training wouldn't fit in `memory` bytes.
    pub fn new(
        manifest: Manifest,
        settings: Settings,
        vocabulary: Vocabulary,
        memory: u64,
    ) -> Result<Self, Seq2seqError> {
        /// The weights, two moments, the average and the best, and a checkpoint of them.
        const COPIES: usize = 10;
        let network = Network::new(&settings, vocabulary.size());
        // Each lane has gradients, and the weights laid out for products both ways.
        let copies = COPIES.max(5 + 3 * lessons::lanes_for(settings.batch, parallel::threads()));
        let bytes = network.values() as u64 * (copies * size_of::<f32>()) as u64;
        if bytes > memory {
            return Err(Seq2seqError::OutOfMemory { megabytes: bytes.div_ceil(1_000_000) });
        }
        let (weights, moments) =
            (network.first_weights(settings.seed), [network.zeros(), network.zeros()]);
        let model = Seq2seq { manifest, settings, vocabulary, weights: weights.clone(), network };
        Ok(Self { model, weights, moments, tally: Tally::default() })
    }
}

pub struct Trainer {
    model: Seq2seq,
    text: Text,
    tally: Tally,
    engine: Engine,
    /// Makes a batch's gradient that of the mean token. Its own count of tokens would favour the
    /// short outputs, which are batched together.
    scale: f32,
    /// An epoch, and its batches.
    order: (u64, Vec<Vec<usize>>),
}

impl Trainer {
    pub fn new(state: State, text: Text, gpu: Option<&Gpu>) -> Self {
        let State { model, weights, moments, tally } = state;
        let mut engine = Engine::new(&weights, gpu);
        engine.set_moments(moments);
        let tokens_in_a_pair = text.training.tokens()[1] as f32 / text.training.len() as f32;
        let scale = 1.0 / (tokens_in_a_pair * model.settings.batch.min(text.training.len()) as f32);
        Self { model, text, tally, engine, scale, order: (u64::MAX, Vec::new()) }
    }

    pub fn processor(&self) -> Processor {
        self.engine.processor()
    }

    pub fn step(&self) -> u64 {
        self.tally.step
    }

    pub fn steps_in_an_epoch(&self) -> u64 {
        self.text.training.len().div_ceil(self.model.settings.batch) as u64
    }

    /// About how many pairs so many steps learn.
    pub fn pairs_in(&self, steps: u64) -> u64 {
        steps.saturating_mul(self.text.training.len() as u64) / self.steps_in_an_epoch()
    }

    /// Takes one step, or on a GPU all up to the next average, but none past `last_step`.
    pub async fn advance(&mut self, last_step: u64) -> Result<Option<Round>, Stop> {
        let is_at_average = |step: u64| step.is_multiple_of(STEPS_BETWEEN_AVERAGES);
        loop {
            self.learn_batch();
            if !self.engine.is_gpu()
                || is_at_average(self.tally.step)
                || self.tally.step >= last_step
            {
                break;
            }
        }
        self.tally.loss += self.engine.take_loss().await?;
        if !self.tally.loss.is_finite() {
            return Err(Seq2seqError::Diverged { step: self.tally.step }.into());
        }
        if is_at_average(self.tally.step) {
            self.average(STEPS_BETWEEN_AVERAGES).await?;
        }
        let ends_round = self.tally.step.is_multiple_of(self.steps_in_a_round());
        Ok(if ends_round { Some(self.close_round().await?) } else { None })
    }

    /// The model of the lowest validation loss, and the last round if it was cut short.
    pub async fn finish(mut self) -> Result<(Seq2seq, Option<Round>), Stop> {
        let mut round = None;
        if self.tally.tokens > 0 {
            self.average(self.tally.step % STEPS_BETWEEN_AVERAGES).await?;
            round = Some(self.close_round().await?);
        }
        self.model.manifest.settings["steps"] = self.tally.step.into();
        Ok((
            Seq2seq { weights: self.tally.best.unwrap_or(self.model.weights), ..self.model },
            round,
        ))
    }

    fn learn_batch(&mut self) {
        let (step, steps, settings) =
            (self.tally.step, self.steps_in_an_epoch(), &self.model.settings);
        if self.order.0 != step / steps {
            let mut random = Stream::Epoch(step / steps).of(settings.seed);
            self.order = (step / steps, self.text.training.batches(settings.batch, &mut random));
        }
        let batch = self.order.1[(step % steps) as usize].iter();
        let pairs = Vec::from_iter(batch.map(|&index| self.text.training.get(index)));
        let teaching =
            Teaching { settings, scale: self.scale, random: Stream::Step(step).of(settings.seed) };
        lessons::run(&mut self.engine, &self.model.network, &pairs, Some(teaching));

        self.tally.step += 1;
        self.tally.tokens += pairs.iter().map(|pair| pair.output.len() as u64).sum::<u64>();
        let step = self.tally.step;
        let share =
            (step as f32 / WARM_UP_STEPS).min(libm::sqrtf(STEPS_AT_FULL_RATE / step as f32));
        self.engine.update(Adam { rate: settings.rate as f32 * share.min(1.0), clip: CLIP, step });
    }

    /// Moves the average toward the weights, which stand for the last `steps`.
    async fn average(&mut self, steps: u64) -> Result<(), GpuError> {
        let share = (AVERAGE_RECENCY * steps as f32 / self.tally.step as f32).min(1.0);
        let weights = self.engine.weights().await?;
        for (average, weight) in
            Rc::make_mut(&mut self.model.weights).iter_mut().zip(weights.iter())
        {
            let pairs = average.values_mut().iter_mut().zip(weight.values());
            pairs.for_each(|(average, weight)| *average += share * (weight - *average));
        }
        Ok(())
    }
}
