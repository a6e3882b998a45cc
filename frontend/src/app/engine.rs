//! The page's end of the line to the worker.

use std::{cell::RefCell, collections::BTreeMap};

use futures::{StreamExt, channel::mpsc};
use gloo::events::EventListener;
use natmal_core::{
    job::Progress,
    study::{Error, Report},
};
use natmal_frontend::{Answer, Order, Outcome, Task, Ticket, pack, unpack};
use wasm_bindgen::JsCast;
use web_sys::{Blob, MessageEvent, Worker, WorkerOptions, WorkerType};
use yew::Callback;

use crate::{browser::offline, failure::Failure};

thread_local!(static ENGINE: RefCell<Engine> = RefCell::new(Engine::start()));

#[derive(Clone, Copy, PartialEq)]
pub enum Activity {
    Idle,
    Busy(Option<Progress>),
}

enum Event {
    Glimpse(Report),
    Done(Result<Outcome, Failure>),
}

enum Phase {
    Starting { backlog: Vec<(Order, Vec<Blob>)> },
    Running,
    Stopped,
}

struct Engine {
    worker: Worker,
    phase: Phase,
    last_ticket: Ticket,
    waiting: BTreeMap<Ticket, mpsc::UnboundedSender<Event>>,
    observer: Callback<Activity>,
}

impl Engine {
    fn start() -> Self {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let worker = Worker::new_with_options(&offline::address("worker_loader.js"), &options)
            .expect("the page's own script");
        EventListener::new(&worker, "message", |event| {
            let (answer, _) = unpack(event.unchecked_ref::<MessageEvent>().data());
            change(|engine| engine.receive(answer));
        })
        .forget();
        EventListener::new(&worker, "error", |_| change(Self::stop)).forget();
        let phase = Phase::Starting { backlog: Vec::new() };
        Self { worker, phase, last_ticket: 0, waiting: BTreeMap::new(), observer: Callback::noop() }
    }

    fn send(&mut self, order: Order, blobs: Vec<Blob>) {
        match &mut self.phase {
            Phase::Starting { backlog } => backlog.push((order, blobs)),
            Phase::Running => {
                let (message, transfer) = pack(&order, &blobs);
                self.worker
                    .post_message_with_transfer(&message, &transfer)
                    .expect("blobs can be posted");
            }
            Phase::Stopped => self.waiting.clear(),
        }
    }

    fn receive(&mut self, answer: Answer) -> Option<Progress> {
        match answer {
            Answer::Ready => {
                if let Phase::Starting { backlog } =
                    std::mem::replace(&mut self.phase, Phase::Running)
                {
                    backlog.into_iter().for_each(|(order, blobs)| self.send(order, blobs));
                }
            }
            Answer::Progress(ticket, progress) => {
                return self.waiting.get(&ticket).and(Some(progress));
            }
            Answer::Glimpse(ticket, report) => {
                let _ = self.waiting.get(&ticket)?.unbounded_send(Event::Glimpse(report));
            }
            Answer::Done(ticket, outcome) => {
                let _ = self
                    .waiting
                    .remove(&ticket)?
                    .unbounded_send(Event::Done(outcome.map_err(Failure::Study)));
            }
        }
        None
    }

    fn cancel(&mut self, ticket: Ticket) -> Option<Progress> {
        let _ = self
            .waiting
            .remove(&ticket)?
            .unbounded_send(Event::Done(Err(Failure::Study(Error::Cancelled))));
        self.send(Order::Cancel(ticket), Vec::new());
        None
    }

    fn stop(&mut self) -> Option<Progress> {
        self.worker.terminate();
        self.phase = Phase::Stopped;
        self.waiting.clear();
        None
    }
}

/// Tells the observer afterwards, once the engine is free for whatever that sets off.
fn change(change: impl FnOnce(&mut Engine) -> Option<Progress>) {
    let (observer, activity) = ENGINE.with_borrow_mut(|engine| {
        let progress = change(engine);
        let activity =
            if engine.waiting.is_empty() { Activity::Idle } else { Activity::Busy(progress) };
        (engine.observer.clone(), activity)
    });
    observer.emit(activity);
}

/// Also starts the worker, which the first screen doesn't wait for.
pub fn observe(observer: Callback<Activity>) {
    change(|engine| {
        engine.observer = observer;
        None
    });
}

pub fn cancel_all() {
    let tickets = ENGINE.with_borrow(|engine| Vec::from_iter(engine.waiting.keys().copied()));
    tickets.into_iter().for_each(|ticket| change(|engine| engine.cancel(ticket)));
}

struct CancelOnDrop(Ticket);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        if ENGINE.with_borrow(|engine| engine.waiting.contains_key(&self.0)) {
            change(|engine| engine.cancel(self.0));
        }
    }
}

/// Has the worker do a task. Dropping the future cancels it.
pub async fn perform(
    task: Task,
    blobs: Vec<Blob>,
    glimpse: &dyn Fn(Report),
) -> Result<Outcome, Failure> {
    let (sender, mut events) = mpsc::unbounded();
    let guard = CancelOnDrop(ENGINE.with_borrow(|engine| engine.last_ticket + 1));
    change(|engine| {
        engine.last_ticket = guard.0;
        engine.waiting.insert(guard.0, sender);
        engine.send(Order::Do(guard.0, Box::new(task)), blobs);
        None
    });
    loop {
        match events.next().await.ok_or(Failure::WorkerStopped)? {
            Event::Glimpse(report) => glimpse(report),
            Event::Done(outcome) => return outcome,
        }
    }
}
