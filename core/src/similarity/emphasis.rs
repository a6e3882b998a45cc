//! How much a word says, beyond what the text at hand can tell. The constants were chosen on the
//! training pairs of KorSTS.

use alloc::vec::Vec;

use crate::{embedding::Embeddings, text::Interner};

/// Of the logarithm of a word's rank in the model, which stands for its IDF in a large corpus.
const RARITY_POWER: f64 = 0.6;
/// Keeps the very first ranks from weighing next to nothing.
const RANK_OFFSET: f64 = 20.0;
/// Sentences that differ in a figure seldom say the same.
const NUMBER: f64 = 1.5;
/// A paraphrase changes its verbs sooner than its nouns.
const PREDICATE: f64 = 0.85;

/// A factor for each word's weight. One that the model lacks is taken for its rarest.
pub fn emphasis(words: &Interner, model: &Embeddings) -> Vec<f32> {
    let factor = |word: &str| {
        let rank = model.words.id(word).map_or(model.words.len() as f64, f64::from);
        let kind = match word {
            _ if word.starts_with(|c: char| c.is_ascii_digit()) => NUMBER,
            _ if word.ends_with('다') => PREDICATE,
            _ => 1.0,
        };
        (kind * libm::pow(libm::log(rank + RANK_OFFSET), RARITY_POWER)) as f32
    };
    words.strings().iter().map(factor).collect()
}
