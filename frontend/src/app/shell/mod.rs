//! What stands around every view.

mod activity;
mod counted;
mod dictionary;
mod drop_zone;
mod filter;
mod header;
mod model_status;
mod panels;
mod refined;
mod sentences;
mod share;
mod study;
mod together;

use gloo::utils::{document, document_element, window};
use natmal_core::wording::Language;
use yew::prelude::*;

use self::{
    activity::ActivityBar, drop_zone::DropZone, header::Header, model_status::ModelStatus,
    panels::Panels, refined::Refined, study::NotOpened,
};
use crate::{
    browser::stored,
    state::{FragmentProvider, WorkspaceProvider, use_fragment},
    ui::icons,
    views,
    wording::{locale, set_language},
};

#[component]
pub fn App() -> Html {
    let language = use_state(|| {
        header::restore_theme();
        let preferred = stored::get("language").or_else(|| window().navigator().language());
        Language::from_locale(&preferred.unwrap_or_default())
    });
    set_language(*language);
    let code = locale(*language);
    use_effect_with(code, |code| _ = document_element().set_attribute("lang", code));
    let onlanguage = move |chosen| {
        stored::set("language", locale(chosen));
        language.set(chosen);
    };
    html! {
        <FragmentProvider>
            <WorkspaceProvider>
                <Header language={code} {onlanguage} />
                // A new key draws everything anew, in the new language.
                <Page key={code} />
            </WorkspaceProvider>
        </FragmentProvider>
    }
}

#[component]
fn Page() -> Html {
    views::use_view_of_model();
    let view = views::current(&use_fragment());
    use_effect_with(view.name, |_| {
        document().set_title(&format!("{} · 낱말 natmal", (view.label)()));
        window().scroll_to_with_x_and_y(0.0, 0.0);
    });
    html! {
        <>
            <main class="stack" tabindex="-1">
                // The first view has the bar below its text area, which mustn't move as one types.
                // It stays mounted, since yew misplaces what it inserts before empty components.
                <views::study_bar::StudyBar hidden={view.name == views::VIEWS[0].name} />
                <NotOpened /><ModelStatus />{ (view.draw)() }
            </main>
            <footer class="colophon">
                { icons::lock() }
                { t!(
                    "Your text is analysed in this browser and is sent nowhere.",
                    "글은 이 브라우저 안에서만 분석하며 어디로도 보내지 않습니다."
                ) }
            </footer>
            <Panels />
            <Refined />
            <ActivityBar />
            <DropZone />
        </>
    }
}
