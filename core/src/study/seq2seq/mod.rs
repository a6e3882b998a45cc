//! Encoder-decoders: training one, writing with it, and scoring what it writes.

mod generate;
mod score;
mod train;
mod unsupported;

pub use generate::GenerateRequest;
pub(super) use generate::Writing;
pub use score::RougeRequest;
pub use train::{TrainSeq2seqRequest, Training};

use crate::{import::Source, seq2seq::Seq2seqError};

fn check_prose(source: &dyn Source) -> Result<(), Seq2seqError> {
    if source.holds_ready_tokens() { Err(Seq2seqError::ReadyTokens) } else { Ok(()) }
}
