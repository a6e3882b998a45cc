//! Encoder-decoders: training one, writing with it, and scoring what it writes.

mod generate;
mod score;
mod train;
mod unsupported;

pub use generate::GenerateRequest;
pub(super) use generate::Writing;
pub use score::RougeRequest;
pub use train::{TrainSeq2seqRequest, Training};
