//! Gibbs sampling that gives the same counts on every device.
//!
//! The word-topic counts are frozen while a batch of documents is sampled, so its documents are
//! independent. Noise comes from counters, and a draw is integer arithmetic on shared tables.

mod cpu;
mod gpu;
mod logs;
mod merge;
mod noise;
mod priors;
mod sample;
mod schedule;
mod text;

use alloc::{vec, vec::Vec};

use cpu::CpuTrainer;
use gpu::GpuTrainer;
use logs::{BLOCK, Logs};
use merge::merged;
use priors::Tally;
use rand::Rng;
use schedule::{Stage, first_priors, warm_start, with_spare_topics};
use text::Text;

use super::{Settings, TopicError, Topics};
use crate::{
    compute::{GpuError, gpu::Gpu},
    container::{Curve, Loss},
    job::{self, Cancelled, Job},
    math::{Random, random_stream},
};

/// The topic of a token that hasn't been drawn yet.
const UNASSIGNED: u16 = u16::MAX;
/// Priors are learnt, and the loss is measured, after each run of so many sweeps.
const SWEEPS_IN_A_RUN: usize = 5;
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
    warm_start: [Stage; 4],
}

#[derive(Default)]
struct State {
    /// By token.
    topics: Vec<u16>,
    /// A row of topics for each word.
    counts: Vec<u32>,
}

impl State {
    fn unassigned(text: &Text, topics: usize) -> Self {
        Self {
            topics: vec![UNASSIGNED; text.words.len()],
            counts: vec![0; text.vocabulary() * topics],
        }
    }

    /// Each topic's tokens.
    fn totals(&self, text: &Text) -> Vec<u32> {
        let mut totals = vec![0; self.counts.len() / text.vocabulary()];
        for row in self.counts.chunks_exact(totals.len()) {
            totals.iter_mut().zip(row).for_each(|(total, count)| *total += count);
        }
        totals
    }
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
        let bytes = 7 * tokens
            + 8 * vocabulary as u64 * with_spare_topics(topics).next_multiple_of(BLOCK) as u64;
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
        self.run(|state| Ok(CpuTrainer::new(&self.text, state)), job).await
    }

    pub async fn on_gpu(&self, gpu: &Gpu, job: Job<'_>) -> Result<Trained, Stop> {
        self.run(|state| GpuTrainer::new(&self.text, &state, gpu), job).await
    }

    fn draws(&self) -> u64 {
        let tokens =
            |batches: usize| u64::from(self.text.bounds[self.text.batches[batches - 1].end]);
        let warm = self.warm_start.iter().map(|stage| tokens(stage.batches) * stage.passes as u64);
        warm.sum::<u64>() + tokens(self.text.batches.len()) * self.settings.iterations as u64
    }

    async fn run<B: Backend>(
        &self,
        start: impl Fn(State) -> Result<B, GpuError>,
        job: Job<'_>,
    ) -> Result<Trained, Stop> {
        let Self { text, settings, warm_start: [first, later @ ..] } = self;
        let mut chain = Chain {
            text,
            keys: random_stream(settings.seed, 0),
            job,
            drawn: 0,
            draws: self.draws(),
        };
        let state = {
            let mut backend = start(State::unassigned(text, first.priors.alpha.len()))?;
            chain.warm(&mut backend, first).await?;
            core::mem::take(backend.state().await?)
        };
        let mut backend = start(merged(state, text, settings.topics))?;
        for stage in later {
            chain.warm(&mut backend, stage).await?;
        }
        self.iterate(&mut chain, backend).await
    }

    async fn iterate(
        &self,
        chain: &mut Chain<'_>,
        mut backend: impl Backend,
    ) -> Result<Trained, Stop> {
        let Self { text, settings, .. } = self;
        let runs = settings.iterations.div_ceil(SWEEPS_IN_A_RUN);
        let (mut priors, mut curve) = (first_priors(settings), Curve::new(runs as u64));
        let learns = settings.alpha.is_none() || settings.eta.is_none();
        for run in 0..runs {
            if run == 0 || learns {
                backend.set_logs(Logs::new(&priors, text));
            }
            let sweeps = SWEEPS_IN_A_RUN.min(settings.iterations - run * SWEEPS_IN_A_RUN);
            chain.sample(&mut backend, text.batches.len(), sweeps).await?;
            let tally = Tally::new(text, backend.state().await?);
            if settings.alpha.is_none() {
                tally.learn_alpha(&mut priors.alpha);
            }
            if settings.eta.is_none() {
                tally.learn_eta(&mut priors.eta);
            }
            curve.add(run as u64, Loss { sum: tally.loss(&priors), count: 1 });
        }
        let counts = core::mem::take(&mut backend.state().await?.counts);
        Ok(Trained { topics: Topics::new(counts, priors).by_size(), curve: curve.points() })
    }
}

struct Chain<'a> {
    text: &'a Text,
    keys: Random,
    job: Job<'a>,
    drawn: u64,
    draws: u64,
}

impl Chain<'_> {
    async fn warm(&mut self, backend: &mut impl Backend, stage: &Stage) -> Result<(), Stop> {
        backend.set_logs(Logs::new(&stage.priors, self.text));
        self.sample(backend, stage.batches, stage.passes).await
    }

    async fn sample(
        &mut self,
        backend: &mut impl Backend,
        batches: usize,
        passes: usize,
    ) -> Result<(), Stop> {
        for batch in (0..passes).flat_map(|_| 0..batches) {
            backend.visit(Visit { batch, key: self.keys.next_u32() }).await?;
            self.drawn += self.text.span(self.text.batches[batch].clone()).len() as u64;
            self.job.step(job::Stage::Training, self.drawn, self.draws).await?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;
