//! Overlap that allows for spelling: each word's axis is replaced by the vector of its runs of
//! three letters. Hangul is spelt in jamo, so 플룻 overlaps 플루트, and 반도체 overlaps 시스템반도체.

use alloc::{vec, vec::Vec};

use hashbrown::HashMap;

use crate::{
    text::{Interner, decompose},
    weights::{Weights, inverse},
};

pub struct Spellings {
    /// Each word's distinct runs, in order of their ids.
    runs: Vec<u32>,
    bounds: Vec<u32>,
    /// By word, what scales its runs to its length.
    scales: Vec<f32>,
    distinct_runs: usize,
}

impl Spellings {
    /// With each word's vector at its own length.
    pub fn new(words: &Interner, lengths: &[f32]) -> Self {
        let (mut runs, mut bounds, mut scales) = (Vec::new(), vec![0], Vec::new());
        let (mut ids, mut letters, mut own) = (HashMap::new(), Vec::new(), Vec::new());
        for (word, length) in words.strings().iter().zip(lengths) {
            // The ending of a dictionary form would make all verbs overlap.
            let stem = word.strip_suffix('다').filter(|stem| !stem.is_empty()).unwrap_or(word);
            letters.clear();
            decompose([' '].into_iter().chain(stem.chars()).chain([' ']), &mut letters);
            own.extend(letters.array_windows::<3>().map(|&run| {
                let next = ids.len() as u32;
                *ids.entry(run).or_insert(next)
            }));
            own.sort_unstable();
            own.dedup();
            scales.push(length * inverse(libm::sqrt(own.len() as f64)) as f32);
            runs.append(&mut own);
            bounds.push(runs.len() as u32);
        }
        Self { runs, bounds, scales, distinct_runs: ids.len() }
    }

    #[inline]
    fn runs(&self, word: u32) -> &[u32] {
        &self.runs[self.bounds[word as usize] as usize..self.bounds[word as usize + 1] as usize]
    }

    /// The inner product and the cosine of two words' vectors.
    pub fn compare(&self, word: u32, other: u32) -> (f64, f64) {
        let (runs, others) = (self.runs(word), self.runs(other));
        let shared = runs.iter().filter(|run| others.binary_search(run).is_ok()).count() as f64;
        let scale = f64::from(self.scales[word as usize] * self.scales[other as usize]);
        (shared * scale, shared * inverse(libm::sqrt((runs.len() * others.len()) as f64)))
    }
}

/// One document spread over all runs, so that a product costs only the other's words.
pub struct Spelt<'a> {
    spellings: &'a Spellings,
    weights: &'a Weights,
    document: Option<usize>,
    dense: Vec<f32>,
}

impl<'a> Spelt<'a> {
    pub fn new(spellings: &'a Spellings, weights: &'a Weights) -> Self {
        Self { spellings, weights, document: None, dense: vec![0.0; spellings.distinct_runs] }
    }

    /// The documents' inner product. Cheapest when `document` is the same as in the last call.
    pub fn product(&mut self, document: usize, other: usize) -> f64 {
        self.load(document);
        self.weights.row(other).fold(0.0, |product, (word, weight)| {
            let sum: f32 =
                self.spellings.runs(word).iter().map(|&run| self.dense[run as usize]).sum();
            product + weight * f64::from(sum * self.spellings.scales[word as usize])
        })
    }

    fn load(&mut self, document: usize) {
        let previous = self.document.replace(document);
        if previous == Some(document) {
            return;
        }
        for entry in previous.iter().flat_map(|&previous| self.weights.counts.row(previous)) {
            self.spellings.runs(entry.word).iter().for_each(|&run| self.dense[run as usize] = 0.0);
        }
        for (word, weight) in self.weights.row(document) {
            let share = weight as f32 * self.spellings.scales[word as usize];
            self.spellings.runs(word).iter().for_each(|&run| self.dense[run as usize] += share);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_overlap_by_their_letters() {
        let likeness =
            |a, b| Spellings::new(&[a, b].into_iter().collect(), &[1.0; 2]).compare(0, 1).1;
        assert!((likeness("play", "plays") - 3.0 / 20_f64.sqrt()).abs() < 1e-9);
        assert!(likeness("플룻", "플루트") > 0.5);
        assert_eq!(likeness("먹다", "걷다"), 0.0);
    }
}
