use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantNames};

pub const MOST_DIMENSIONS: usize = 10_000;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumString,
    IntoStaticStr,
    VariantNames,
)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Method {
    SkipGram,
}

/// The defaults are gensim's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub method: Method,
    pub dim: usize,
    /// The farthest that a context word can stand from its centre.
    pub window: usize,
    /// Random words to tell each true one from.
    pub negative: usize,
    /// Words that are a larger share of the text than this are thinned out; 0 keeps them all.
    pub sample: f64,
    pub epochs: usize,
    pub min_count: u64,
    pub seed: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            method: Method::SkipGram,
            dim: 100,
            window: 5,
            negative: 5,
            sample: 0.001,
            epochs: 5,
            min_count: 5,
            seed: 1,
        }
    }
}
