//! The page's end of the line to the worker. A worker that dies is replaced, and the new one is
//! given the orders that made the old one what it was.

use std::{cell::RefCell, collections::BTreeMap};

use futures::{StreamExt, channel::mpsc};
use gloo::events::{EventListener, EventListenerOptions};
use natmal_core::{
    job::Progress,
    study::{Error, Report},
};
use natmal_frontend::{Answer, Order, Outcome, Parcel, Setting, Task, Ticket};
use wasm_bindgen::JsCast;
use web_sys::{Blob, MessageEvent, Worker, WorkerOptions, WorkerType};
use yew::Callback;

use crate::{browser::offline, failure::Failure};

thread_local!(static ENGINE: RefCell<Engine> = RefCell::default());

#[derive(Clone, Copy, PartialEq)]
pub enum Activity {
    Idle,
    Busy(Option<Progress>),
}

enum Event {
    Glimpse(Report),
    Done(Result<(Outcome, Vec<Blob>), Failure>),
}

struct Waiting {
    order: Parcel,
    events: mpsc::UnboundedSender<Event>,
    setting: Option<Setting>,
    /// It runs beside the others, so nobody waits for it or cancels it.
    is_errand: bool,
    has_seen_a_death: bool,
}

#[derive(Default)]
struct Engine {
    worker: Option<Worker>,
    /// Until then, nobody would hear an order.
    is_ready: bool,
    last_ticket: Ticket,
    waiting: BTreeMap<Ticket, Waiting>,
    settings: Vec<(Setting, Parcel)>,
    observer: Callback<Activity>,
    learner: Callback<Blob>,
}

fn start() -> Worker {
    let options = WorkerOptions::new();
    options.set_type(WorkerType::Module);
    let worker = Worker::new_with_options(&offline::address("worker_loader.js"), &options)
        .expect("the page's own script");
    EventListener::new(&worker, "message", |event| {
        let (answer, blobs) = Parcel::unpack(event.unchecked_ref::<MessageEvent>().data());
        let learnt = matches!(answer, Answer::Learnt).then(|| blobs[0].clone());
        change(|engine| engine.receive(answer, blobs));
        learnt
            .into_iter()
            .for_each(|learnt| ENGINE.with_borrow(|it| it.learner.clone()).emit(learnt));
    })
    .forget();
    let handled = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&worker, "error", handled, |event| {
        event.prevent_default();
        change(Engine::replace_worker);
    })
    .forget();
    worker
}

impl Engine {
    fn post(&mut self, order: &Parcel) {
        let worker = self.worker.get_or_insert_with(start);
        if self.is_ready {
            let (message, transfer) = order.packed();
            worker.post_message_with_transfer(&message, &transfer).expect("blobs can be posted");
        }
    }

    fn order(&mut self, task: Task, blobs: Vec<Blob>) -> Parcel {
        self.last_ticket += 1;
        Parcel::new(&Order::Do(self.last_ticket, Box::new(task)), blobs)
    }

    fn receive(&mut self, answer: Answer, blobs: Vec<Blob>) -> Option<Progress> {
        match answer {
            Answer::Ready => {
                self.is_ready = true;
                let settings = self.settings.iter().map(|(_, order)| order);
                let orders = settings.chain(self.waiting.values().map(|waiting| &waiting.order));
                Vec::from_iter(orders.cloned()).iter().for_each(|order| self.post(order));
            }
            Answer::Progress(ticket, progress) => {
                return self.waiting.get(&ticket).and(Some(progress));
            }
            Answer::Glimpse(ticket, report) => {
                let _ = self.waiting.get(&ticket)?.events.unbounded_send(Event::Glimpse(report));
            }
            Answer::Learnt => {
                let order = self.order(Task::Recall, blobs);
                self.remember(Setting::Learnt, order);
            }
            Answer::Done(ticket, outcome) => {
                let Waiting { mut order, events, setting, .. } = self.waiting.remove(&ticket)?;
                if let (Some(setting), Ok(_)) = (setting, &outcome) {
                    // The worker's copy of a file lasts even if the file changes.
                    order.blobs.splice(..blobs.len(), blobs.clone());
                    self.remember(setting, order);
                }
                let outcome = outcome.map(|outcome| (outcome, blobs)).map_err(Failure::Study);
                let _ = events.unbounded_send(Event::Done(outcome));
            }
        }
        None
    }

