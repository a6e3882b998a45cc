//! The Write view: an editor that suggests eojeols, and headlines for an article.

mod attention;
mod caret;
mod editor;
mod headlines;
mod notebook;
mod suggestions;

use natmal_core::{
    container::{Kind, ModelError},
    study::{Error, Report, Request},
};
use natmal_frontend::{Outcome, Task};
use yew::prelude::*;

use self::{headlines::Headlines, suggestions::Suggestions};
use crate::{
    engine,
    failure::Failure,
    state::{input::bundled, model::Model, use_fragment, use_workspace},
    ui::{controls::segments, layout::heading},
};

pub fn view() -> Html {
    html! { <Write /> }
}

#[component]
fn Write() -> Html {
    let has_headline_model = use_workspace().model.kind == Some(Kind::Seq2seq);
    let (shows_headlines, onmode) = use_fragment().setting("write-headlines", has_headline_model);
    let reading = if shows_headlines {
        t!(
            "A model drafts headlines from the start of an article; they are a starting point, and can be wrong.",
            "모델이 기사 앞부분을 읽고 제목 초안을 냅니다. 틀릴 수 있으니 출발점으로만 쓰세요."
        )
    } else {
        t!(
            "As you type, the three eojeols that most likely come next appear under the cursor; the longer a word's line, the likelier it is.",
            "글을 쓰면 이어질 만한 어절 셋이 커서 아래에 나타납니다. 밑줄이 길수록 그럴듯한 어절입니다."
        )
    };
    let modes = [(false, t!("Autocomplete", "자동 완성")), (true, t!("Headlines", "제목 짓기"))];
    html! {
        <>
            { heading(t!("Write", "쓰기"), reading) }
            <div class="write-modes tabs">{ segments(t!("Tool", "도구"), modes, (shows_headlines, onmode)) }</div>
            if shows_headlines { <Headlines /> } else { <Suggestions /> }
        </>
    }
}

/// The file of the open model, if that is of this kind.
fn model_name(model: &Model, kind: Kind) -> Option<String> {
    model.open.as_ref().filter(|_| model.kind == Some(kind)).map(|source| source.file_name())
}

/// Asks the worker, and gives it the bundled model of this name if it has none of the kind.
async fn ask(request: Request, model: &str) -> Result<Report, Failure> {
    let perform = || engine::perform(Task::Ask(request.clone()), Vec::new(), &drop);
    let outcome = match perform().await {
        Err(Failure::Study(Error::NoModel | Error::Model(ModelError::OtherKind { .. }))) => {
            engine::perform(Task::OpenBundled, vec![bundled(model).await?], &drop).await?;
            perform().await
        }
        outcome => outcome,
    };
    match outcome? {
        Outcome::Report(report) => Ok(report),
        _ => unreachable!("a request is answered by a report"),
    }
}
