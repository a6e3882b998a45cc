//! How each place of the input stands to what has been written so far.
//!
//! Attention gets a bias for each kind of place. A recurrent network takes long to learn to go on
//! copying where it left off, and can't count a word's repeats at all, but both are easily told.

use alloc::{vec, vec::Vec};

/// 8 of nearness, times written or not, times once, twice or more often in the input.
pub const KINDS: usize = 48;
const WRITTEN: u8 = 8;
const REPEATED: u8 = 16;

#[derive(Clone, Debug)]
pub struct Trail<'a> {
    input: &'a [u32],
    /// For each place, how many tokens up to it are the last ones written.
    runs: Vec<u8>,
    /// The part of each kind that isn't nearness.
    standing: Vec<u8>,
}

impl<'a> Trail<'a> {
    /// On an empty input, every place is of the first kind.
    pub fn new(input: &'a [u32]) -> Self {
        let repeats = |token| input.iter().map(|other| u32::from(other == token)).sum::<u32>() - 1;
        let standing = input.iter().map(|token| repeats(token).min(2) as u8 * REPEATED).collect();
        Self { input, runs: vec![0; input.len()], standing }
    }

    pub fn write(&mut self, token: u32) {
        let mut before = 0_u8;
        for ((&there, run), standing) in
            self.input.iter().zip(&mut self.runs).zip(&mut self.standing)
        {
            let longer = if there == token { before.saturating_add(1) } else { 0 };
            before = core::mem::replace(run, longer);
            *standing |= if there == token { WRITTEN } else { 0 };
        }
    }

    /// Fills the start of `kinds`.
    pub fn tell(&self, kinds: &mut [u8]) {
        let (mut run, mut skipped) = (0, u8::MAX);
        for ((kind, standing), &own_run) in kinds.iter_mut().zip(&self.standing).zip(&self.runs) {
            let nearness = match (skipped, run) {
                (0, 5..) => 7,
                (0, 3..) => 6,
                (0, 2) => 5,
                (0, _) => 4,
                (1, _) => 3,
                (2..=3, _) => 2,
                (4..=11, _) => 1,
                _ => 0,
            };
            *kind = standing + nearness;
            (run, skipped) = (own_run, if own_run > 0 { 0 } else { skipped.saturating_add(1) });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_place_after_the_longest_match_is_nearest() {
        let (mut trail, mut kinds) = (Trail::new(&[7, 8, 9, 5, 8, 6, 4]), [0; 7]);
        [7, 8].into_iter().for_each(|token| trail.write(token));
        trail.tell(&mut kinds);
        assert_eq!(kinds, [WRITTEN, WRITTEN + REPEATED, 5, 3, WRITTEN + REPEATED + 2, 4, 3]);
    }
}
