use core::ops::Range;

use crate::math::{Random, random_stream};

/// Short, so that a batch mixes many subjects even when the text is sorted by subject.
pub const PIECE_TOKENS: usize = 256;
pub const USUAL_RATE: f64 = 0.025;
const LAST_RATE: f64 = 0.0001;
const GOLDEN_SECTION: f64 = 0.618_033_988_749_895;

/// The whole of training as numbered pieces of text, each with its own random numbers.
#[derive(Clone, Copy)]
pub struct Schedule {
    tokens: usize,
    pieces_in_an_epoch: u64,
    /// Successive pieces lie this far apart, round the text.
    stride: u64,
    pub epochs: u64,
    first_rate: f64,
    seed: u64,
}

impl Schedule {
    pub fn new(tokens: usize, epochs: usize, first_rate: f64, seed: u64) -> Self {
        let pieces = tokens.div_ceil(PIECE_TOKENS) as u64;
        let mut stride = (pieces as f64 * GOLDEN_SECTION) as u64;
        while greatest_common_divisor(stride, pieces) > 1 {
            stride += 1;
        }
        Self { tokens, pieces_in_an_epoch: pieces, stride, epochs: epochs as u64, first_rate, seed }
    }

    pub fn pieces(&self) -> u64 {
        self.pieces_in_an_epoch * self.epochs
    }

    pub fn words(&self) -> u64 {
        self.tokens as u64 * self.epochs
    }

    /// The share of training that comes before a piece.
    pub fn progress(&self, piece: u64) -> f64 {
        piece as f64 / self.pieces() as f64
    }

    pub fn rate(&self, piece: u64) -> f32 {
        rate_at(self.first_rate, self.progress(piece))
    }

    pub fn tokens(&self, piece: u64) -> Range<usize> {
        let place = piece % self.pieces_in_an_epoch * self.stride % self.pieces_in_an_epoch;
        let start = place as usize * PIECE_TOKENS;
        start..self.tokens.min(start + PIECE_TOKENS)
    }

    pub fn random(&self, piece: u64) -> Random {
        random_stream(self.seed, piece)
    }
}

/// A mean takes one step for a window where skip-gram takes several, so word2vec doubles its rate.
/// One epoch gains from twice that again, while several overfit by it.
pub fn rate_of_means(epochs: usize) -> f64 {
    2.0 * USUAL_RATE * (1.0 + 1.0 / (epochs as f64 * epochs as f64))
}

pub fn rate_at(first_rate: f64, progress: f64) -> f32 {
    (first_rate + (LAST_RATE - first_rate) * progress) as f32
}

/// `range` in consecutive parts of at most `length`.
pub fn parts(range: Range<u64>, length: u64) -> impl Iterator<Item = Range<u64>> {
    let end = range.end;
    range.step_by(length as usize).map(move |start| start..end.min(start + length))
}

fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

#[cfg(test)]
mod tests {
    use alloc::vec;

    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn each_token_comes_once_an_epoch(tokens in 1_usize..20_000) {
            let (schedule, mut visits) = (Schedule::new(tokens, 3, USUAL_RATE, 1), vec![0; tokens]);
            for token in (0..schedule.pieces()).flat_map(|piece| schedule.tokens(piece)) {
                visits[token] += 1;
            }
            prop_assert_eq!(visits, vec![3; tokens]);
        }
    }
}
