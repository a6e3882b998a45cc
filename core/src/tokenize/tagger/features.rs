//! What the model knows of a syllable: the n-grams round it, its eojeol, and the eojeols beside.

use alloc::vec::Vec;
use core::{hint::select_unpredictable, mem};

use super::{
    label::LABELS,
    units::{REACH, Units},
    weights::Weights,
};

/// For each length of n-gram from 1: how far before a syllable the first one that it sees ends,
/// and how many it sees.
const WINDOWS: [(usize, usize); 4] = [(1, 3), (1, 4), (0, 3), (0, 4)];
const OF_EOJEOL: usize = 5;
/// Syllables this far apart end in the same consonant, which a particle after them agrees with.
const FINALS: u16 = 28;
const SCATTER: u64 = 0x9e37_79b9_7f4a_7c15;

/// Adds a part to a hash, the same way on every machine.
#[inline(always)]
pub fn mix(hash: u64, part: u16) -> u64 {
    (hash.rotate_left(23) ^ u64::from(part)).wrapping_mul(SCATTER)
}

#[inline(always)]
fn offset(weights: &Weights, template: u64, key: u64) -> u32 {
    weights.offset(((key ^ template.wrapping_mul(SCATTER)).wrapping_mul(SCATTER) >> 32) as u32)
}

/// The offsets of a text's features.
#[derive(Debug, Default)]
pub struct Features {
    /// By place, the n-grams that end there.
    ngrams: Vec<[u32; WINDOWS.len()]>,
    /// By place, its position in its eojeol, the eojeol so far, the ends of those on either side,
    /// and the consonant before it.
    of_eojeol: Vec<[u32; OF_EOJEOL]>,
}

impl Features {
    #[inline(always)]
    pub fn find(&mut self, units: &Units, weights: &Weights) {
        let mut window = 0_u64;
        self.ngrams.clear();
        self.ngrams.extend(units.codes.iter().map(|&code| {
            window = window << 16 | u64::from(code);
            core::array::from_fn(|n| {
                offset(weights, n as u64 + 1, window & u64::MAX >> (48 - 16 * n))
            })
        }));
        self.find_of_eojeols(units, weights);
    }

    #[inline(always)]
    fn find_of_eojeols(&mut self, Units { codes, spaces, .. }: &Units, weights: &Weights) {
        self.of_eojeol.resize(codes.len(), [0; OF_EOJEOL]);
        for (index, &[space, end]) in spaces.array_windows().enumerate() {
            let before = u64::from(codes[space - 1]) << 24;
            let after = spaces.get(index + 2).map_or(0, |next| u64::from(codes[next - 1]) << 24);
            let (eojeol, mut prefix, mut coda) = (&codes[space + 1..end], 0, FINALS);
            let offsets = &mut self.of_eojeol[space + 1..end];
            for (head, (&code, offsets)) in eojeol.iter().zip(offsets).enumerate() {
                prefix = mix(prefix, code);
                let coda_before = u64::from(mem::replace(&mut coda, code % FINALS)) << 24;
                let (code, tail) = (u64::from(code) << 8, eojeol.len() - 1 - head);
                let position = (head.min(4) << 4 | tail.min(4)) as u64;
                *offsets = [
                    offset(weights, 5, code | position),
                    offset(weights, 6, prefix),
                    offset(weights, 7, before | select_unpredictable(head == 0, code, position)),
                    offset(weights, 8, after | select_unpredictable(tail == 0, code, position)),
                    offset(weights, 9, coda_before | code | u64::from(tail == 0)),
                ];
            }
        }
    }

    /// Visits the offset of each row of weights for the unit at `place`.
    #[inline(always)]
    pub fn rows(&self, place: usize, mut visit: impl FnMut(usize)) {
        let near = &self.ngrams[place - REACH..place + REACH];
        for (n, (back, count)) in WINDOWS.into_iter().enumerate() {
            for step in 0..count {
                visit(near[REACH - back + step][n] as usize + step * LABELS);
            }
        }
        for offset in self.of_eojeol[place] {
            visit(offset as usize);
        }
    }
}
