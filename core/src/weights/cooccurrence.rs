//! How often words occur together, and how much more often than chance.

use alloc::{vec, vec::Vec};

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray, VariantNames};

use crate::corpus::Corpus;

/// The stretch of text in which two words count as together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Span {
    Document,
    #[default]
    Sentence,
    /// Each run of so many counted words in a sentence; a shorter sentence is one run.
    Window(usize),
}

impl Span {
    fn each<'a>(self, corpus: &'a Corpus, mut visit: impl FnMut(&'a [u32])) {
        for document in 0..corpus.documents() {
            let sentences = corpus.sequences.sentences(document).filter(|words| !words.is_empty());
            match self {
                Self::Document => visit(corpus.sequences.document(document)),
                Self::Sentence => sentences.for_each(&mut visit),
                Self::Window(size) => sentences
                    .flat_map(|words| words.windows(size.min(words.len())))
                    .for_each(&mut visit),
            }
        }
    }

    /// For every word, the spans that hold both it and `word`.
    pub fn shared_with(self, corpus: &Corpus, word: u32) -> Vec<u32> {
        let (mut shared, mut last_seen) =
            (vec![0; corpus.words.len()], vec![0_usize; corpus.words.len()]);
        let mut span = 0;
        self.each(corpus, |words| {
            span += 1;
            for &other in if words.contains(&word) { words } else { &[] } {
                shared[other as usize] +=
                    u32::from(core::mem::replace(&mut last_seen[other as usize], span) != span);
            }
        });
        shared
    }
}

/// Of `all` spans, those that hold the first word, the second, and both.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Overlap {
    pub first: f64,
    pub second: f64,
    pub both: f64,
    pub all: f64,
}

impl Overlap {
    /// ln(p(a, b) / p(a)p(b)), for words that meet at least once.
    pub fn pmi(self) -> f64 {
        libm::log(self.both * self.all / (self.first * self.second))
    }

    /// PMI scaled to run from -1, never together, to 1, always together.
    pub fn npmi(self) -> f64 {
        match self.both {
            0.0 => -1.0,
            both if both == self.all => 1.0,
            both => self.pmi() / libm::log(self.all / both),
        }
    }

    pub fn jaccard(self) -> f64 {
        self.both / (self.first + self.second - self.both).max(1.0)
    }

    /// The phi coefficient; 0 for a word that is in every span or in none.
    pub fn correlation(self) -> f64 {
        let Self { first, second, both, all } = self;
        (both * all - first * second)
            * super::inverse(libm::sqrt(first * (all - first) * (second * (all - second))))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[derive(EnumString, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Association {
    #[default]
    Count,
    Jaccard,
    Npmi,
    Correlation,
}

impl Association {
    pub fn of(self, overlap: Overlap) -> f64 {
        match self {
            Self::Count => overlap.both,
            Self::Jaccard => overlap.jaccard(),
            Self::Npmi => overlap.npmi(),
            Self::Correlation => overlap.correlation(),
        }
    }
}

/// The overlaps of a few chosen words, which are named by their places in that list.
#[derive(Debug)]
pub struct Cooccurrence {
    size: usize,
    /// A pair's count is the sum of its two cells; the diagonal holds each word's own.
    cells: Vec<u32>,
    spans: usize,
}

impl Cooccurrence {
    pub fn new(corpus: &Corpus, words: &[u32], span: Span) -> Self {
        let size = words.len();
        // Every other word shares one place past the end, so that the scan needs no branch.
        let mut places = vec![size as u32; corpus.words.len()];
        words.iter().zip(0..).for_each(|(&word, place)| places[word as usize] = place);
        let (mut cells, mut spans) = (vec![0_u32; size * size], 0);
        let (mut present, mut is_new) = (vec![0; size + 1], vec![true; size + 1]);
        is_new[size] = false;
        span.each(corpus, |tokens| {
            spans += 1;
            let mut found = 0;
            for place in tokens.iter().map(|&word| places[word as usize] as usize) {
                present[found] = place;
                found += usize::from(core::mem::take(&mut is_new[place]));
            }
            for (index, &first) in present[..found].iter().enumerate() {
                is_new[first] = true;
                let row = &mut cells[first * size..][..size];
                present[index..found].iter().for_each(|&second| row[second] += 1);
            }
        });
        Self { size, cells, spans }
    }

    /// The overlap of two different words.
    pub fn overlap(&self, first: usize, second: usize) -> Overlap {
        let cell = |row: usize, column: usize| f64::from(self.cells[row * self.size + column]);
        Overlap {
            first: cell(first, first),
            second: cell(second, second),
            both: cell(first, second) + cell(second, first),
            all: self.spans as f64,
        }
    }
}
