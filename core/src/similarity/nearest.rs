//! Each document's nearest, by its words alone or in a [`Space`].

use alloc::{vec, vec::Vec};
use core::ops::Range;

use super::{Index, Pair, Scorer, Searcher, Space, sort_by_likeness};
use crate::{
    compute::{
        GpuError,
        gpu::{Gpu, GpuMatrix},
    },
    job::{Cancelled, Job, Stage, parallel},
    math::{Matrix, Panels, highest},
    weights::Weights,
};

/// Queries for a thread in a slice of the job.
const SLICE: usize = 10 * Panels::BATCH;
/// Up to this many words in all pairs, every pair is scored in full.
const WORDS_TO_SCORE_ALL: u64 = 100_000_000;
/// Beyond that, a query is scored against the nearest by words and the nearest by meaning: of each,
/// twice as many as are wanted and this many more.
const SPARE_CANDIDATES: usize = 10;
/// Of one thread's dense kernel.
const PRODUCTS_A_SECOND: f64 = if cfg!(target_arch = "wasm32") { 8e9 } else { 4e10 };
/// A GPU's results come back to the CPU at about this rate, however fast it computes them.
const COSINES_READ_A_SECOND: f64 = 1e9;

#[derive(Clone, Debug)]
pub struct Nearest {
    pub queries: Range<usize>,
    pub targets: Range<usize>,
    pub top: usize,
}

impl Nearest {
    pub async fn by_words(&self, weights: &Weights, job: Job<'_>) -> Result<Vec<Pair>, Cancelled> {
        let index = Index::new(weights, self.targets.clone());
        let mut searchers: Vec<_> = (0..self.threads()).map(|_| index.searcher()).collect();
        let search = |searcher: &mut Searcher<'_>, document| searcher.nearest(document, self.top);
        let mut pairs = Vec::new();
        for slice in self.slices(SLICE * parallel::threads()) {
            self.report(&slice, job).await?;
            pairs.extend(joined(parallel::share(&mut searchers, slice, search)));
        }
        Ok(pairs)
    }

    /// The seconds of one CPU thread that a GPU could save [`Self::in_space`].
    pub fn seconds_for_a_gpu(&self, space: &Space<'_>) -> f64 {
        let on_cpu = space.directions.columns() as f64 / PRODUCTS_A_SECOND;
        let reading = parallel::threads() as f64 / COSINES_READ_A_SECOND;
        self.queries.len() as f64 * self.targets.len() as f64 * (on_cpu - reading)
    }

    /// If the GPU fails, the CPU goes on from there, and the error comes with the result.
    pub async fn in_space(
        &self,
        space: &Space<'_>,
        gpu: Option<Gpu>,
        job: Job<'_>,
    ) -> Result<(Vec<Pair>, Option<GpuError>), Cancelled> {
        let (directions, targets) = (&space.directions, self.targets.len());
        let candidates =
            Matrix::new(directions.some_rows(self.targets.clone()).into(), directions.columns());
        let panels = Panels::new(&candidates);
        let index =
            (!self.scores_all(space)).then(|| Index::new(space.weights, self.targets.clone()));
        let mut rankers: Vec<_> =
            (0..self.threads()).map(|_| Ranker::new(self, space, index.as_ref())).collect();
        let size = (SLICE * parallel::threads()).min(self.queries.len()).max(1);
        let mut uploaded =
            gpu.filter(|_| targets > 0).map(|gpu| GpuMatrix::new(gpu, &candidates, size));
        let (mut pairs, mut gpu_error) = (Vec::new(), None);
        for slice in self.slices(size) {
            self.report(&slice, job).await?;
            if let Some(matrix) = &uploaded {
                match matrix.times(directions.some_rows(slice.clone())).await {
                    Ok(cosines) => {
                        let rows = slice.zip(cosines.chunks_exact(targets));
                        let rank = |ranker: &mut Ranker<'_>, (query, row)| ranker.rank(query, row);
                        pairs.extend(joined(parallel::share(&mut rankers, rows, rank)));
                        continue;
                    }
                    Err(error) => (uploaded, gpu_error) = (None, Some(error)),
                }
            }
            let batches = cut(slice, Panels::BATCH);
            let rank =
                |ranker: &mut Ranker<'_>, batch| ranker.rank_batch(batch, directions, &panels);
            pairs.extend(joined(parallel::share(&mut rankers, batches, rank)));
        }
        Ok((pairs, gpu_error))
    }

