use gloo::utils::{document_element, window};
use natmal_core::wording::Language;
use yew::prelude::*;

use crate::{
    browser::stored,
    state::{Action, Panel, use_fragment, use_workspace},
    ui::icons,
    views::{self, VIEWS},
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
    html! {
        <header class="masthead">
            <div>
                <a class="wordmark" href={fragment.href("view", VIEWS[0].name)}>
                    <span lang="ko">{ "낱말" }</span><small lang="en">{ "natmal" }</small>
                </a>
                <nav aria-label={t!("Views", "보기")}>
                    for view in VIEWS {
                        <a href={fragment.href("view", view.name)} aria-current={(view.name == current).then_some("page")}>
                            { (view.label)() }
                        </a>
                    }
                </nav>
                <div class="tools">
                    <button type="button" class="quiet" onclick={workspace.on(|_| Action::Open(Panel::Dictionary))}>
                        { icons::book() }{ t!("Dictionary", "사전") }
                        if entries > 0 { <span class="badge">{ entries }</span> }
                    </button>
                    <button type="button" class="quiet" lang={locale(other)} onclick={onlanguage.reform(move |_| other)}>
                        { other_name }
                    </button>
                    <button type="button" class="quiet" aria-label={t!("Switch between light and dark", "밝은 화면과 어두운 화면 바꾸기")} onclick={|_| switch_theme()}>
                        { icons::moon() }
                    </button>
                </div>
            </div>
        </header>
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
