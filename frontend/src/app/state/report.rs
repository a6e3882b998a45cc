//! Running a request for a view.

use std::rc::Rc;

use natmal_core::{
    study::{Analysis, DocumentsRequest, Note, Report, Request},
    table::Table,
};
use natmal_frontend::{Outcome, Task};
use yew::prelude::*;

use super::{Action, Shared, reading::reading, tagger, use_fragment, use_latest, use_workspace};
use crate::{engine, failure::Failure};

/// A report whose tables are cheap to hand to components.
#[derive(Clone, PartialEq)]
pub struct Tables {
    pub tables: Vec<Shared<Table>>,
    pub notes: Vec<Note>,
}

impl Tables {
    pub fn main(&self) -> &Shared<Table> {
        &self.tables[0]
    }
}

impl From<Report> for Tables {
    fn from(report: Report) -> Self {
        Self { tables: report.tables.into_iter().map(Shared::from).collect(), notes: report.notes }
    }
}

#[derive(Clone, PartialEq)]
pub struct Reported {
    /// The latest answer, which stays while the next is being worked out.
    pub answer: Option<Result<Tables, Failure>>,
    pub is_busy: bool,
    /// It answers another request, or an earlier try; not just another text or reading.
    pub is_superseded: bool,
    pub retry: Callback<()>,
}

impl Reported {
    pub fn tables(&self) -> Option<&Tables> {
        self.answer.as_ref()?.as_ref().ok()
    }
}

/// The report for a request. It is made again when the request, the text or its reading changes.
#[hook]
pub fn use_report(request: Option<Request>) -> Reported {
    let (workspace, fragment) = (use_workspace(), use_fragment());
    let attempt = use_state(|| 0);
    let (is_asked, wanted) = (request.is_some(), request.clone());
    let question = request.filter(|_| !workspace.is_loading).map(|request| {
        Rc::new((
            request,
            reading(&fragment, &workspace.dictionary),
            [workspace.revision, workspace.model.revision, *attempt],
        ))
    });
    let answered = use_state(|| (None, None));
    let setter = answered.setter();
    use_latest(question.clone(), |question| async move {
        let Some(asked) = &question else { return };
        let task = Task::Run { request: asked.0.clone(), reading: asked.1.clone() };
        let glimpse = |report: Report| setter.set((None, Some(Ok(report.into()))));
        let answer = answer(task, &glimpse).await;
        setter.set((question, Some(answer)));
    });
    let setter = answered.setter();
    use_effect_with(is_asked, move |&is_asked| _ = (!is_asked).then(|| setter.set((None, None))));
    let (asked, answer) = if is_asked { (*answered).clone() } else { (None, None) };
    let is_busy = workspace.is_loading || (question.is_some() && asked != question);
    let is_superseded =
        asked.is_none_or(|asked| (Some(&asked.0), asked.2[2]) != (wanted.as_ref(), *attempt));
    Reported {
        answer,
        is_busy,
        is_superseded,
        retry: Callback::from(move |()| attempt.set(*attempt + 1)),
    }
}

/// Likewise, for a result that belongs in the study's workbook once it has been shown.
#[hook]
pub fn use_analysis(analysis: Option<Analysis>) -> Reported {
    let (reported, record) =
        (use_report(analysis.as_ref().map(Analysis::request)), use_workspace().on(Action::Record));
    let shown = analysis.filter(|_| !reported.is_busy && reported.tables().is_some());
    use_effect_with(shown, move |shown| shown.iter().cloned().for_each(|shown| record.emit(shown)));
    reported
}

async fn answer(task: Task, glimpse: &dyn Fn(Report)) -> Result<Tables, Failure> {
    tagger::ready().await?;
    match engine::perform(task, Vec::new(), glimpse).await? {
        Outcome::Report(report) => Ok(report.into()),
        _ => unreachable!("a request is answered by a report"),
    }
}

/// The documents, with the start of its text.
#[hook]
pub fn use_documents() -> Reported {
    use_report(Some(Request::Documents(DocumentsRequest { documents: None, excerpt: Some(80) })))
}
