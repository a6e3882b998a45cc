//! What can be done to a word, wherever it is met.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::{Entry, controls::button, icons};
use crate::state::{Action, Workspace, history::Refinement, use_workspace};

#[derive(Clone, Copy, PartialEq)]
enum Asking {
    Word,
    Phrase,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub word: AttrValue,
}

#[component]
pub fn Refine(Props { word }: &Props) -> Html {
    let (workspace, asking, form) = (use_workspace(), use_state_eq(|| None), use_node_ref());
    let (ask, refine) = (Callback::from(asking.setter()), workspace.on(Action::Refine));
    use_effect_with(word.clone(), {
        let ask = ask.clone();
        move |_| ask.emit(None)
    });
    use_effect_with((*asking, form.clone()), |(_, form)| focus_field(form));
    if !workspace.has_text() {
        return Html::default();
    }
    let own = word.clone();
    let answer = Callback::from({
        let (ask, refine, asking) = (ask.clone(), refine.clone(), *asking);
        move |typed: AttrValue| {
            let typed = AttrValue::from(typed.trim().to_owned());
            ask.emit(None);
            match asking {
                _ if typed.is_empty() => (),
                Some(Asking::Word) => {
                    refine.emit(Refinement::Merge { variant: own.clone(), word: typed })
                }
                _ => refine.emit(Refinement::KeepWhole(typed)),
            }
        }
    });
    let with_word = |refinement: fn(AttrValue) -> Refinement| {
        let word = word.clone();
        refine.reform(move |()| refinement(word.clone()))
    };
    let (whole, keep_whole) = match word.contains(' ') {
        true => (t!("Keep whole", "한 낱말로 묶기"), with_word(Refinement::KeepWhole)),
        false => (t!("Keep a phrase whole…", "구로 묶기…"), ask.reform(|()| Some(Asking::Phrase))),
    };
    let entry = asking.map(|asking| match asking {
        Asking::Word => html! {
            <Entry key="word" label={t!("Count “{word}” as", "‘{word}’ 대신 셀 낱말")} value=""
                action={t!("Merge", "합치기")} onenter={answer} />
        },
        Asking::Phrase => html! {
            <Entry key="phrase" label={t!("The phrase, as the text has it", "글에 쓰인 그대로의 구")} value={word}
                action={t!("Keep whole", "묶기")} onenter={answer} />
        },
    });
    html! {
        <div ref={form} class="row refine" role="group" aria-label={t!("Refine “{word}”", "‘{word}’ 다듬기")}>
            { button("button", t!("Make it a stopword", "불용어로 빼기"), with_word(Refinement::Stop)) }
            { button("button", t!("Merge with…", "합칠 낱말…"), ask.reform(|()| Some(Asking::Word))) }
            { button("button", whole, keep_whole) }
            { entry }
        </div>
    }
}

fn focus_field(form: &NodeRef) {
    let field = form.cast::<Element>().and_then(|form| form.query_selector("input").ok()?);
    let _ = field.map(|field| field.unchecked_into::<HtmlElement>().focus());
}

/// A short cut for the pointer beside a word in a table. The word's panel offers the same.
pub fn quick_stop(word: &AttrValue, workspace: &Workspace) -> Html {
    let (title, word) = (t!("Make it a stopword", "불용어로 빼기"), word.clone());
    let onclick = workspace.on(move |_| Action::Refine(Refinement::Stop(word.clone())));
    html! {
        if workspace.has_text() {
            <button type="button" class="stop" tabindex="-1" aria-hidden="true" {title} {onclick}>{ icons::stop() }</button>
        }
    }
}

/// Steps back and forth through the changes of the dictionary, cleaning and filter.
pub fn undo_buttons(workspace: &Workspace) -> Html {
    let history = &workspace.history;
    let step = |label: AttrValue, icon: Html, can: bool, action: fn() -> Action| {
        html! {
            <button type="button" class="quiet" aria-label={&label} title={label} disabled={!can} onclick={workspace.on(move |_| action())}>
                { icon }
            </button>
        }
    };
    html! {
        <>
            { step(t!("Undo", "되돌리기"), icons::undo(), history.can_undo(), || Action::Undo) }
            { step(t!("Redo", "다시 적용"), icons::redo(), history.can_redo(), || Action::Redo) }
        </>
    }
}
