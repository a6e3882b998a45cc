//! The text's topics, trained here or read with a linked model.

mod choice;
mod documents;
mod explorer;
mod settings;
mod words;

use natmal_core::{
    container::Kind,
    study::{Analysis, Note, Request},
};
use natmal_frontend::Task;
use yew::{platform::spawn_local, prelude::*};

use self::{explorer::Explorer, settings::use_training};
use super::{NeedsText, models::NeedsModel};
use crate::{
    engine,
    state::{Reported, Tables, use_analysis, use_fragment, use_workspace},
    ui::{
        controls::{button, segments},
        layout::{heading, notice},
    },
    wording::worded,
};

pub fn view() -> Html {
    let reading = t!(
        "A topic is a set of words that turn up in the same documents, and each document is a mixture of topics; the same text and settings always give the same topics.",
        "토픽은 같은 문서에 함께 나오는 낱말의 묶음이고, 문서는 여러 토픽이 섞인 것입니다. 글과 설정이 같으면 언제나 같은 토픽이 나옵니다."
    );
    html! { <>{ heading(t!("Topics", "토픽"), reading) }<Topics /></> }
}

#[component]
fn Topics() -> Html {
    let has_model = use_workspace().model.kind == Some(Kind::Topics);
    let trains = use_fragment().setting("train-topics", false);
    let sources = [
        (false, t!("The open model", "열린 모델")),
        (true, t!("Train on my text", "내 글로 학습")),
    ];
    html! {
        <>
            if has_model { <div class="toolbar">{ segments(t!("Topics from", "토픽의 출처"), sources, trains.clone()) }</div> }
            if has_model && !trains.0 {
                <NeedsModel><Opened /></NeedsModel>
            } else {
                <NeedsText><Trained /></NeedsText>
            }
        </>
    }
}

#[component]
fn Opened() -> Html {
    explored(&use_analysis(Some(Analysis::Topics(None))))
}

#[component]
fn Trained() -> Html {
    let (request, controls) = use_training();
    let mut topics = use_analysis(request.map(|request| Analysis::Topics(Some(request))));
    // Training takes a while and loses the topics' names, so the user says when.
    let mut is_outdated = false;
    if let Some(Ok(report)) = &mut topics.answer {
        is_outdated = report.notes.pop_if(|note| *note == Note::Outdated).is_some();
    }
    let retry = topics.retry.clone();
    let renew = Callback::from(move |()| {
        let retry = retry.clone();
        spawn_local(async move {
            let _ = engine::perform(Task::Ask(Request::RetireTopics), Vec::new(), &drop).await;
            retry.emit(());
        });
    });
    let renew = button("button primary", t!("Train again", "다시 학습하기"), renew);
    html! {
        <>
            { controls }
            if is_outdated && !topics.is_superseded { <div class="outdated">{ notice(worded(&Note::Outdated), renew) }</div> }
            { explored(&topics) }
        </>
    }
}

/// While other topics are on their way, nothing may ask about the last ones.
fn explored(topics: &Reported) -> Html {
    let answer = topics.answer.clone().filter(|_| !topics.is_superseded);
    Reported { answer, ..topics.clone() }.show(|Tables { tables, .. }| {
        html! {
            <>
                if let [compared, _] = &tables[..] { { choice::card(compared) } }
                <Explorer summary={tables[tables.len() - 1].clone()} />
            </>
        }
    })
}
