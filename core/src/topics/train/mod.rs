//! Gibbs sampling that gives the same counts on every device.
//!
//! The word-topic counts are frozen while a batch of documents is sampled, so its documents are
//! independent. Noise comes from counters, and a draw is integer arithmetic on shared tables.

mod cpu;
mod gpu;
mod logs;
mod noise;
mod priors;
mod sample;
mod schedule;
mod text;

use alloc::vec::Vec;

use cpu::CpuTrainer;
use gpu::GpuTrainer;
use logs::{BLOCK, Logs};
use priors::Tally;
use rand::Rng;
use schedule::{Stage, first_priors, warm_start};
use text::Text;

use super::{Settings, TopicError, Topics};
use crate::{
    compute::{GpuError, gpu::Gpu},
    job::{self, Cancelled, Job},
    math::{Random, random_stream},
};

/// The topic of a token that hasn't been drawn yet.
const UNASSIGNED: u16 = u16::MAX;
/// Priors are learnt, and the loss is measured, after each run of so many sweeps.
const SWEEPS_IN_A_RUN: usize = 5;
const CURVE_POINTS: usize = 50;
/// What a native thread takes for a token, and for each block of its topics, roughly.
const TOKEN_SECONDS: f64 = 10e-9;
const BLOCK_SECONDS: f64 = 2e-9;

#[derive(Clone, Debug, PartialEq)]
pub struct Trained {
    pub topics: Topics,
    pub curve: Vec<f32>,
}

/// Why training ended without topics.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error(transparent)]
pub enum Stop {
    Cancelled(#[from] Cancelled),
    Gpu(#[from] GpuError),
}

/// Settings that have been checked against a text, ready to run on either device.
pub struct Plan {
    text: Text,
    settings: Settings,
    warm_start: Vec<Stage>,
}

struct State {
    /// By token.
    topics: Vec<u16>,
    /// A row of topics for each word.
    counts: Vec<u32>,
}

/// One pass over one batch.
#[derive(Clone, Copy)]
struct Visit {
    batch: usize,
    /// Decides the noise.
    key: u32,
}

trait Backend {
    async fn visit(&mut self, visit: Visit) -> Result<(), GpuError>;

    fn set_logs(&mut self, logs: Logs);

    async fn state(&mut self) -> Result<&mut State, GpuError>;
}

impl Plan {
    /// Trains on the words below `vocabulary`, of which the documents must hold at least one.
    /// `settings` must be within their limits, and `free_memory` is in bytes.
    pub fn new(
        documents: &[&[u32]],
        vocabulary: usize,
        settings: &Settings,
        free_memory: u64,
    ) -> Result<Self, TopicError> {
        let tokens: u64 = documents.iter().map(|words| words.len() as u64).sum();
        if tokens > u32::MAX.into() {
            return Err(TopicError::TooManyTokens);
        }
        // A word and a topic for each token; counts, and a file or probabilities made of them.
        let topics = settings.topics;
        let bytes = 7 * tokens + 8 * vocabulary as u64 * topics.next_multiple_of(BLOCK) as u64;
        if bytes > free_memory {
            let megabytes = bytes.div_ceil(1_000_000);
            return Err(TopicError::OutOfMemory { words: vocabulary, topics, megabytes });
        }
        let text = Text::new(documents, vocabulary, topics);
        if text.words.is_empty() {
            return Err(TopicError::NoWords { min_count: settings.min_count });
        }
        Ok(Self { warm_start: warm_start(&text, settings), text, settings: *settings })
    }

    /// The seconds of one CPU thread's work that a GPU could take over.
    pub fn seconds_for_a_gpu(&self) -> f64 {
        let each = TOKEN_SECONDS + BLOCK_SECONDS * self.settings.topics.div_ceil(BLOCK) as f64;
        if gpu::fills_a_card(&self.text) { self.draws() as f64 * each } else { 0.0 }
    }

    pub async fn on_cpu(&self, job: Job<'_>) -> Result<Trained, Stop> {
        self.run(CpuTrainer::new(&self.text, self.settings.topics), job).await
    }

    pub async fn on_gpu(&self, gpu: &Gpu, job: Job<'_>) -> Result<Trained, Stop> {
        self.run(GpuTrainer::new(&self.text, self.settings.topics, gpu)?, job).await
    }

    fn draws(&self) -> u64 {
        let tokens =
            |batches: usize| u64::from(self.text.bounds[self.text.batches[batches - 1].end]);
        let warm = self.warm_start.iter().map(|stage| tokens(stage.batches) * stage.passes as u64);
        warm.sum::<u64>() + tokens(self.text.batches.len()) * self.settings.iterations as u64
    }

    async fn run(&self, backend: impl Backend, job: Job<'_>) -> Result<Trained, Stop> {
        let Self { text, settings, .. } = self;
        let keys = random_stream(settings.seed, 0);
        let mut chain = Chain { text, backend, keys, job, drawn: 0, draws: self.draws() };
        for stage in &self.warm_start {
            chain.backend.set_logs(Logs::new(&stage.priors, text));
            chain.sample(stage.batches, stage.passes).await?;
        }
        let (mut priors, mut curve) = (first_priors(settings), Vec::new());
        let runs = settings.iterations.div_ceil(SWEEPS_IN_A_RUN);
        let learns = settings.alpha.is_none() || settings.eta.is_none();
        for run in 0..runs {
            if run == 0 || learns {
                chain.backend.set_logs(Logs::new(&priors, text));
            }
            let sweeps = SWEEPS_IN_A_RUN.min(settings.iterations - run * SWEEPS_IN_A_RUN);
            chain.sample(text.batches.len(), sweeps).await?;
            let tally = Tally::new(text, chain.backend.state().await?);
            if settings.alpha.is_none() {
                tally.learn_alpha(&mut priors.alpha);
            }
            if settings.eta.is_none() {
                tally.learn_eta(&mut priors.eta);
            }
            if curve.len() < (run + 1) * CURVE_POINTS / runs || runs <= CURVE_POINTS {
                curve.push(tally.loss(&priors) as f32);
            }
        }
        let counts = core::mem::take(&mut chain.backend.state().await?.counts);
        Ok(Trained { topics: Topics::new(counts, priors).by_size(), curve })
    }
}

struct Chain<'a, B> {
    text: &'a Text,
    backend: B,
    keys: Random,
    job: Job<'a>,
    drawn: u64,
    draws: u64,
}

impl<B: Backend> Chain<'_, B> {
    async fn sample(&mut self, batches: usize, passes: usize) -> Result<(), Stop> {
        for batch in (0..passes).flat_map(|_| 0..batches) {
            self.backend.visit(Visit { batch, key: self.keys.next_u32() }).await?;
            self.drawn += self.text.span(self.text.batches[batch].clone()).len() as u64;
            self.job.step(job::Stage::Training, self.drawn, self.draws).await?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;
