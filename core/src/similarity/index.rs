//! Exact nearest documents by cosine, from an inverted index.
//!
//! Common words hold most of the postings and little of the weight. So a search adds up the rare
//! words only, bounds what the common ones could add by the Cauchy-Schwarz inequality, and compares
//! in full just the documents that could still be among the best.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use super::{Pair, Probe, sort_by_likeness};
use crate::{
    math::highest,
    weights::{Weights, inverse},
};

/// A word is common if more than one document in this many holds it.
const COMMON_SHARE: usize = 12;
/// Covers the rounding of sums in single precision.
const SLACK: f32 = 1e-5;
/// Scores are scanned in blocks that the compiler turns into vector compares.
const BLOCK: usize = 32;

pub struct Index<'a> {
    weights: &'a Weights,
    targets: Range<usize>,
    /// For each word, its targets and its weights in their unit-length rows.
    postings: Vec<(u32, f32)>,
    bounds: Vec<usize>,
    /// The length of each target's unit row over the common words.
    common_lengths: Vec<f32>,
}

fn unit_row(weights: &Weights, document: usize) -> impl Iterator<Item = (usize, f32)> + Clone {
    let scale = inverse(weights.length(document));
    weights.row(document).map(move |(word, weight)| (word as usize, (weight * scale) as f32))
}

impl<'a> Index<'a> {
    /// An index of the documents that searches may find.
    pub fn new(weights: &'a Weights, targets: Range<usize>) -> Self {
        let mut bounds = vec![0; weights.counts.words() + 1];
        for entry in targets.clone().flat_map(|target| weights.counts.row(target)) {
            bounds[entry.word as usize + 1] += 1;
        }
        (1..bounds.len()).for_each(|word| bounds[word] += bounds[word - 1]);
        let mut postings = vec![(0, 0.0); bounds[bounds.len() - 1]];
        let mut next = bounds.clone();
        for (target, document) in (0..).zip(targets.clone()) {
            for (word, weight) in unit_row(weights, document) {
                postings[next[word]] = (target, weight);
                next[word] += 1;
            }
        }
        let mut index = Self {
            weights,
            targets: targets.clone(),
            postings,
            bounds,
            common_lengths: Vec::new(),
        };
        index.common_lengths = targets.map(|target| index.common_length(target)).collect();
        index.common_lengths.resize(index.targets.len().next_multiple_of(BLOCK), 0.0);
        index
    }

    pub fn searcher(&self) -> Searcher<'_> {
        Searcher {
            index: self,
            probe: Probe::new(self.weights),
            scores: vec![0.0; self.common_lengths.len()],
        }
    }

    fn postings(&self, word: usize) -> &[(u32, f32)] {
        &self.postings[self.bounds[word]..self.bounds[word + 1]]
    }

    fn is_common(&self, word: usize) -> bool {
        self.postings(word).len() * COMMON_SHARE > self.targets.len()
    }

    fn common_length(&self, document: usize) -> f32 {
        let common = unit_row(self.weights, document).filter(|&(word, _)| self.is_common(word));
        libm::sqrtf(common.map(|(_, weight)| weight * weight).sum())
    }
}

/// One thread's buffers for searching an [`Index`].
pub struct Searcher<'a> {
    index: &'a Index<'a>,
    probe: Probe<'a>,
    scores: Vec<f32>,
}

impl Searcher<'_> {
    /// The `top` targets most like the document, other than itself. Those with nothing in common are
    /// listed only if all targets are.
    pub fn nearest(&mut self, document: usize, top: usize) -> Vec<Pair> {
        let targets = self.index.targets.clone();
        let lists_all = top >= targets.len() - usize::from(targets.contains(&document));
        let candidates = if lists_all {
            (0..targets.len()).filter(|target| targets.start + target != document).collect()
        } else {
            self.candidates(document, top)
        };
        let mut pairs = self.compare(document, &candidates);
        pairs.retain(|pair| lists_all || pair.cosine > 0.0);
        pairs.truncate(top);
        pairs
    }

    fn compare(&mut self, document: usize, targets: &[usize]) -> Vec<Pair> {
        let first = self.index.targets.start;
        let mut pairs: Vec<_> =
            targets.iter().map(|target| self.probe.compare(document, first + target)).collect();
        sort_by_likeness(&mut pairs);
        pairs
    }

    /// Targets that include the `top` nearest.
    pub(super) fn candidates(&mut self, document: usize, top: usize) -> Vec<usize> {
        let index = self.index;
        let row = unit_row(index.weights, document);
        self.scores.fill(0.0);
        if index.targets.contains(&document) {
            self.scores[document - index.targets.start] = f32::NEG_INFINITY;
        }
        self.add(row.clone().filter(|&(word, _)| !index.is_common(word)));

        let common = row.filter(|&(word, _)| index.is_common(word));
        let common_postings: usize =
            common.clone().map(|(word, _)| index.postings(word).len()).sum();
        // Comparing a document in full costs about two postings for each of its words.
        let affordable = common_postings * index.targets.len() / (2 * index.postings.len()).max(1);
        if affordable > 2 * top
            && let Some(last) =
                self.compare(document, &highest(&self.scores, 2 * top, 0.0)).get(top - 1)
            && let Some(found) = self.within_reach(document, last.cosine as f32 - SLACK, affordable)
        {
            return found;
        }
        self.add(common);
        highest(&self.scores, top, 0.0)
    }

    fn add(&mut self, words: impl Iterator<Item = (usize, f32)>) {
        for (word, weight) in words {
            for &(target, other_weight) in self.index.postings(word) {
                self.scores[target as usize] += weight * other_weight;
            }
        }
    }

    /// The targets that common words could lift above `floor`, unless there are more than `most`.
    fn within_reach(&self, document: usize, floor: f32, most: usize) -> Option<Vec<usize>> {
        let (own_length, floor) = (self.index.common_length(document), floor.max(0.0));
        let blocks = self
            .scores
            .as_chunks::<BLOCK>()
            .0
            .iter()
            .zip(self.index.common_lengths.as_chunks::<BLOCK>().0);
        let mut found = Vec::new();
        for (block, (scores, lengths)) in blocks.enumerate() {
            let reaches = |&lane: &usize| scores[lane] + own_length * lengths[lane] > floor;
            if (0..BLOCK).fold(false, |any, lane| any | reaches(&lane)) {
                found.extend((0..BLOCK).filter(reaches).map(|lane| block * BLOCK + lane));
                if found.len() > most {
                    return None;
                }
            }
        }
        Some(found)
    }
}
