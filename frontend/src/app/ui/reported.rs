//! How any view shows the states of its request.

use natmal_core::study::Note;
use yew::prelude::*;

use super::{controls::button, layout};
use crate::{
    failure::Failure,
    state::{Reported, Tables},
    wording::worded,
};

impl Reported {
    /// The drawing of the report with its notes, or else a placeholder or the failure.
    pub fn show(&self, draw: impl FnOnce(&Tables) -> Html) -> Html {
        let content = match &self.answer {
            Some(Ok(report)) if report.main().rows() == 0 => html! {
                for note in &report.notes { { layout::empty(worded(note), Html::default()) } }
            },
            Some(Ok(report)) => html! { <>{ notes(&report.notes) }{ draw(report) }</> },
            Some(Err(failure)) if !self.is_busy => failed(failure, self.retry.clone()),
            _ => placeholder(),
        };
        html! { <div class="result stack" aria-busy={self.is_busy.to_string()}>{ content }</div> }
    }
}

pub fn notes(notes: &[Note]) -> Html {
    let note = |note: &Note| match note {
        Note::Cut { .. }
        | Note::TextCut { .. }
        | Note::RanOn(_)
        | Note::Explained { .. }
        | Note::NotInModel { .. }
        | Note::NotOnMap { .. } => {
            html! { <p class="hint footnote">{ worded(note) }</p> }
        }
        _ => layout::notice(worded(note), Html::default()),
    };
    notes.iter().map(note).collect()
}

pub fn placeholder() -> Html {
    html! { <div class="waiting" role="img" aria-label={t!("Working", "계산 중")} /> }
}

pub fn failed(failure: &Failure, retry: Callback<()>) -> Html {
    let retry =
        failure.is_worth_retrying().then(|| button("button", t!("Try again", "다시 하기"), retry));
    layout::failure(failure.message(), retry.unwrap_or_default())
}
