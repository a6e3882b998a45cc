//! Latent Dirichlet allocation: training it, judging it, and reading documents with it.

mod choice;
mod coherence;
mod error;
mod infer;
mod layout;
mod model;
mod ranking;
mod settings;
pub mod train;

pub use choice::{Trial, candidates, hold_out, suggest};
pub use coherence::{Coherence, coherence};
pub use error::TopicError;
pub use infer::Inference;
pub use model::{TopicModel, Topics};
pub use ranking::Ranked;
pub use settings::{MOST_TOPICS, PRIORS, Priors, Settings};
