//! Gumbel noise from a counter, so that a token's draw doesn't depend on who samples it or when.
//!
//! A token needs a value for each topic. It takes a run of them, from a place of its own in a
//! strip that is drawn afresh for each batch.

use alloc::vec::Vec;

use super::logs::{Log, fixed_log};

/// The places at which a run can start. The strip stays in the first-level cache.
pub const STARTS: usize = 1 << 13;
const QUANTILES: usize = 1 << 16;

/// Steps of the golden ratio keep the places of nearby tokens far apart.
#[inline(always)]
pub fn start(token: usize) -> usize {
    ((token as u32).wrapping_mul(0x9E37_79B9) >> (u32::BITS - STARTS.ilog2())) as usize
}

pub fn fill(strip: &mut [Log], key: u32, quantiles: &[Log]) {
    for (value, place) in strip.iter_mut().zip(0..) {
        *value = quantiles[mix(key ^ mix(place)) as usize % QUANTILES];
    }
}

/// Equally likely values of the Gumbel distribution.
pub fn quantiles() -> Vec<Log> {
    let gumbel = |index| -fixed_log(-libm::log((index as f64 + 0.5) / QUANTILES as f64));
    (0..QUANTILES).map(gumbel).collect()
}

/// MurmurHash3's finaliser: a bijection in which every bit depends on every other.
#[inline(always)]
pub fn mix(mut bits: u32) -> u32 {
    bits = (bits ^ bits >> 16).wrapping_mul(0x85EB_CA6B);
    bits = (bits ^ bits >> 13).wrapping_mul(0xC2B2_AE35);
    bits ^ bits >> 16
}
