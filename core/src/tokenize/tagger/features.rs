//! What the model knows of a syllable: the n-grams round it, its eojeol, and the eojeols beside.

use alloc::vec::Vec;

use super::{
    label::LABELS,
    units::{REACH, SPACE, Units},
    weights::Weights,
};

/// For each length of n-gram from 1: how far before a syllable the first one that it sees ends,
/// and how many it sees.
const WINDOWS: [(usize, usize); 4] = [(1, 3), (1, 4), (0, 3), (0, 4)];
const OF_EOJEOL: usize = 4;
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
    /// By place, the features of its position in its eojeol, and of the eojeols on either side.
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
        self.find_of_eojeols(&units.codes, weights);
    }

    #[inline(always)]
    fn find_of_eojeols(&mut self, codes: &[u16], weights: &Weights) {
        self.of_eojeol.resize(codes.len(), [0; OF_EOJEOL]);
        let end_from = |start: usize| {
            codes[start..].iter().position(|&code| code == SPACE).map(|length| start + length)
        };
        let (mut start, mut next_end) = (REACH, end_from(REACH));
        while let Some(end) = next_end {
            next_end = end_from(end + 1);
            let word = codes[start..end].iter().fold(0, |hash, &code| mix(hash, code));
            let before = u64::from(codes[start - 2]);
            let after = next_end.map_or(0, |next_end| u64::from(codes[next_end - 1]));
            for (place, &code) in (start..).zip(&codes[start..end]) {
                let code = u64::from(code);
                let (head, tail) = ((place - start) as u64, (end - 1 - place) as u64);
                let position = head.min(4) << 4 | tail.min(4);
                self.of_eojeol[place] = [
                    offset(weights, 5, code << 8 | position),
                    offset(weights, 6, word.wrapping_add(head)),
                    offset(weights, 7, before << 24 | if head == 0 { code << 8 } else { position }),
                    offset(weights, 8, after << 24 | if tail == 0 { code << 8 } else { position }),
                ];
            }
            start = end + 1;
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
