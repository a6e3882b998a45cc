use natmal_core::{
    study::{Request, TogetherRequest},
    table::Table,
};
use yew::prelude::*;

use crate::{
    state::{Action, Panel, Workspace, use_report, use_workspace},
    ui::{Downloads, Rows},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub words: [String; 2],
}

/// The documents that hold two words.
#[component]
pub fn Together(Props { words }: &Props) -> Html {
    let workspace = use_workspace();
    let found = use_report(Some(Request::Together(TogetherRequest {
        words: words.clone(),
        top: Some(200),
    })));
    found.show(|report| {
        let table = report.main();
        let every = Request::Together(TogetherRequest { words: words.clone(), top: Some(0) });
        html! {
            <>
                <Downloads title={words.join(", ")} rows={Rows::Asked(every.into())} />
                <ol class="sentences">for row in 0..table.rows() { { document(table, row, &workspace) } }</ol>
            </>
        }
    })
}

fn document(table: &Table, row: usize, workspace: &Workspace) -> Html {
    let [title, date, text] = ["title", "date", "text"].map(|name| &table.text(name)[row]);
    let number = table.integers("doc")[row] as usize;
    let onclick = workspace.on(move |_| Action::Open(Panel::Documents(vec![number])));
    html! {
        <li>
            <button type="button" class="link" aria-label={t!("Document {number}", "문서 {number}")} {onclick}>{ number }</button>
            <div>
                <h3>{ title }</h3>
                <p class="hint">if !date.is_empty() { { date }{ " · " } }{ text }</p>
            </div>
        </li>
    }
}
