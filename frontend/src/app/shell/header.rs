use gloo::utils::{document, document_element, window};
use natmal_core::wording::Language;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

use crate::{
    browser::stored,
    state::{Action, Panel, use_fragment, use_workspace},
    ui::{
        controls::{button, icon_button},
        icons,
    },
    views::{self, VIEWS, View},
    wording::{language, locale},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The header is redrawn rather than replaced, so that the switch keeps the focus.
    pub language: &'static str,
    pub onlanguage: Callback<Language>,
}

#[component]
pub fn Header(Props { onlanguage, .. }: &Props) -> Html {
    let (fragment, workspace) = (use_fragment(), use_workspace());
    let current = views::current(&fragment).name;
    let dictionary = &workspace.dictionary;
    let entries = dictionary.whole.len()
        + dictionary.synonyms.len()
        + dictionary.stopwords.len()
        + dictionary.rejected.len();
    let (other, other_name) = match language() {
        Language::Korean => (Language::English, "English"),
        Language::English => (Language::Korean, "한국어"),
    };
    let tab = |view: &View| {
        let is_current = (view.name == current).then_some("page");
        let href = fragment.href("view", view.name);
        html! { <a {href} aria-current={is_current}>{ (view.label)() }</a> }
    };
    let open_dictionary = workspace.on(|_| Action::Open(Panel::Dictionary));
    let switch_language = onlanguage.reform(move |_| other);
    let theme = t!("Switch between light and dark", "밝은 화면과 어두운 화면 바꾸기");
    html! {
        <header class="masthead">
            { button("button skip", t!("Skip to the view", "본문으로 건너뛰기"), Callback::from(|()| focus_view())) }
            <div>
                <a class="wordmark" href={fragment.href("view", VIEWS[0].name)}>
                    <span lang="ko">{ "낱말" }</span><small lang="en">{ "natmal" }</small>
                </a>
                <nav aria-label={t!("Views", "보기")}>{ for VIEWS.iter().map(tab) }</nav>
                <div class="tools">
                    <button type="button" class="quiet" onclick={open_dictionary}>
                        { icons::book() }{ t!("Dictionary", "사전") }
                        if entries > 0 { <span class="badge">{ entries }</span> }
                    </button>
                    { icon_button(t!("Share this view", "이 화면 공유하기"), icons::link(), workspace.on(|()| Action::Open(Panel::Share))) }
                    <button type="button" class="quiet" lang={locale(other)} onclick={switch_language}>
                        { other_name }
                    </button>
                    { icon_button(theme, icons::moon(), Callback::from(|()| switch_theme())) }
                </div>
            </div>
        </header>
    }
}

/// A link to an anchor would replace the fragment.
fn focus_view() {
    if let Ok(Some(view)) = document().query_selector("main") {
        let _ = view.unchecked_into::<HtmlElement>().focus();
    }
}

/// Until the user chooses, the theme is the system's.
pub fn restore_theme() {
    stored::get("theme").inspect(|theme| show_theme(theme));
}

fn show_theme(theme: &str) {
    let _ = document_element().set_attribute("data-theme", theme);
}

fn switch_theme() {
    let is_dark = match document_element().get_attribute("data-theme") {
        Some(chosen) => chosen == "dark",
        None => window()
            .match_media("(prefers-color-scheme: dark)")
            .is_ok_and(|query| query.is_some_and(|query| query.matches())),
    };
    let theme = if is_dark { "light" } else { "dark" };
    show_theme(theme);
    stored::set("theme", theme);
}
