//! The Web Worker, which holds the study and does the page's tasks one after another.

mod blobs;
mod desk;
mod export;
mod keeping;
mod pause;
mod shelf;
mod watch;

use std::{cell::RefCell, collections::BTreeSet, rc::Rc};

use futures::{StreamExt, channel::mpsc};
use gloo::events::EventListener;
use natmal_core::study::Error;
use natmal_frontend::{Answer, Errand, Order, Outcome, Parcel, Task, Ticket};
use wasm_bindgen::JsCast;
use web_sys::{Blob, DedicatedWorkerGlobalScope, MessageEvent};

use self::{desk::Desk, pause::Pause, watch::Watch};

/// The tasks that the page is still waiting for.
type Wanted = Rc<RefCell<BTreeSet<Ticket>>>;

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn send(answer: &Answer, blobs: Vec<Blob>) {
    let (message, transfer) = Parcel::new(answer, blobs).packed();
    scope().post_message_with_transfer(&message, &transfer).expect("blobs can be posted");
}

fn finish(ticket: Ticket, done: Result<(Outcome, Vec<Blob>), Error>) {
    match done {
        Ok((outcome, blobs)) => send(&Answer::Done(ticket, Ok(outcome)), blobs),
        Err(error) => send(&Answer::Done(ticket, Err(error)), Vec::new()),
    }
}

/// They run between the slices of other tasks, so that a long training never holds up a save.
async fn run_errands(mut errands: mpsc::UnboundedReceiver<(Ticket, Errand, Vec<Blob>)>) {
    while let Some((ticket, errand, blobs)) = errands.next().await {
        finish(ticket, shelf::run(errand, &blobs).await);
    }
}

async fn serve() {
    let ((queue, mut tasks), (errand_queue, errands)) = (mpsc::unbounded(), mpsc::unbounded());
    let (wanted, pause, mut desk) = (Wanted::default(), Pause::new(), Desk::default());
    let inbox = wanted.clone();
    let _listener = EventListener::new(&scope(), "message", move |event| {
        match Parcel::unpack(event.unchecked_ref::<MessageEvent>().data()) {
            (Order::Do(ticket, task), blobs) => match *task {
                Task::Errand(errand) => _ = errand_queue.unbounded_send((ticket, errand, blobs)),
                task => {
                    inbox.borrow_mut().insert(ticket);
                    let _ = queue.unbounded_send((ticket, task, blobs));
                }
            },
            (Order::Cancel(ticket), _) => _ = inbox.borrow_mut().remove(&ticket),
        }
    });
    wasm_bindgen_futures::spawn_local(run_errands(errands));
    send(&Answer::Ready, Vec::new());

    while let Some((ticket, task, blobs)) = tasks.next().await {
        // Lets in the cancellations of tasks that were superseded while they waited.
        pause.take().await;
        let watch = Watch::new(ticket, &wanted, &pause);
        let done = match watch.is_wanted() {
            true => desk.perform(task, &blobs, &watch).await,
            false => Err(Error::Cancelled),
        };
        if wanted.borrow_mut().remove(&ticket) {
            finish(ticket, done);
        }
        if let Some(learnt) = desk.newly_learnt() {
            send(&Answer::Learnt, vec![learnt]);
        }
    }
}

fn main() {
    std::panic::set_hook(Box::new(|panic| gloo::console::error!(panic.to_string())));
    wasm_bindgen_futures::spawn_local(serve());
}
