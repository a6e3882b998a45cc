//! A generator turns text into examples, and one update kernel for each device learns from them.

mod copies;
mod cpu;
mod example;
mod gpu;
mod schedule;
mod skipgram;
mod update;

use alloc::vec::Vec;
use core::ops::Range;

use cpu::CpuTrainer;
use example::Loss;
use gpu::GpuTrainer;
use rand::RngExt;
use schedule::{PIECE_TOKENS, Schedule, parts};
use skipgram::{Examples, SkipGram};

use super::{EmbeddingError, Settings};
use crate::{
    compute::{GpuError, cpu::SharedRows, gpu::Gpu},
    corpus::Corpus,
    job::{Cancelled, Job, Stage},
    math::{Matrix, random_stream},
};

const CURVE_POINTS: u64 = 50;
/// What a native thread takes for one dimension of one example, roughly.
const NATIVE_SECONDS: f64 = 2e-9;
/// wasm's vectors are a quarter as wide as the widest native ones.
const SLOWDOWN: f64 = if cfg!(target_arch = "wasm32") { 4.0 } else { 1.0 };

#[derive(Clone, Debug, PartialEq)]
pub struct Trained {
    /// For the corpus's most frequent words, in its order.
    pub vectors: Matrix,
    pub curve: Vec<f32>,
}

/// Why training ended without vectors.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error(transparent)]
pub enum Stop {
    Cancelled(#[from] Cancelled),
    Gpu(#[from] GpuError),
    Embedding(#[from] EmbeddingError),
}

/// Training on a corpus, ready to run on either device.
pub struct Plan<'a> {
    /// Of the words that get a vector.
    counts: &'a [u64],
    dim: usize,
    seed: u64,
    schedule: Schedule,
    generator: SkipGram<'a>,
    most_examples_in_a_piece: usize,
    /// How long a piece keeps one CPU thread busy.
    piece_seconds: f64,
}

trait Backend {
    fn pieces_in_a_slice(&self) -> u64;

    /// A device that works on meanwhile gives the loss of the slice before.
    async fn train(&mut self, pieces: Range<u64>) -> Result<Loss, GpuError>;

    /// The input vectors, and the loss that hasn't been given yet.
    async fn finish(self) -> Result<(Matrix, Loss), GpuError>;
}

impl<'a> Plan<'a> {
    /// The settings' sizes must be at least 1. `free_memory` is in bytes.
    pub fn new(
        corpus: &'a Corpus,
        settings: &Settings,
        free_memory: u64,
    ) -> Result<Self, EmbeddingError> {
        let &Settings { dim, epochs, min_count, seed, .. } = settings;
        let words = corpus.words_with_count(min_count);
        if words < 2 {
            return Err(EmbeddingError::TooFewWords { min_count });
        }
        let most_examples_in_a_piece = PIECE_TOKENS * SkipGram::most_examples_for_a_token(settings);
        let counts = &corpus.counts[..words];
        let plan = Self {
            counts,
            dim,
            seed,
            schedule: Schedule::new(corpus.sequences.tokens().len(), epochs, seed),
            generator: SkipGram::new(&corpus.sequences, counts, settings),
            most_examples_in_a_piece,
            piece_seconds: most_examples_in_a_piece as f64
                * dim.max(32) as f64
                * NATIVE_SECONDS
                * SLOWDOWN,
        };
        if plan.bytes() > free_memory { Err(plan.out_of_memory()) } else { Ok(plan) }
    }

    /// The seconds of one CPU thread's work that a GPU could take over. A short text allows only
    /// batches too small to fill one.
    pub fn seconds_for_a_gpu(&self) -> f64 {
        if gpu::fills_a_card(self) {
            self.piece_seconds * self.schedule.pieces() as f64
        } else {
            0.0
        }
    }

    pub async fn on_cpu(&self, job: Job<'_>) -> Result<Trained, Stop> {
        self.run(CpuTrainer::new(self).ok_or_else(|| self.out_of_memory())?, job).await
    }

    pub async fn on_gpu(&self, gpu: &Gpu, job: Job<'_>) -> Result<Trained, Stop> {
        self.run(GpuTrainer::new(self, gpu)?, job).await
    }

    async fn run(&self, mut backend: impl Backend, job: Job<'_>) -> Result<Trained, Stop> {
        let (pieces, words) = (self.schedule.pieces(), self.schedule.words());
        let mut losses = [Loss::default(); CURVE_POINTS as usize];
        let slice = backend.pieces_in_a_slice().min(pieces.div_ceil(CURVE_POINTS));
        for slice in parts(0..pieces, slice) {
            let done = self.schedule.progress(slice.start) * words as f64;
            job.step(Stage::Training, done as u64, words).await?;
            let point = slice.start * CURVE_POINTS / pieces;
            losses[point as usize] += backend.train(slice).await?;
        }
        let (vectors, last_loss) = backend.finish().await?;
        losses[CURVE_POINTS as usize - 1] += last_loss;
        job.step(Stage::Training, words, words).await?;
        let curve: Vec<f32> = losses.into_iter().filter_map(Loss::mean).collect();
        if curve.is_empty() {
            return Err(EmbeddingError::NoContexts.into());
        }
        Ok(Trained { vectors, curve })
    }

    fn generate(&self, piece: u64, examples: &mut Examples) {
        self.generator.generate(
            self.schedule.tokens(piece),
            &mut self.schedule.random(piece),
            examples,
        );
    }

    fn first_vector(&self, word: usize, vector: &mut [f32]) {
        // Pieces take their streams from the other end.
        let mut random = random_stream(self.seed, !(word as u64));
        vector.fill_with(|| (2.0 * random.random::<f32>() - 1.0) / self.dim as f32);
    }

    /// Two tables while training; afterwards, the vectors and their file.
    fn bytes(&self) -> u64 {
        2 * SharedRows::bytes(self.counts.len(), self.dim)
    }

    fn out_of_memory(&self) -> EmbeddingError {
        let megabytes = self.bytes().div_ceil(1_000_000);
        EmbeddingError::OutOfMemory { words: self.counts.len(), dim: self.dim, megabytes }
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec;

    use super::*;

    #[test]
    fn tables_that_memory_cannot_hold_are_refused_before_they_are_made() {
        let corpus = Corpus { counts: vec![5; 1_000], ..Corpus::default() };
        let settings = Settings { dim: 10_000, ..Settings::default() };
        let refusal = EmbeddingError::OutOfMemory { words: 1_000, dim: 10_000, megabytes: 80 };
        assert_eq!(Plan::new(&corpus, &settings, 79_000_000).err(), Some(refusal));
    }
}
