//! A generator turns text into examples, and one update kernel for each device learns from them.

mod copies;
mod cpu;
mod example;
mod generator;
mod gpu;
mod infer;
mod pool;
mod schedule;
mod update;

use alloc::vec::Vec;
use core::ops::Range;

use cpu::CpuTrainer;
pub(super) use example::Member;
use generator::{Generator, Predictor, Scratch, Yield};
use gpu::GpuTrainer;
pub use infer::infer;
use rand::RngExt;
use schedule::{PIECE_TOKENS, Schedule, USUAL_RATE, parts, rate_of_means};

use super::{EmbeddingError, Method, Settings, Subwords, subwords::Spellings};
use crate::{
    compute::{GpuError, cpu::SharedRows, gpu::Gpu},
    container::{Curve, Loss},
    corpus::Corpus,
    job::{Cancelled, Job, Stage, parallel},
    math::{Matrix, random_stream},
};

const COUNT_FOR_UNIT_LENGTH: f32 = 1_000.0;
/// What a native thread takes for one dimension of one example, roughly.
const NATIVE_SECONDS: f64 = 2e-9;
/// Of the most members that a piece could have, which is several times what it does have.
const MEMBERS_LIKE_AN_EXAMPLE: usize = 64;
/// wasm's vectors are a quarter as wide as the widest native ones.
const SLOWDOWN: f64 = if cfg!(target_arch = "wasm32") { 4.0 } else { 1.0 };

#[derive(Clone, Debug)]
pub struct Trained {
    /// For the corpus's most frequent words, in its order.
    pub vectors: Matrix,
    pub subwords: Option<Subwords>,
    /// Doc2Vec's output table, which [`infer`] needs.
    pub outputs: Option<Matrix>,
    pub curve: Vec<f32>,
}

/// What is kept of the two tables.
struct Learnt {
    inputs: Matrix,
    outputs: Option<Matrix>,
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
    generator: Generator<'a>,
    /// Those that get a row while training, which is all or none.
    documents: usize,
    most_in_a_piece: Yield,
    threads: usize,
}

trait Backend {
    fn pieces_in_a_slice(&self) -> u64;

    /// A device that works on meanwhile gives the loss of the slice before.
    async fn train(&mut self, pieces: Range<u64>) -> Result<Loss, GpuError>;

    /// With the loss that hasn't been given yet.
    async fn finish(self) -> Result<(Learnt, Loss), GpuError>;
}

impl<'a> Plan<'a> {
    /// The settings' sizes must be at least 1. `free_memory` is in bytes.
    pub fn new(
        corpus: &'a Corpus,
        settings: &Settings,
        free_memory: u64,
    ) -> Result<Self, EmbeddingError> {
        let &Settings { method, dim, epochs, min_count, seed, .. } = settings;
        let words = corpus.words_with_count(min_count);
        if words < 2 {
            return Err(EmbeddingError::TooFewWords { min_count });
        }
        let counts = &corpus.counts[..words];
        let predictor = match method {
            Method::SkipGram => Predictor::EachWord,
            Method::Cbow => Predictor::MeanOfWords,
            Method::FastText => Predictor::EachSpelling(Spellings::new(&corpus.words, counts)),
            Method::Doc2VecDm => Predictor::MeanOfWordsAndDocument,
            Method::Doc2VecDbow => Predictor::EachWordAndDocument,
        };
        let takes_means = matches!(method, Method::Cbow | Method::Doc2VecDm);
        let rate = if takes_means { rate_of_means(epochs) } else { USUAL_RATE };
        let generator = Generator::new(predictor, &corpus.sequences, counts, settings);
        let plan = Self {
            counts,
            dim,
            seed,
            schedule: Schedule::new(corpus.sequences.tokens().len(), epochs, rate, seed),
            documents: if method.learns_documents() { corpus.documents() } else { 0 },
            most_in_a_piece: generator.most_from(PIECE_TOKENS),
            generator,
            threads: parallel::threads(),
        };
        let bytes = SharedRows::bytes(plan.peak_rows(), dim);
        if bytes > free_memory { Err(plan.out_of_memory()) } else { Ok(plan) }
    }

