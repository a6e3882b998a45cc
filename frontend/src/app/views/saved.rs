//! The other studies that this browser keeps.

use js_sys::Date;
use natmal_frontend::Label;
use wasm_bindgen::JsValue;
use yew::{platform::spawn_local, prelude::*};

use crate::{
    failure::Failure,
    state::{Action, input::input_name, keeping::Opening, shelf, use_latest, use_workspace},
    ui::{
        Card,
        controls::{bind, button},
        layout::failure,
    },
    wording::{file_size, language, locale},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Puts the list on a card of its own.
    #[prop_or_default]
    pub framed: bool,
}

#[component]
pub fn SavedStudies(&Props { framed }: &Props) -> Html {
    let (workspace, labels, failed) = (use_workspace(), use_state(Vec::new), use_state(|| None));
    let setter = labels.setter();
    use_latest(workspace.shelvings, |_| async move {
        setter.set(shelf::list().await.unwrap_or_default())
    });
    let (act, fail) = (workspace.on(|action| action), failed.setter());
    let delete = Callback::from(move |id: String| {
        let (act, fail) = (act.clone(), fail.clone());
        spawn_local(async move {
            fail.set(match shelf::is_open_elsewhere(&id).await {
                true => Some(Failure::OpenElsewhere),
                false => shelf::remove(&id).await.err(),
            });
            act.emit(Action::Shelved);
        });
    });
    let item = |Label { id, name, time, bytes }: &Label| {
        let time =
            Date::new(&(*time).into()).to_locale_string(locale(language()), &JsValue::UNDEFINED);
        let (opened, deleted) = (id.clone(), id.clone());
        html! {
            <li key={id.clone()} class="row">
                <div>
                    <strong>{ input_name(name) }</strong>
                    <p class="hint">{ format!("{} · {}", String::from(time), file_size(*bytes)) }</p>
                </div>
                <Delete label={t!("Delete", "지우기")} ondelete={delete.reform(move |()| deleted.clone())} />
                { button("button", t!("Continue", "이어서 하기"), workspace.on(move |()| Action::OpenStudy(Opening::Chosen(opened.clone())))) }
            </li>
        }
    };
    let is_other = |label: &&Label| {
        label.id != workspace.id && workspace.abandoned.as_ref() != Some(&label.id)
    };
    let others = Vec::from_iter(labels.iter().rev().filter(is_other).map(item));
    if others.is_empty() {
        return Html::default();
    }
    let list = html! {
        <>
            <ul class="saved">{ for others }</ul>
            if let Some(why) = &*failed { { failure(why.message(), Html::default()) } }
        </>
    };
    match framed {
        true => {
            html! { <Card title={t!("Studies saved in this browser", "이 브라우저에 저장된 연구")}>{ list }</Card> }
        }
        false => list,
    }
}

#[derive(PartialEq, Properties)]
pub struct DeleteProps {
    pub label: AttrValue,
    pub ondelete: Callback<()>,
}

/// Asks once more, as there is no way back.
#[component]
pub fn Delete(DeleteProps { label, ondelete }: &DeleteProps) -> Html {
    let (is_asking, ask) = bind(&use_state_eq(|| false));
    let (class, label, onclick) = match is_asking {
        true => ("button danger", t!("Delete for good", "정말 지우기"), ondelete.reform(drop)),
        false => ("quiet", label.clone(), ask.reform(|_| true)),
    };
    html! { <button type="button" {class} {onclick} onblur={ask.reform(|_| false)}>{ label }</button> }
}
