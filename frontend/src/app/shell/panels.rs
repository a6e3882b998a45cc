use gloo::{events::EventListener, utils::window};
use natmal_core::study::Matching;
use yew::prelude::*;

use super::{dictionary::DictionaryEditor, sentences::Sentences, share::Share, together::Together};
use crate::{
    state::{Action, Panel, use_workspace},
    ui::{Drawer, Reader},
};

#[component]
pub fn Panels() -> Html {
    let workspace = use_workspace();
    // A panel belongs to the view that the back button leaves.
    let close = workspace.on(|()| Action::ClosePanels);
    use_effect_with((), |()| {
        let listener = EventListener::new(&window(), "popstate", move |_| close.emit(()));
        || drop(listener)
    });
    let Some(panel) = workspace.panels.last() else { return Html::default() };
    let (title, content) = match panel.clone() {
        Panel::Dictionary => (t!("Dictionary", "사전"), html! { <DictionaryEditor /> }),
        Panel::Share => (t!("Share this view", "이 화면 공유하기"), html! { <Share /> }),
        Panel::Sentences(word, matching) => (
            t!("Sentences with “{word}”", "‘{word}’ 문장"),
            html! { <Sentences {word} {matching} /> },
        ),
        Panel::Pair([word, with]) => (
            t!("Sentences with “{word}” and “{with}”", "‘{word}’, ‘{with}’ 둘 다 나온 문장"),
            html! { <Sentences {word} {with} matching={Matching::Word} /> },
        ),
        Panel::Together(words) => {
            let [first, second] = &words;
            (
                t!(
                    "Documents with “{first}” and “{second}”",
                    "‘{first}’, ‘{second}’ 둘 다 나온 문서"
                ),
                html! { <Together {words} /> },
            )
        }
        Panel::Documents(numbers) => {
            let list = Vec::from_iter(numbers.iter().map(usize::to_string)).join(", ");
            let readers = html! {
                <div class="readers">for document in numbers { <Reader {document} /> }</div>
            };
            (t!("Document {list}", "{list}번 문서"), readers)
        }
    };
    let onback = (workspace.panels.len() > 1).then(|| workspace.on(|()| Action::Back));
    html! {
        <Drawer {title} {onback} onclose={workspace.on(|()| Action::ClosePanels)}>{ content }</Drawer>
    }
}
