//! The studies that this browser keeps. A tab writes only to the study whose lock it holds, so a
//! study that is open elsewhere opens as a copy.

use std::cell::RefCell;

use js_sys::{Date, Math};
use natmal_core::study::Setup;
use natmal_frontend::{Errand, Label, Outcome, Task};
use web_sys::Blob;
use yew::{Callback, platform::spawn_local};

use super::{Action, input::joined};
use crate::{
    browser::{
        lock::{Claim, Lock, claim},
        stored,
    },
    engine,
    failure::Failure,
};

/// Under this key a tab has the id of its own study, and the browser that of the last one saved.
const KEY: &str = "study";

/// A study's text, the models that it has learnt, and the open model's file.
pub type Parts = [Option<Blob>; 3];

#[derive(Clone, PartialEq)]
pub struct Saved {
    pub id: String,
    pub setup: Setup,
    pub parts: Parts,
}

#[derive(Clone, PartialEq)]
pub enum Saving {
    Pending,
    Done,
    Failed(Failure),
}

#[derive(Default)]
struct Shelf {
    held: Option<(String, Option<Lock>)>,
    /// What the store has of the study that was last written or fetched.
    written: Option<(String, Parts)>,
    /// The newest state of each study that waits to be written.
    queue: Vec<Saved>,
    is_writing: bool,
}

thread_local!(static SHELF: RefCell<Shelf> = RefCell::default());

/// Later ones sort later.
pub fn new_id() -> String {
    format!("{}-{}", Date::now() as u64, (Math::random() * 1e9) as u32)
}

/// The study to return to: this tab's own or, in a new tab at the bare address, the last one saved.
pub fn last(has_fragment: bool) -> Option<String> {
    stored::of_tab(KEY).or_else(|| stored::get(KEY).filter(|_| !has_fragment))
}

fn is_own(id: &str) -> bool {
    stored::of_tab(KEY).as_deref() == Some(id)
}

fn is_held(id: &str) -> bool {
    SHELF.with_borrow(|shelf| shelf.held.as_ref().is_some_and(|(held, _)| held == id))
}

/// Takes the study's lock, unless another tab has it. Without locks, `is_surely_free` decides.
async fn hold(id: &str, is_surely_free: bool) -> bool {
    if is_held(id) {
        return true;
    }
    let lock = match claim(id).await {
        Claim::Granted(lock) => Some(lock),
        Claim::Unknown if is_surely_free => None,
        _ => return false,
    };
    SHELF.with_borrow_mut(|shelf| (shelf.held, shelf.written) = (Some((id.into(), lock)), None));
    true
}

/// From now on a reload returns to this study, and other tabs may open the one before.
pub fn turn_to(id: &str) {
    stored::set_for_tab(KEY, id);
    SHELF.with_borrow_mut(|shelf| {
        _ = shelf.held.take_if(|(held, _)| held != id && !shelf.is_writing)
    });
}

async fn run(errand: Errand, blobs: Vec<Blob>) -> Result<(Outcome, Vec<Blob>), Failure> {
    engine::exchange(Task::Errand(errand), blobs, &drop).await
}

/// Writes one state at a time, and skips those that were overtaken meanwhile.
pub fn keep(saved: Saved, act: Callback<Action>) {
    act.emit(Action::Saving(Saving::Pending));
    let was_writing = SHELF.with_borrow_mut(|shelf| {
        shelf.queue.retain(|other| other.id != saved.id);
        shelf.queue.push(saved);
        std::mem::replace(&mut shelf.is_writing, true)
    });
    let next = || {
        SHELF.with_borrow_mut(|shelf| {
            shelf.is_writing = !shelf.queue.is_empty();
            shelf.is_writing.then(|| shelf.queue.remove(0))
        })
    };
    if !was_writing {
        spawn_local(async move {
            let mut outcome = Saving::Done;
            while let Some(saved) = next() {
                if hold(&saved.id, true).await {
                    outcome = write(saved).await.map_or_else(Saving::Failed, |()| Saving::Done);
                } else {
                    act.emit(Action::Fork(saved.id));
                }
            }
            act.emit(Action::Saving(outcome));
        });
    }
}

async fn write(Saved { id, setup, parts }: Saved) -> Result<(), Failure> {
    let written = SHELF.with_borrow(|shelf| shelf.written.clone()).filter(|(own, _)| *own == id);
    let changed = [0, 1, 2].map(|at| written.as_ref().is_none_or(|(_, old)| old[at] != parts[at]));
    let blobs = parts.clone().map(|part| part.unwrap_or_else(|| joined([])));
    run(Errand::Keep { id: id.clone(), setup: Box::new(setup), changed }, blobs.into()).await?;
    stored::set(KEY, &id);
    SHELF.with_borrow_mut(|shelf| shelf.written = Some((id, parts)));
    Ok(())
}

fn saved(id: String, answer: (Outcome, Vec<Blob>)) -> Saved {
    let (Outcome::Study(setup), blobs) = answer else { unreachable!("a study was asked for") };
    let parts = [0, 1, 2].map(|at| Some(blobs[at].clone()).filter(|blob| blob.size() > 0.0));
    Saved { id, setup: *setup, parts }
}

pub async fn fetch(id: &str) -> Result<Saved, Failure> {
    let answer = run(Errand::Fetch(id.into()), Vec::new()).await?;
    if !hold(id, is_own(id)).await {
        return Ok(saved(new_id(), answer));
    }
    let saved = saved(id.into(), answer);
    SHELF.with_borrow_mut(|shelf| shelf.written = Some((id.into(), saved.parts.clone())));
    Ok(saved)
}

pub async fn open_file(file: Blob) -> Result<Saved, Failure> {
    Ok(saved(new_id(), engine::exchange(Task::ReadStudy, vec![file], &drop).await?))
}

pub async fn list() -> Result<Vec<Label>, Failure> {
    match run(Errand::List, Vec::new()).await? {
        (Outcome::Labels(labels), _) => Ok(labels),
        _ => unreachable!("a list is answered by labels"),
    }
}

pub async fn is_open_elsewhere(id: &str) -> bool {
    !is_own(id) && !is_held(id) && matches!(claim(id).await, Claim::HeldElsewhere)
}

pub async fn remove(id: &str) -> Result<(), Failure> {
    SHELF.with_borrow_mut(|shelf| shelf.queue.retain(|saved| saved.id != id));
    run(Errand::Remove(id.into()), Vec::new()).await.map(drop)
}
