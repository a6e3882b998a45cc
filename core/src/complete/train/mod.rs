//! Training: the text is read as one stream of tokens, its n-grams are counted and pruned, and the
//! vectors are fitted to it.

mod batch;
mod counting;
mod fitting;
mod text;

use serde::{Deserialize, Serialize};
pub use text::Text;

use super::Autocomplete;
use crate::{
    container::Manifest,
    job::{Cancelled, Job},
};

/// The defaults make a file of at most about 5 MB, once shared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    /// The most words and marks to keep.
    pub vocab: usize,
    /// The most bigrams and trigrams to keep.
    pub ngrams: usize,
    /// The most words, stems and endings to give vectors.
    pub parts: usize,
    pub epochs: usize,
    pub min_count: u64,
    pub seed: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self { vocab: 500_000, ngrams: 350_000, parts: 18_000, epochs: 3, min_count: 1, seed: 1 }
    }
}

impl Settings {
    pub const MOST_TOKENS: usize = 2_000_000;
    pub const MOST_NGRAMS: usize = 50_000_000;
    pub const MOST_PARTS: usize = 65_000;
}

/// The text must have a word. `manifest` gains the training curve.
pub async fn train(
    text: &Text,
    settings: &Settings,
    manifest: Manifest,
    job: Job<'_>,
) -> Result<Autocomplete, Cancelled> {
    let ngrams = counting::count(text, settings.ngrams, job).await?;
    let (vectors, curve) = fitting::fit(text, settings, job).await?;
    let frequencies = counting::shares(text.word_counts());
    Ok(Autocomplete::new(
        Manifest { curve, ..manifest },
        text.vocabulary.clone(),
        &frequencies,
        ngrams,
        vectors,
    ))
}
