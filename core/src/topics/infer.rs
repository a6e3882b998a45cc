//! A document's mixture of topics, with the topics held fixed.
//!
//! The shares θ are the fixed point of θ_k ∝ α_k + Σ_w n_w p(k | w, θ). No random number is drawn
//! and every sum has a fixed order, so a document has one mixture, wherever and whenever it is read.

use alloc::{vec, vec::Vec};
use core::{array, ops::Range};

use fearless_simd::dispatch;

use super::Topics;
use crate::{
    job::{Cancelled, Job, Stage, parallel},
    math::simd,
};

const LANES: usize = 16;
type Block = [f32; LANES];

const MOST_ROUNDS: usize = 50;
/// The largest change in a share at which a mixture counts as settled.
const SETTLED: f32 = 2e-4;
/// Tokens times blocks in one thread's part of a slice.
const PIECE: usize = 1 << 16;

pub struct Inference<'a> {
    topics: usize,
    /// p(word | topic), in a padded row for each word.
    rows: Vec<Block>,
    alpha: Vec<Block>,
    /// The model's number for each word of the text. Those past its end are unknown.
    known: &'a [Option<u32>],
}

impl<'a> Inference<'a> {
    pub fn new(topics: &Topics, known: &'a [Option<u32>]) -> Self {
        let blocks = topics.topics().div_ceil(LANES);
        let mut rows = vec![[0.0; LANES]; topics.words() * blocks];
        for (row, counts) in rows.chunks_exact_mut(blocks).zip(topics.rows()) {
            for (topic, (cell, &count)) in row.as_flattened_mut().iter_mut().zip(counts).enumerate()
            {
                *cell = topics.probability(count, topic) as f32;
            }
        }
        let mut alpha = vec![[0.0; LANES]; blocks];
        let priors = alpha.as_flattened_mut().iter_mut().zip(&topics.priors.alpha);
        priors.for_each(|(cell, &prior)| *cell = prior as f32);
        Self { topics: topics.topics(), rows, alpha, known }
    }

    fn known_words(&self, document: &[u32]) -> impl Iterator<Item = u32> + Clone {
        document.iter().filter_map(|&word| *self.known.get(word as usize)?)
    }

    /// A row of shares for each document. One with no known word gets the prior's shares.
    pub async fn mixtures(
        &self,
        documents: &[&[u32]],
        job: Job<'_>,
    ) -> Result<Vec<f32>, Cancelled> {
        let mut shares = Vec::with_capacity(documents.len() * self.topics);
        let infer = |document: &[u32]| self.mixture(self.known_words(document));
        self.each(documents, job, infer, |mixture| {
            shares.extend(&mixture.as_flattened()[..self.topics])
        })
        .await?;
        Ok(shares)
    }

    /// Document completion: the mean log-likelihood of each document's even known words, given a
    /// mixture inferred from its odd ones. `None` if there is no such word.
    pub async fn log_likelihood(
        &self,
        documents: &[&[u32]],
        job: Job<'_>,
    ) -> Result<Option<f64>, Cancelled> {
        let complete = |document: &[u32]| {
            let mixture = self.mixture(self.known_words(document).step_by(2));
            let hidden = self.known_words(document).skip(1).step_by(2);
            let likelihood = |word| libm::log(dot(self.row(word), &mixture).into());
            (hidden.clone().map(likelihood).sum::<f64>(), hidden.count())
        };
        let (mut sum, mut words) = (0.0, 0);
        self.each(documents, job, complete, |(part, more)| {
            (sum, words) = (sum + part, words + more)
        })
        .await?;
        Ok((words > 0).then(|| sum / words as f64))
    }

    /// Works on the documents in parallel, and hands over the results in their order.
    async fn each<R: Send>(
        &self,
        documents: &[&[u32]],
        job: Job<'_>,
        work: impl Fn(&[u32]) -> R + Sync,
        mut collect: impl FnMut(R),
    ) -> Result<(), Cancelled> {
        let mut pieces: Vec<Range<usize>> = Vec::new();
        let mut size = 0;
        for (index, document) in documents.iter().enumerate() {
            size += (document.len() + 1) * self.alpha.len();
            if size >= PIECE || index + 1 == documents.len() {
                pieces.push(pieces.last().map_or(0, |last| last.end)..index + 1);
                size = 0;
            }
        }
        for slice in pieces.chunks(2 * parallel::threads() - 1) {
            job.step(Stage::Inferring, slice[0].start as u64, documents.len() as u64).await?;
            let run = |piece: &Range<usize>| {
                Vec::from_iter(documents[piece.clone()].iter().map(|words| work(words)))
            };
            parallel::map(slice, run).into_iter().flatten().for_each(&mut collect);
        }
        Ok(())
    }