    /// Trains on one of the CPU's threads, so that no race decides a value and a run repeats.
    #[must_use]
    pub fn repeatable(self) -> Self {
        Self { threads: 1, ..self }
    }

    /// The seconds of one CPU thread's work that a GPU could take over. A short text allows only
    /// batches too small to fill one.
    pub fn seconds_for_a_gpu(&self) -> f64 {
        if gpu::fills_a_card(self) {
            self.piece_seconds() * self.schedule.pieces() as f64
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
        let mut curve = Curve::new(pieces);
        let slice = backend.pieces_in_a_slice().min(curve.steps_in_a_point());
        for slice in parts(0..pieces, slice) {
            let done = self.schedule.progress(slice.start) * words as f64;
            job.step(Stage::Training, done as u64, words).await?;
            curve.add(slice.start, backend.train(slice).await?);
        }
        let (Learnt { inputs, outputs }, last_loss) = backend.finish().await?;
        curve.add(pieces, last_loss);
        job.step(Stage::Training, words, words).await?;
        let curve = curve.points();
        if curve.is_empty() {
            return Err(EmbeddingError::NoContexts.into());
        }
        let (vectors, subwords) = match self.spellings() {
            Some(spellings) => {
                let (vectors, subwords) = spellings.finish(inputs);
                (vectors, Some(subwords))
            }
            None => (inputs, None),
        };
        Ok(Trained { vectors, subwords, outputs, curve })
    }

    fn spellings(&self) -> Option<&Spellings> {
        match &self.generator.predictor {
            Predictor::EachSpelling(spellings) => Some(spellings),
            _ => None,
        }
    }

    /// Of the input table's rows, but for the documents', which follow them.
    fn input_counts(&self) -> &[u64] {
        self.spellings().map_or(self.counts, |spellings| &spellings.counts)
    }

    fn input_rows(&self) -> usize {
        self.input_counts().len() + self.documents
    }

    fn keeps_outputs(&self) -> bool {
        self.documents > 0
    }

    /// How long a piece keeps one CPU thread busy, roughly.
    fn piece_seconds(&self) -> f64 {
        let Yield { examples, members, .. } = self.most_in_a_piece;
        (examples + members / MEMBERS_LIKE_AN_EXAMPLE) as f64
            * self.dim.max(32) as f64
            * NATIVE_SECONDS
            * SLOWDOWN
    }

    fn generate(&self, piece: u64, fresh_windows: usize, scratch: &mut Scratch) {
        let (tokens, mut random) = (self.schedule.tokens(piece), self.schedule.random(piece));
        self.generator.generate(tokens, fresh_windows, &mut random, scratch);
    }

    /// Short vectors learn slowly, as each one's step is in proportion to its partners. So a row
    /// starts longer than word2vec's where it occurs often enough to unlearn a random start.
    fn first_vector(&self, row: usize, vector: &mut [f32]) {
        // Subwords are only ever trained as sums, so they would keep their random part.
        let count = self.counts.get(row).filter(|_| self.spellings().is_none());
        let (dim, count) = (self.dim as f32, count.copied().unwrap_or(0));
        let square_length = (count as f32 / COUNT_FOR_UNIT_LENGTH).min(1.0);
        let bound = libm::sqrtf(3.0 * square_length / dim).max(1.0 / dim);
        // Pieces take their streams from the other end.
        let mut random = random_stream(self.seed, !(row as u64));
        vector.fill_with(|| bound * (2.0 * random.random::<f32>() - 1.0));
    }

    /// Two tables while training; afterwards, what is kept of them and its file.
    fn peak_rows(&self) -> usize {
        let words = self.counts.len();
        let keeps_two = self.keeps_outputs() || self.spellings().is_some();
        self.documents + 2 * (self.input_counts().len() + usize::from(keeps_two) * words)
    }

    fn out_of_memory(&self) -> EmbeddingError {
        out_of_memory(self.peak_rows(), self.counts.len(), self.dim)
    }
}

fn out_of_memory(rows: usize, words: usize, dim: usize) -> EmbeddingError {
    let megabytes = SharedRows::bytes(rows, dim).div_ceil(1_000_000);
    EmbeddingError::OutOfMemory { words, dim, megabytes }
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
