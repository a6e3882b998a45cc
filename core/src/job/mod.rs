//! Progress and cancelling for long work, which runs in slices with a [`Job::step`] between them.

pub mod parallel;
mod stage;

use alloc::boxed::Box;
use core::{future, ops::ControlFlow, pin::Pin};

use serde::{Deserialize, Serialize};
pub use stage::{Stage, Unit};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub stage: Stage,
    /// In the stage's [`Unit`].
    pub done: u64,
    /// 0 where it isn't known.
    pub total: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

/// Resolves when the job may go on, or with `Break` if it must stop.
pub type Resume<'a> = Pin<Box<dyn Future<Output = ControlFlow<()>> + 'a>>;

/// A front end's side of a job: it shows progress, and may return to its event loop.
pub trait Monitor {
    fn progress(&self, progress: Progress) -> Resume<'_>;
}

#[derive(Clone, Copy)]
pub struct Job<'a> {
    monitor: &'a dyn Monitor,
}

impl<'a> Job<'a> {
    pub fn new(monitor: &'a dyn Monitor) -> Self {
        Self { monitor }
    }

    /// A job that nobody watches or cancels.
    pub fn unwatched() -> Self {
        Self::new(&Unwatched)
    }

    /// Ends a slice of work, which should have taken well under 100 ms.
    pub async fn step(self, stage: Stage, done: u64, total: u64) -> Result<(), Cancelled> {
        match self.monitor.progress(Progress { stage, done, total }).await {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Cancelled),
        }
    }
}

struct Unwatched;

impl Monitor for Unwatched {
    fn progress(&self, _: Progress) -> Resume<'_> {
        Box::pin(future::ready(ControlFlow::Continue(())))
    }
}
