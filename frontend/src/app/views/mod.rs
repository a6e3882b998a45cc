//! The views, in the order of a study. A new one is a file here and a line in [`VIEWS`].

mod cloud;
mod contrast;
mod keywords;
mod models;
mod network;
mod news;
mod related;
pub mod saved;
mod similarity;
pub mod study_bar;
mod text;
mod topics;
mod training;
mod trends;
mod vectors;
mod words;
mod write;

use natmal_core::{
    container::Kind,
    study::{Error, StudyFile},
};
use yew::prelude::*;

use crate::{
    browser::files::Picked,
    failure::Failure,
    state::{
        Action, Fragment,
        input::{Files, Input},
        keeping::Opening,
        link::Link,
        model::{Change, Source, is_model},
        use_fragment, use_workspace,
    },
    ui::{controls::button, layout::empty, reported},
};

pub struct View {
    /// As the address has it.
    pub name: &'static str,
    pub label: fn() -> AttrValue,
    pub draw: fn() -> Html,
}

#[rustfmt::skip]
pub const VIEWS: &[View] = &[
    View { name: "text", label: || t!("Text", "글"), draw: text::view },
    View { name: "words", label: || t!("Words", "낱말"), draw: words::view },
    View { name: "keywords", label: || t!("Keywords", "키워드"), draw: keywords::view },
    View { name: "similarity", label: || t!("Similarity", "유사도"), draw: similarity::view },
    View { name: "network", label: || t!("Network", "연결망"), draw: network::view },
    View { name: "topics", label: || t!("Topics", "토픽"), draw: topics::view },
    View { name: "vectors", label: || t!("Vectors", "벡터"), draw: vectors::view },
    View { name: "news", label: || t!("News", "뉴스"), draw: news::view },
    View { name: "write", label: || t!("Write", "쓰기"), draw: write::view },
    View { name: "models", label: || t!("Models", "모델"), draw: models::view },
];

/// The most rows of a ranking that a table is given.
const MOST_ROWS: usize = 100_000;

pub fn current(fragment: &Fragment) -> &'static View {
    let name = fragment.get("view").or(fragment.get("model").map(|_| "vectors".into()));
    VIEWS.iter().find(|view| Some(view.name) == name.as_deref()).unwrap_or(&VIEWS[0])
}

/// A model opens in the Vectors view. Once its kind is known, this turns to the view that uses it.
#[hook]
pub fn use_view_of_model() {
    let (model, fragment) = (&use_workspace().model, use_fragment());
    use_effect_with((model.revision, model.kind), move |&(_, kind)| {
        let view = match kind {
            Some(Kind::Autocomplete | Kind::Seq2seq) => "write",
            Some(Kind::Topics) => "topics",
            _ => return,
        };
        if current(&fragment).name == "vectors" {
            fragment.set("train-topics", None);
            fragment.set("view", Some(view));
        }
    });
}

/// Takes the user's files as a study, or as text and a model, and turns to the view that shows them.
#[hook]
pub fn use_pick() -> Callback<Vec<Picked>> {
    let (act, fragment) = (use_workspace().on(|action| action), use_fragment());
    Callback::from(move |files: Vec<Picked>| {
        let is_study =
            |picked: &&Picked| !picked.in_folder && picked.name.contains(StudyFile::ENDING);
        if let Some(study) = files.iter().find(is_study) {
            return act.emit(Action::OpenStudy(Opening::File(study.file.clone().into())));
        }
        let (models, texts): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|picked| !picked.in_folder && is_model(&picked.name));
        if let Some(model) = models.into_iter().next() {
            Link::remove_from(&fragment);
            act.emit(Action::Model(Change::Want(Ok(Source::File(model.file)))));
            if current(&fragment).name != "models" {
                fragment.go(&[("view", "vectors")]);
            }
        }
        if !texts.is_empty() {
            act.emit(Action::Use(Input::Files(Files::picked(&texts))));
            if current(&fragment).name != "text" {
                fragment.go(&[("view", "text")]);
            }
        }
    })
}

/// Words with commas between them, or else with spaces.
fn typed_words(typed: &str) -> Vec<String> {
    let words = typed.split(if typed.contains(',') { ',' } else { ' ' }).map(str::trim);
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}

/// Shows its children once there is text, and until then how to get some.
#[component]
fn NeedsText(props: &html::ChildrenProps) -> Html {
    let (workspace, fragment) = (use_workspace(), use_fragment());
    let why = match &workspace.documents {
        Some(Ok(_)) => return props.children.clone(),
        _ if workspace.is_loading || workspace.opening.is_some() => return reported::placeholder(),
        Some(Err(failure @ Failure::Study(Error::Selection(_) | Error::Cancelled))) => {
            return reported::failed(failure, workspace.on(|()| Action::Reload));
        }
        Some(Err(_)) => t!(
            "The text couldn't be read. The Text view says why.",
            "글을 읽지 못했습니다. ‘글’ 화면에서 까닭을 확인해 주세요."
        ),
        None => t!(
            "There is no text yet. Paste some, or drop a file anywhere.",
            "아직 글이 없습니다. 글을 붙여 넣거나 파일을 아무 곳에나 끌어다 놓으세요."
        ),
    };
    let ways_out = html! {
        <>
            <a class="button primary" href={fragment.href("view", "text")}>
                { t!("Go to Text", "글 화면으로") }
            </a>
            { button("button", t!("Try the sample", "예시로 해 보기"), workspace.on(|()| Action::Use(Input::Sample))) }
        </>
    };
    html! { <div class="card">{ empty(why, ways_out) }</div> }
}
