//! The worker's side of a running task: progress goes out, and cancelling comes in.

use std::{cell::Cell, ops::ControlFlow};

use js_sys::Date;
use natmal_core::{
    job::{Monitor, Progress, Resume},
    study::Report,
};
use natmal_frontend::{Answer, Ticket};

use crate::{Wanted, pause::Pause, send};

const MILLISECONDS_BETWEEN_PAUSES: f64 = 40.0;

pub struct Watch<'a> {
    ticket: Ticket,
    wanted: &'a Wanted,
    pause: &'a Pause,
    last_pause: Cell<f64>,
}

impl<'a> Watch<'a> {
    pub fn new(ticket: Ticket, wanted: &'a Wanted, pause: &'a Pause) -> Self {
        Self { ticket, wanted, pause, last_pause: Cell::new(Date::now()) }
    }

    pub fn is_wanted(&self) -> bool {
        self.wanted.borrow().contains(&self.ticket)
    }

    pub fn show(&self, glimpse: Report) {
        send(&Answer::Glimpse(self.ticket, glimpse), Vec::new());
    }

    /// Sends progress if it is time to, and says whether it was.
    pub fn tell(&self, progress: Progress) -> bool {
        let is_due = (Date::now() - self.last_pause.get()).abs() >= MILLISECONDS_BETWEEN_PAUSES;
        if is_due {
            send(&Answer::Progress(self.ticket, progress), Vec::new());
            self.last_pause.set(Date::now());
        }
        is_due
    }
}

impl Monitor for Watch<'_> {
    fn progress(&self, progress: Progress) -> Resume<'_> {
        Box::pin(async move {
            if self.tell(progress) {
                self.pause.take().await;
                self.last_pause.set(Date::now());
            }
            if self.is_wanted() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })
    }
}