    fn row(&self, word: u32) -> &[Block] {
        &self.rows[word as usize * self.alpha.len()..][..self.alpha.len()]
    }

    fn mixture(&self, words: impl Iterator<Item = u32>) -> Vec<Block> {
        let mut words: Vec<u32> = words.collect();
        words.sort_unstable();
        let distinct =
            words.chunk_by(|a, b| a == b).map(|run| (self.row(run[0]), run.len() as f32));
        let distinct: Vec<_> = distinct.collect();
        let mut shares = self.alpha.clone();
        // Plain arrays compile to any unit's vectors, with no fused or reordered step.
        dispatch!(simd::level(), _ => match self.alpha.len() {
            1 => settle(&mut shares[..1], &mut [[0.0; LANES]], &self.alpha, &distinct),
            2 => settle(&mut shares[..2], &mut [[0.0; LANES]; 2], &self.alpha, &distinct),
            blocks => settle(&mut shares, &mut vec![[0.0; LANES]; blocks], &self.alpha, &distinct),
        });
        shares
    }
}

#[inline(always)]
fn settle(shares: &mut [Block], sums: &mut [Block], alpha: &[Block], words: &[(&[Block], f32)]) {
    let priors: f32 = alpha.as_flattened().iter().sum();
    let total = priors + words.iter().map(|(_, count)| count).sum::<f32>();
    // An even start, so that a topic with a small prior can still claim its own words.
    shares.as_flattened_mut().iter_mut().for_each(|share| *share = f32::from(*share > 0.0));
    for _ in 0..MOST_ROUNDS {
        sums.fill([0.0; LANES]);
        for &(row, count) in words {
            let row = &row[..sums.len()];
            let weight = count / dot(row, shares);
            for (sum, row) in sums.iter_mut().zip(row) {
                *sum = array::from_fn(|lane| sum[lane] + weight * row[lane]);
            }
        }
        let mut is_settled = true;
        let cells = shares.as_flattened_mut().iter_mut().zip(sums.as_flattened());
        for ((share, sum), prior) in cells.zip(alpha.as_flattened()) {
            let new = (prior + *share * sum) / total;
            is_settled &= (new - core::mem::replace(share, new)).abs() < SETTLED;
        }
        if is_settled {
            break;
        }
    }
}

#[inline(always)]
fn dot(left: &[Block], right: &[Block]) -> f32 {
    let mut sum: Block = array::from_fn(|lane| left[0][lane] * right[0][lane]);
    for (left, right) in left[1..].iter().zip(&right[1..]) {
        sum = array::from_fn(|lane| sum[lane] + left[lane] * right[lane]);
    }
    let eight: [f32; 8] = array::from_fn(|lane| sum[lane] + sum[lane + 8]);
    let four: [f32; 4] = array::from_fn(|lane| eight[lane] + eight[lane + 4]);
    (four[0] + four[2]) + (four[1] + four[3])
}

#[cfg(test)]
mod tests {
    use pollster::block_on;

    use super::*;
    use crate::topics::Priors;

    /// Word 0 is the first topic's, word 1 the second's, and word 2 is unknown.
    fn inference() -> Inference<'static> {
        let topics =
            Topics::new(vec![1000, 0, 0, 1000], Priors { alpha: vec![0.5, 1.5], eta: 0.0001 });
        Inference::new(&topics, &[Some(0), Some(1), None])
    }

    #[test]
    fn shares_are_counts_with_the_prior_added() {
        let documents: [&[u32]; 4] =
            [&[0, 0, 0, 2, 1, 0, 1], &[1], &[2, 9], &[0, 0, 0, 2, 1, 0, 1]];
        let shares = block_on(inference().mixtures(&documents, Job::unwatched())).unwrap();
        let due = [4.5 / 8.0, 3.5 / 8.0, 0.5 / 3.0, 2.5 / 3.0, 0.25, 0.75];
        assert!(
            shares.iter().zip(due).all(|(share, due)| (share - due).abs() < 1e-4),
            "{shares:?}"
        );
        assert_eq!(shares[..2], shares[6..]);
    }

    #[test]
    fn hidden_words_are_scored_by_the_others() {
        let score = |document: &[u32]| {
            block_on(inference().log_likelihood(&[document], Job::unwatched())).unwrap()
        };
        assert!((score(&[0, 1, 2, 0, 1]).unwrap() - (1.5_f64 / 4.0).ln()).abs() < 1e-4);
        assert_eq!(score(&[0, 2]), None);
    }
}
