use gloo::{events::EventListener, utils::window};
use natmal_core::study::Matching;
use yew::prelude::*;

use super::{
    dictionary::DictionaryEditor, filter::FilterEditor, sentences::Sentences, share::Share,
    study::StudyPanel, together::Together,
};
use crate::{
    state::{Action, Panel, Workspace, use_workspace},
    ui::{Drawer, Reader, Refine, controls::button},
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
        Panel::Filter => (t!("Filter", "필터"), html! { <FilterEditor /> }),
        Panel::Study => {
            (t!("Export and save the study", "연구 내보내기와 저장"), html! { <StudyPanel /> })
        }
        Panel::Share => (t!("Share this view", "이 화면 공유하기"), html! { <Share /> }),
        Panel::Sentences(word, matching) => (
            t!("Sentences with “{word}”", "‘{word}’이(가) 쓰인 문장"),
            html! { <>if matching == Matching::Word { <Refine word={&word} /> }<Sentences {word} {matching} /></> },
        ),
        Panel::Pair([word, with]) => (
            t!(
                "Sentences with “{word}” and “{with}”",
                "‘{word}’과(와) ‘{with}’이(가) 함께 쓰인 문장"
            ),
            html! { <>{ each_word([&word, &with], &workspace) }<Sentences {word} {with} matching={Matching::Word} /></> },
        ),
        Panel::Together(words) => {
            let [first, second] = &words;
            (
                t!(
                    "Documents with “{first}” and “{second}”",
                    "‘{first}’과(와) ‘{second}’이(가) 함께 나온 문서"
                ),
                html! { <>{ each_word([first, second], &workspace) }<Together {words} /></> },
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

/// Leads to each word's own panel, where it can be refined.
fn each_word(words: [&String; 2], workspace: &Workspace) -> Html {
    let chip = |word: &String| {
        let word = AttrValue::from(word.clone());
        button("chip", word.clone(), workspace.on(move |()| Action::sentences(word.clone())))
    };
    html! { <div class="row">{ for words.map(chip) }</div> }
}
