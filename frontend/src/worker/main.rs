//! The Web Worker, which holds the study and does the page's tasks one after another.

mod desk;
mod export;
mod pause;
mod watch;

use std::{cell::RefCell, collections::BTreeSet, rc::Rc};

use futures::{StreamExt, channel::mpsc};
use gloo::events::EventListener;
use natmal_core::study::Error;
use natmal_frontend::{Answer, Order, Ticket, pack, unpack};
use wasm_bindgen::JsCast;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use self::{desk::Desk, pause::Pause, watch::Watch};

/// The tasks that the page is still waiting for.
type Wanted = Rc<RefCell<BTreeSet<Ticket>>>;

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn send(answer: &Answer) {
    let (message, transfer) = pack(answer, &[]);
    scope().post_message_with_transfer(&message, &transfer).expect("bytes can be posted");
}

async fn serve() {
    let (queue, mut tasks) = mpsc::unbounded();
    let (wanted, pause, mut desk) = (Wanted::default(), Pause::new(), Desk::default());
    let inbox = wanted.clone();
    let _listener = EventListener::new(&scope(), "message", move |event| {
        match unpack(event.unchecked_ref::<MessageEvent>().data()) {
            (Order::Do(ticket, task), blobs) => {
                inbox.borrow_mut().insert(ticket);
                let _ = queue.unbounded_send((ticket, task, blobs));
            }
            (Order::Cancel(ticket), _) => _ = inbox.borrow_mut().remove(&ticket),
        }
    });
    send(&Answer::Ready);

    while let Some((ticket, task, blobs)) = tasks.next().await {
        // Lets in the cancellations of tasks that were superseded while they waited.
        pause.take().await;
        let watch = Watch::new(ticket, &wanted, &pause);
        let outcome = match watch.is_wanted() {
            true => desk.perform(*task, &blobs, &watch).await,
            false => Err(Error::Cancelled),
        };
        if wanted.borrow_mut().remove(&ticket) {
            send(&Answer::Done(ticket, outcome));
        }
    }
}

fn main() {
    std::panic::set_hook(Box::new(|panic| gloo::console::error!(panic.to_string())));
    wasm_bindgen_futures::spawn_local(serve());
}