    fn remember(&mut self, setting: Setting, order: Parcel) {
        self.settings.retain(|&(earlier, _)| !setting.replaces(earlier));
        self.settings.push((setting, order));
    }

    fn cancel(&mut self, ticket: Ticket) -> Option<Progress> {
        let cancelled = Event::Done(Err(Failure::Study(Error::Cancelled)));
        let _ = self.waiting.remove(&ticket)?.events.unbounded_send(cancelled);
        self.post(&Parcel::new(&Order::Cancel(ticket), Vec::new()));
        None
    }

    /// The task that was running gets one more try. If the worker never started, all fail.
    fn replace_worker(&mut self) -> Option<Progress> {
        self.worker.take()?.terminate();
        if !std::mem::take(&mut self.is_ready) {
            self.waiting.clear();
        }
        let (&ticket, running) = self.waiting.iter_mut().min_by_key(|(_, it)| it.is_errand)?;
        if std::mem::replace(&mut running.has_seen_a_death, true) {
            self.waiting.remove(&ticket);
        }
        self.worker = (!self.waiting.is_empty()).then(start);
        None
    }

    fn awaited(&self) -> impl Iterator<Item = Ticket> {
        self.waiting.iter().filter(|(_, waiting)| !waiting.is_errand).map(|(&ticket, _)| ticket)
    }
}

/// Tells the observer afterwards, once the engine is free for whatever that sets off.
fn change(change: impl FnOnce(&mut Engine) -> Option<Progress>) {
    let (observer, activity) = ENGINE.with_borrow_mut(|engine| {
        let progress = change(engine);
        let activity = engine.awaited().next().map_or(Activity::Idle, |_| Activity::Busy(progress));
        (engine.observer.clone(), activity)
    });
    observer.emit(activity);
}

/// Also starts the worker, which the first screen doesn't wait for.
pub fn observe(observer: Callback<Activity>) {
    change(|engine| {
        engine.observer = observer;
        engine.worker.get_or_insert_with(start);
        None
    });
}

/// `learner` gets the models that the study has trained, whenever they change.
pub fn follow_learning(learner: Callback<Blob>) {
    ENGINE.with_borrow_mut(|engine| engine.learner = learner);
}

pub fn cancel_all() {
    let tickets = ENGINE.with_borrow(|engine| Vec::from_iter(engine.awaited()));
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
    Ok(exchange(task, blobs, glimpse).await?.0)
}

/// Likewise, for a task that is answered with files.
pub async fn exchange(
    task: Task,
    blobs: Vec<Blob>,
    glimpse: &dyn Fn(Report),
) -> Result<(Outcome, Vec<Blob>), Failure> {
    let (events, mut arrivals) = mpsc::unbounded();
    let guard = CancelOnDrop(ENGINE.with_borrow(|engine| engine.last_ticket + 1));
    change(|engine| {
        let (setting, is_errand) = (task.setting(), matches!(task, Task::Errand(_)));
        let order = engine.order(task, blobs);
        engine.post(&order);
        let waiting = Waiting { order, events, setting, is_errand, has_seen_a_death: false };
        engine.waiting.insert(guard.0, waiting);
        None
    });
    loop {
        match arrivals.next().await.ok_or(Failure::WorkerStopped)? {
            Event::Glimpse(report) => glimpse(report),
            Event::Done(Ok((Outcome::Refused(refusal), _))) => return Err(Failure::Store(refusal)),
            Event::Done(outcome) => return outcome,
        }
    }
}
