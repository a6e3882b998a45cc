use alloc::vec::Vec;
use core::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

pub const MOST_TOPICS: usize = 1_000;
/// Given and learnt priors alike stay within this, which the sampler's integers rely on.
pub const PRIORS: RangeInclusive<f64> = 0.0001..=100.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub topics: usize,
    /// Sweeps over the text, after the warm start.
    pub iterations: usize,
    /// The prior of each topic in a document; learnt for each topic if `None`.
    pub alpha: Option<f64>,
    /// The prior of each word in a topic; learnt if `None`.
    pub eta: Option<f64>,
    pub min_count: u64,
    pub seed: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self { topics: 12, iterations: 100, alpha: None, eta: None, min_count: 5, seed: 1 }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Priors {
    /// By topic.
    pub alpha: Vec<f64>,
    pub eta: f64,
}

impl Priors {
    pub fn mean_alpha(&self) -> f64 {
        self.alpha.iter().sum::<f64>() / self.alpha.len() as f64
    }
}
