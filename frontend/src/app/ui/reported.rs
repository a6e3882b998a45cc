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
            Some(Ok(report)) if report.main().rows() == 0 => nothing(&report.notes),
            Some(Ok(report)) => html! { <>{ notes(&report.notes) }{ draw(report) }</> },
            Some(Err(failure)) if !self.is_busy => failed(failure, self.retry.clone()),
            _ => placeholder(),
        };
        html! { <div class="result stack" aria-busy={self.is_busy.to_string()}>{ content }</div> }
    }
}

/// Why a result has no rows, and what to try.
fn nothing(notes: &[Note]) -> Html {
    if notes.is_empty() {
        let why = t!(
            "There is nothing to show. Try other settings, or more text.",
            "보여 줄 결과가 없습니다. 설정을 바꾸거나 글을 더 넣어 보세요."
        );
        return layout::empty(why, Html::default());
    }
    let state = |note| format!("{} {}", worded(note), way_out(note)).into();
    notes.iter().map(|note| layout::empty(state(note), Html::default())).collect()
}

fn way_out(note: &Note) -> AttrValue {
    match note {
        Note::NoWords => t!(
            "Add some text, or change which words count in the Dictionary.",
            "글을 더 넣거나 ‘사전’에서 셀 낱말의 범위를 넓혀 보세요."
        ),
        Note::AllTooRare { .. } => {
            t!("Lower the lowest count under Settings.", "‘설정’에서 최소 빈도를 낮춰 보세요.")
        }
        Note::NoNgrams { .. } => t!("Choose shorter phrases.", "구의 길이를 줄여 보세요."),
        Note::NothingShared | Note::NoStories => {
            t!("Add more documents on the same subject.", "같은 주제의 문서를 더 넣어 보세요.")
        }
        Note::NothingLikeSentence | Note::NotFound { .. } => {
            t!("Try other words.", "다른 낱말로 찾아보세요.")
        }
        _ => AttrValue::default(),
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
