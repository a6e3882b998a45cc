//! What the page knows, and the hooks that keep the worker in step with it.

mod action;
mod fragment;
pub mod history;
pub mod input;
pub mod keeping;
pub mod link;
pub mod model;
mod provider;
pub mod reading;
mod report;
pub mod shelf;
pub mod tagger;
pub mod training;
mod workspace;

use std::{ops::Deref, rc::Rc};

pub use action::{Action, Panel};
pub use fragment::{Fragment, FragmentProvider, use_fragment};
use futures::future::abortable;
pub use provider::{Workspace, WorkspaceProvider, use_workspace};
pub use report::{Reported, Tables, use_analysis, use_documents, use_report};
use yew::{platform::spawn_local, prelude::*};

/// Equal only to its own clones, so that deciding whether to redraw never compares a large table.
pub struct Shared<T>(Rc<T>);

impl<T> From<T> for Shared<T> {
    fn from(value: T) -> Self {
        Self(Rc::new(value))
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// Runs `work` for each new `input`. Work that is superseded, or whose component has gone, is
/// dropped where it waits, and so never delivers a stale result.
#[hook]
pub fn use_latest<I, F>(input: I, work: impl FnOnce(I) -> F + 'static)
where
    I: Clone + PartialEq + 'static,
    F: Future<Output = ()> + 'static,
{
    use_effect_with(input, |input| {
        let (work, handle) = abortable(work(input.clone()));
        spawn_local(async { _ = work.await });
        move || handle.abort()
    });
}
