use alloc::vec::Vec;

use rand::{Rng, SeedableRng};

/// The same numbers on every platform, which rand's `SmallRng` doesn't promise.
pub type Random = rand::rngs::Xoshiro256PlusPlus;

/// One of a seed's independent streams. Work that takes a stream for each piece gives the same
/// result however the pieces are shared among threads.
pub fn random_stream(seed: u64, stream: u64) -> Random {
    Random::seed_from_u64(Random::seed_from_u64(seed).next_u64() ^ stream)
}

/// Maps 32 random bits to `0..bound` without a division or a branch.
#[inline(always)]
pub fn below(bits: u32, bound: usize) -> usize {
    ((u64::from(bits) * bound as u64) >> 32) as usize
}

/// Draws indices in proportion to their weights with one look-up each (Walker's alias method).
#[derive(Clone, Debug)]
pub struct AliasTable {
    slots: Vec<Slot>,
}

#[derive(Clone, Copy, Debug)]
struct Slot {
    /// Out of 2³², how often the slot gives its own index.
    share: u32,
    alias: u32,
}

impl AliasTable {
    pub fn new(mut weights: Vec<f64>) -> Self {
        let mean = weights.iter().sum::<f64>() / weights.len() as f64;
        let indices = 0..weights.len() as u32;
        let mut slots: Vec<_> = indices.clone().map(|alias| Slot { share: 0, alias }).collect();
        let (mut light, mut heavy): (Vec<_>, Vec<_>) =
            indices.partition(|&index| weights[index as usize] < mean);
        while let (Some(index), Some(&alias)) = (light.pop(), heavy.last()) {
            let weight = weights[index as usize];
            slots[index as usize] = Slot { share: (weight / mean * TWO_TO_32) as u32, alias };
            weights[alias as usize] -= mean - weight;
            if weights[alias as usize] < mean {
                light.extend(heavy.pop());
            }
        }
        Self { slots }
    }

    #[inline(always)]
    pub fn draw(&self, random: &mut Random) -> u32 {
        let bits = random.next_u64();
        let index = below((bits >> 32) as u32, self.slots.len());
        let Slot { share, alias } = self.slots[index];
        core::hint::select_unpredictable((bits as u32) < share, index as u32, alias)
    }
}

const TWO_TO_32: f64 = (1_u64 << 32) as f64;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn draws_follow_the_weights() {
        let weights = [50.0, 0.0, 1.0, 20.0, 29.0];
        let (table, mut random) = (AliasTable::new(weights.into()), random_stream(1, 0));
        let mut percent = [0.0_f64; 5];
        for _ in 0..100_000 {
            percent[table.draw(&mut random) as usize] += 0.001;
        }
        assert_eq!(percent.map(f64::round), weights);
    }

    #[test]
    fn neighbouring_seeds_share_no_stream() {
        assert_ne!(random_stream(0, 1).next_u64(), random_stream(1, 0).next_u64());
    }
}
