//! Weights as a file holds them: four bits each, and a byte for the few that need more.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use crate::container::{Container, ContainerWriter, ModelError};

/// Four bits hold a multiple of this, from -7 to 7 times.
const GRAIN: i8 = 8;
/// What -8 would stand for. It says that the weight is the next of the outliers.
const OUTLIER: i8 = -8 * GRAIN;
const PAIRS: &str = "weights";
const OUTLIERS: &str = "outliers";

pub struct Packed {
    pairs: Vec<u8>,
    outliers: Vec<i8>,
}

fn fits(weight: i8) -> bool {
    weight % GRAIN == 0 && (OUTLIER + 1..-OUTLIER).contains(&weight)
}

/// The nearest weight that fits in four bits or, past those, in a byte.
pub fn round(weight: f32) -> i8 {
    let coarse = (libm::roundf(weight / f32::from(GRAIN)) * f32::from(GRAIN)) as i8;
    if fits(coarse) { coarse } else { libm::roundf(weight) as i8 }
}

impl Packed {
    /// Takes an even number of weights.
    pub fn new(weights: &[i8]) -> Self {
        let nibble = |weight| (if fits(weight) { weight } else { OUTLIER } / GRAIN) as u8 & 0xf;
        let pair = |&[low, high]: &[i8; 2]| nibble(low) | nibble(high) << 4;
        Self {
            pairs: weights.as_chunks().0.iter().map(pair).collect(),
            outliers: weights.iter().copied().filter(|&weight| !fits(weight)).collect(),
        }
    }

    pub fn write<'a>(&'a self, writer: ContainerWriter<'a>) -> ContainerWriter<'a> {
        writer.list(PAIRS, &self.pairs).list(OUTLIERS, &self.outliers)
    }
}

pub fn unpack(container: &Container, count: RangeInclusive<usize>) -> Result<Vec<i8>, ModelError> {
    let pairs: Vec<u8> = container.list(PAIRS)?;
    if !count.contains(&pairs.len().saturating_mul(2)) {
        return Err(ModelError::invalid(PAIRS));
    }
    let weight = |high_bits: u8| (high_bits as i8 >> 4) * GRAIN;
    let unpacked = |&pair: &u8| [weight(pair << 4), weight(pair)];
    let mut weights = Vec::from_iter(pairs.iter().map(unpacked)).into_flattened();
    let places = Vec::from_iter(memchr::memchr_iter(OUTLIER as u8, bytemuck::cast_slice(&weights)));
    let outliers: Vec<i8> = container.list(OUTLIERS)?;
    if places.len() != outliers.len() {
        return Err(ModelError::invalid(OUTLIERS));
    }
    for (place, outlier) in places.into_iter().zip(outliers) {
        weights[place] = outlier;
    }
    Ok(weights)
}
