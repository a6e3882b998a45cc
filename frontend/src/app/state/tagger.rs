//! The bundled tagger, which is fetched once the first screen is drawn.

use std::cell::RefCell;

use futures::future::{FutureExt, LocalBoxFuture, Shared};
use natmal_frontend::Task;

use super::input::bundled;
use crate::{browser::offline, engine, failure::Failure};

type Arrival = Shared<LocalBoxFuture<'static, Result<(), Failure>>>;

thread_local!(static ARRIVAL: RefCell<Option<Arrival>> = RefCell::default());

/// Resolves once the worker has the tagger. After a failure, the next call tries again.
pub async fn ready() -> Result<(), Failure> {
    let start = || hand_over().boxed_local().shared();
    let arrival = ARRIVAL.with_borrow_mut(|arrival| arrival.get_or_insert_with(start).clone());
    arrival.await.inspect_err(|_| ARRIVAL.set(None))
}

async fn hand_over() -> Result<(), Failure> {
    let file = bundled("ko-tagger.natmal").await?;
    engine::perform(Task::UseTagger, vec![file], &drop).await?;
    // Only now, so that it takes no bandwidth from what the first keywords wait for.
    offline::keep_page();
    Ok(())
}
