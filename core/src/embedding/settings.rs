use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray, VariantNames};

pub const MOST_DIMENSIONS: usize = 10_000;
/// Vectors that were learnt from fewer tokens are mostly chance.
pub const FEWEST_TOKENS_TO_TRUST: usize = 100_000;
/// A short text is passed over until about so many tokens have been seen.
const TOKENS_TO_SEE: usize = 10_000_000;
const MOST_EPOCHS: usize = 50;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[derive(EnumString, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Method {
    #[default]
    SkipGram,
    Cbow,
    FastText,
    #[strum(serialize = "doc2vec-dm")]
    #[serde(rename = "doc2vec-dm")]
    Doc2VecDm,
    #[strum(serialize = "doc2vec-dbow")]
    #[serde(rename = "doc2vec-dbow")]
    Doc2VecDbow,
}

impl Method {
    pub fn learns_documents(self) -> bool {
        matches!(self, Self::Doc2VecDm | Self::Doc2VecDbow)
    }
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
            method: Method::default(),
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

/// The settings that a user has chosen. The others follow from the size of the text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Choices {
    pub method: Method,
    pub dim: Option<usize>,
    pub window: Option<usize>,
    pub negative: Option<usize>,
    pub sample: Option<f64>,
    pub epochs: Option<usize>,
    pub min_count: Option<u64>,
    pub seed: Option<u64>,
}

impl Choices {
    pub fn for_tokens(&self, tokens: usize) -> Settings {
        let usual = Settings::default();
        let (dim, min_count) =
            if tokens < FEWEST_TOKENS_TO_TRUST { (50, 2) } else { (usual.dim, usual.min_count) };
        let epochs = (TOKENS_TO_SEE / tokens.max(1)).clamp(usual.epochs, MOST_EPOCHS);
        Settings {
            method: self.method,
            dim: self.dim.unwrap_or(dim),
            window: self.window.unwrap_or(usual.window),
            negative: self.negative.unwrap_or(usual.negative),
            sample: self.sample.unwrap_or(usual.sample),
            epochs: self.epochs.unwrap_or(epochs),
            min_count: self.min_count.unwrap_or(min_count),
            seed: self.seed.unwrap_or(usual.seed),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_not_chosen_follows_the_size_of_the_text() {
        assert_eq!(Choices::default().for_tokens(5_000_000), Settings::default());
        assert_eq!(Choices::default().for_tokens(500_000).epochs, 20);
        let short = Choices { dim: Some(300), ..Choices::default() }.for_tokens(0);
        assert_eq!((short.dim, short.epochs, short.min_count), (300, 50, 2));
    }
}
