//! Learning word vectors from the user's text.

use natmal_core::{
    study::{Note, TrainRequest},
    tokenize::Reading,
};
use natmal_frontend::{Outcome, Task};

use super::tagger;
use crate::{engine, failure::Failure};

/// What is left of wasm's 4 GB beside a text at the page's limit.
pub const MEMORY: u64 = 2_000_000_000;

pub struct Training {
    pub request: TrainRequest,
    pub reading: Reading,
}

/// A model's file, which exists only in this tab until it is downloaded.
pub struct Trained {
    pub name: String,
    pub file: Vec<u8>,
    pub notes: Vec<Note>,
}

impl Training {
    /// The open model is left as it is, so cancelling loses nothing.
    pub(super) async fn run(&self) -> Result<Trained, Failure> {
        tagger::ready().await?;
        let task = Task::Train { request: self.request.clone(), reading: self.reading.clone() };
        match engine::perform(task, Vec::new(), &drop).await? {
            Outcome::Trained { file, notes } => {
                Ok(Trained { name: self.request.name.clone(), file, notes })
            }
            _ => unreachable!("training is answered by a model"),
        }
    }
}
