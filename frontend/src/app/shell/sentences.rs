use natmal_core::{
    study::{ContextRequest, Matching, Request},
    table::Table,
};
use yew::prelude::*;

use crate::{
    state::{Action, Panel, Workspace, use_report, use_workspace},
    ui::{Downloads, Rows, controls::button, layout::empty},
};

const AT_A_TIME: usize = 100;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub word: AttrValue,
    pub matching: Matching,
    /// A word that the sentences hold as well.
    #[prop_or_default]
    pub with: Option<AttrValue>,
}

#[component]
pub fn Sentences(Props { word, matching, with }: &Props) -> Html {
    let workspace = use_workspace();
    let most = use_state(|| AT_A_TIME);
    let request = ContextRequest {
        word: word.to_string(),
        matching: *matching,
        with: with.as_deref().map(String::from),
        width: if with.is_some() { 200 } else { 80 },
        most: Some(*most),
    };
    let every = Request::Context(ContextRequest { most: None, ..request.clone() });
    let context = use_report(workspace.has_text().then_some(Request::Context(request)));
    if !workspace.has_text() {
        return empty(
            t!(
                "Open a text to see this word's sentences.",
                "글을 열면 이 낱말이 쓰인 문장을 볼 수 있습니다."
            ),
            Html::default(),
        );
    }
    context.show(|report| {
        let (table, next) = (report.main(), *most + AT_A_TIME);
        let more = Callback::from(most.setter()).reform(move |()| next);
        html! {
            <>
                <Downloads title={t!("Sentences with {word}", "{word} 문장")} rows={Rows::Asked(every.into())} />
                <ol class="sentences">
                    for row in 0..table.rows() { { sentence(table, row, with.as_deref(), &workspace) } }
                </ol>
                if table.rows() == *most {
                    { button("button", t!("Show more", "더 보기"), more) }
                }
            </>
        }
    })
}

fn sentence(table: &Table, row: usize, with: Option<&str>, workspace: &Workspace) -> Html {
    let [left, word, right] = ["left", "word", "right"].map(|name| &table.text(name)[row]);
    let number = table.integers("doc")[row] as usize;
    let onclick = workspace.on(move |_| Action::Open(Panel::Documents(vec![number])));
    html! {
        <li>
            <button type="button" class="link" aria-label={t!("Document {number}", "문서 {number}")} {onclick}>
                { number }
            </button>
            <p>{ marking(with, left) }<mark>{ word }</mark>{ marking(with, right) }</p>
        </li>
    }
}

fn marking(word: Option<&str>, text: &str) -> Html {
    // Counted words are in lower case, and this keeps every offset.
    let start = word.and_then(|word| text.to_ascii_lowercase().find(&word.to_ascii_lowercase()));
    let Some((start, word)) = start.zip(word) else { return html! { text } };
    let end = start + word.len();
    html! { <>{ &text[..start] }<mark>{ &text[start..end] }</mark>{ &text[end..] }</> }
}
