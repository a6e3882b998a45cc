use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantNames};

use super::Seq2seqError;
use crate::compute::dense::Cell;

/// The way that the encoder reads its input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[derive(EnumString, IntoStaticStr, VariantNames)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Encoder {
    Bidirectional,
    Reversed,
    Forward,
}

/// What text is cut into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[derive(EnumString, IntoStaticStr, VariantNames)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Pieces {
    /// Learnt from the text, and able to spell all of it.
    Subwords,
    /// Each eojeol's first three syllables, without digits, Latin or punctuation.
    Prefixes,
}

/// Declares the settings, and beside them the choices that may replace each.
macro_rules! settings {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $default:expr, $published:expr;)*) => {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub struct Settings {
            $($(#[$doc])* pub $name: $type,)*
        }

        /// What the user gives of the [`Settings`].
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        pub struct Choices {
            /// Starts from the published model's settings.
            pub is_published: bool,
            $(pub $name: Option<$type>,)*
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        impl Choices {
            fn replacing(&self, base: &Settings) -> Settings {
                let published = Settings { $($name: $published,)* };
                let base = if self.is_published { &published } else { base };
                Settings { $($name: self.$name.unwrap_or(base.$name),)* }
            }
        }
    };
}

// Each with its default, then its published value.
settings! {
    cell: Cell = Cell::Gru, Cell::Gru;
    layers: usize = 1, 3;
    /// The width of the states and of the embeddings.
    hidden: usize = 256, 300;
    encoder: Encoder = Encoder::Bidirectional, Encoder::Reversed;
    attention: bool = true, true;
    /// Needs attention.
    copy: bool = true, false;
    /// Whether the embeddings score the output too.
    tied: bool = true, false;
    pieces: Pieces = Pieces::Subwords, Pieces::Prefixes;
    vocab: usize = 8_000, 65_016;
    max_input: usize = 128, 100;
    /// With the token that ends the text.
    max_output: usize = 40, 20;
    batch: usize = 64, 16;
    dropout: f64 = 0.1, 0.0;
    rate: f64 = 0.003, 0.001;
    /// The pieces that a step scores, where there are more than twice as many; 0 is all.
    sampled: usize = 4_096, 4_096;
    seed: u64 = 1, 1;
}

impl Choices {
    /// `base`, with what is chosen in its place.
    pub fn over(&self, base: &Settings) -> Result<Settings, Seq2seqError> {
        let mut settings = self.replacing(base);
        settings.copy &= settings.attention;
        settings.check().map(|()| settings)
    }
}

impl Settings {
    pub(super) fn check(&self) -> Result<(), Seq2seqError> {
        let ranges = [
            ("layers", self.layers as f64, 1.0, 3.0),
            ("hidden", self.hidden as f64, 2.0, Cell::MOST_UNITS as f64),
            ("vocab", self.vocab as f64, 8.0, 500_000.0),
            ("max-input", self.max_input as f64, 1.0, 2_048.0),
            ("max-output", self.max_output as f64, 2.0, 512.0),
            ("batch", self.batch as f64, 1.0, 4_096.0),
            ("dropout", self.dropout, 0.0, 0.9),
            ("rate", self.rate, 0.000_001, 1.0),
        ];
        if let Some((setting, value, least, most)) =
            ranges.into_iter().find(|(_, value, least, most)| !(least..=most).contains(&value))
        {
            return Err(Seq2seqError::OutOfRange { setting: setting.into(), value, least, most });
        }
        let is_odd = self.encoder == Encoder::Bidirectional && self.hidden % 2 == 1;
        if is_odd { Err(Seq2seqError::OddHidden) } else { Ok(()) }
    }
}