    fn scores_all(&self, space: &Space<'_>) -> bool {
        let words =
            self.targets.clone().map(|target| space.weights.counts.row(target).len() as u64);
        self.top >= self.targets.len() / 4
            || words.sum::<u64>() * self.queries.len() as u64 <= WORDS_TO_SCORE_ALL
    }

    fn threads(&self) -> usize {
        parallel::threads().min(self.queries.len())
    }

    fn slices(&self, size: usize) -> impl Iterator<Item = Range<usize>> {
        cut(self.queries.clone(), size)
    }

    async fn report(&self, slice: &Range<usize>, job: Job<'_>) -> Result<(), Cancelled> {
        let done = slice.start - self.queries.start;
        job.step(Stage::Comparing, done as u64, self.queries.len() as u64).await
    }
}

fn cut(range: Range<usize>, size: usize) -> impl Iterator<Item = Range<usize>> {
    range.clone().step_by(size).map(move |first| first..range.end.min(first + size))
}

fn joined(found: Vec<(usize, Vec<Pair>)>) -> impl Iterator<Item = Pair> {
    found.into_iter().flat_map(|(_, pairs)| pairs)
}

/// One thread's buffers for turning a query's cosines by meaning into its nearest.
struct Ranker<'a> {
    search: &'a Nearest,
    scorer: Scorer<'a>,
    /// `None` if every target is a candidate.
    searcher: Option<Searcher<'a>>,
    buffer: Vec<f32>,
}

impl<'a> Ranker<'a> {
    fn new(search: &'a Nearest, space: &'a Space<'a>, index: Option<&'a Index<'a>>) -> Self {
        Self {
            search,
            scorer: space.scorer(),
            searcher: index.map(Index::searcher),
            buffer: vec![],
        }
    }

    fn rank_batch(
        &mut self,
        queries: Range<usize>,
        directions: &Matrix,
        panels: &Panels,
    ) -> Vec<Pair> {
        let mut buffer = core::mem::take(&mut self.buffer);
        let rows = panels.times(directions.some_rows(queries.clone()), &mut buffer);
        let pairs = queries.zip(rows).flat_map(|(query, row)| self.rank(query, row)).collect();
        self.buffer = buffer;
        pairs
    }

    fn rank(&mut self, query: usize, cosines: &[f32]) -> Vec<Pair> {
        let Nearest { targets, top, .. } = self.search;
        let mut candidates = match &mut self.searcher {
            None => Vec::from_iter(0..targets.len()),
            Some(searcher) => {
                let wanted = 2 * top + SPARE_CANDIDATES;
                [searcher.candidates(query, wanted), highest(cosines, wanted, 0.0)].concat()
            }
        };
        candidates.sort_unstable();
        candidates.dedup();
        candidates.retain(|target| targets.start + target != query);
        let score = |&target: &usize| {
            self.scorer.score(query, targets.start + target, cosines[target].into()) as f32
        };
        let scores: Vec<_> = candidates.iter().map(score).collect();
        // As by words alone, documents with nothing in common are listed only if all are.
        let floor = if *top >= targets.len() - usize::from(targets.contains(&query)) {
            f32::NEG_INFINITY
        } else {
            0.0
        };
        let best = highest(&scores, *top, floor)
            .into_iter()
            .map(|place| targets.start + candidates[place]);
        let mut pairs: Vec<_> = best.map(|other| self.scorer.compare(query, other)).collect();
        sort_by_likeness(&mut pairs);
        pairs
    }
}
