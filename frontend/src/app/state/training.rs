//! Learning word vectors from the user's text.

use natmal_core::study::{Basis, Note, TrainRequest};
use natmal_frontend::{Outcome, Task};
use web_sys::Blob;

use super::tagger;
use crate::{engine, failure::Failure};

/// What is left of wasm's 4 GB beside a text at the page's limit.
pub const MEMORY: u64 = 2_000_000_000;

pub struct Training {
    pub request: TrainRequest,
    pub basis: Basis,
}

pub struct Trained {
    pub name: String,
    pub file: Blob,
    pub basis: Basis,
    pub notes: Vec<Note>,
}

impl Training {
    /// The open model is left as it is, so cancelling loses nothing.
    pub(super) async fn run(&self) -> Result<Trained, Failure> {
        tagger::ready().await?;
        let task =
            Task::Train { request: self.request.clone(), reading: self.basis.reading.clone() };
        match engine::perform(task, Vec::new(), &drop).await? {
            Outcome::Trained { file, notes } => {
                let (file, basis) = (gloo::file::Blob::new(&file[..]).into(), self.basis.clone());
                Ok(Trained { name: self.request.name.clone(), file, basis, notes })
            }
            _ => unreachable!("training is answered by a model"),
        }
    }
}
