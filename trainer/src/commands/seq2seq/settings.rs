use clap::Args;
use natmal_core::{
    compute::dense::Cell,
    seq2seq::{Choices, Encoder, Pieces},
};

use crate::options::{Preset, choice};

#[derive(Args)]
pub struct SettingOptions {
    /// Start from the source's model: 3 × 300, reversed, 65016 prefixes, no copying or tying
    #[arg(long, value_name = "NAME")]
    preset: Option<Preset>,
    /// [default: gru]
    #[arg(long, value_name = "NAME", value_parser = choice::<Cell>())]
    cell: Option<Cell>,
    /// Layers of the encoder and of the decoder, from 1 to 3 [default: 1]
    #[arg(long, value_name = "N")]
    layers: Option<usize>,
    /// Numbers in a state and in an embedding [default: 256]
    #[arg(long, value_name = "N")]
    hidden: Option<usize>,
    /// The way that the input is read [default: bidirectional]
    #[arg(long, value_name = "NAME", value_parser = choice::<Encoder>())]
    encoder: Option<Encoder>,
    /// Write from the encoder's last state alone, and so without copying
    #[arg(long)]
    no_attention: bool,
    /// Never copy from the input
    #[arg(long)]
    no_copy: bool,
    /// Score the output with a table of its own, and not with the embeddings
    #[arg(long)]
    no_tying: bool,
    /// What text is cut into [default: subwords]
    #[arg(long, value_name = "NAME", value_parser = choice::<Pieces>())]
    pieces: Option<Pieces>,
    /// The most pieces [default: 8000]
    #[arg(long, value_name = "N")]
    vocab: Option<usize>,
    /// Tokens read from the start of an input [default: 128]
    #[arg(long, value_name = "N")]
    max_input: Option<usize>,
    /// The most tokens of an output [default: 40]
    #[arg(long, value_name = "N")]
    max_output: Option<usize>,
    /// Pairs in a step; a thread takes at least 8 [default: 64]
    #[arg(long, value_name = "N")]
    batch: Option<usize>,
    /// Share of values dropped in training [default: 0.1]
    #[arg(long, value_name = "SHARE")]
    dropout: Option<f64>,
    /// Adam's highest rate [default: 0.003]
    #[arg(long, value_name = "N")]
    rate: Option<f64>,
    /// Pieces scored in a step, if there are over twice as many; 0 is all [default: 4096]
    #[arg(long, value_name = "N")]
    sampled: Option<usize>,
}

impl SettingOptions {
    pub fn choices(&self, seed: u64) -> Choices {
        let unless = |is_off: bool| is_off.then_some(false);
        Choices {
            is_published: self.preset == Some(Preset::Published),
            cell: self.cell,
            layers: self.layers,
            hidden: self.hidden,
            encoder: self.encoder,
            attention: unless(self.no_attention),
            copy: unless(self.no_copy),
            tied: unless(self.no_tying),
            pieces: self.pieces,
            vocab: self.vocab,
            max_input: self.max_input,
            max_output: self.max_output,
            batch: self.batch,
            dropout: self.dropout,
            rate: self.rate,
            sampled: self.sampled,
            seed: Some(seed),
        }
    }
}
