//! Says what was just done to a word, and lets Ctrl+Z undo it.

use gloo::{events::EventListener, timers::callback::Timeout, utils::window};
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use crate::{
    state::{Action, history::Refinement, use_workspace},
    ui::controls::button,
};

const MILLISECONDS_SHOWN: u32 = 8_000;

#[component]
pub fn Refined() -> Html {
    let workspace = use_workspace();
    let (refinement, act) = (&workspace.history.refinement, workspace.on(|action| action));
    use_effect_with(refinement.clone(), {
        let act = act.clone();
        |refinement| {
            let end = || Timeout::new(MILLISECONDS_SHOWN, move || act.emit(Action::Announced));
            let timer = refinement.is_some().then(end);
            || drop(timer)
        }
    });
    use_effect_with((), |()| {
        let listener = EventListener::new(&window(), "keydown", move |event| {
            event.dyn_ref().and_then(step).into_iter().for_each(|action| act.emit(action));
        });
        || drop(listener)
    });
    let message = refinement.as_ref().map(|refinement| match refinement {
        Refinement::Stop(word) => {
            t!("“{word}” is now a stopword.", "‘{word}’을(를) 불용어로 뺐습니다.")
        }
        Refinement::Merge { variant, word } => {
            t!("“{variant}” now counts as “{word}”.", "‘{variant}’을(를) ‘{word}’에 합쳤습니다.")
        }
        Refinement::KeepWhole(phrase) => {
            t!("“{phrase}” is now one word.", "‘{phrase}’ 표현을 한 낱말로 셉니다.")
        }
    });
    html! {
        <div aria-live="polite">
            if let Some(message) = message {
                <div class="toast">{ message }{ button("link", t!("Take back", "취소"), workspace.on(|()| Action::Undo)) }</div>
            }
        </div>
    }
}

/// A field of text has an undo of its own.
fn step(event: &KeyboardEvent) -> Option<Action> {
    let fields = "textarea, input:not([type=checkbox])";
    let is_typing =
        event.target_dyn_into::<Element>().is_some_and(|it| it.matches(fields) == Ok(true));
    let is_undo = (event.ctrl_key() || event.meta_key()) && event.code() == "KeyZ" && !is_typing;
    is_undo.then(|| if event.shift_key() { Action::Redo } else { Action::Undo })
}
