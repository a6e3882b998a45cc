//! One cell of a table.

use natmal_core::{
    study::Matching,
    table::{Column, Table, Values},
    tokenize::ParticleClass,
};
use yew::prelude::*;

use super::{
    columns::{self, Look},
    refine::quick_stop,
};
use crate::{
    state::{Action, Panel, Workspace},
    wording::{grouped, language, percent},
};

pub fn is_numeric(column: &Column) -> bool {
    let is_number = matches!(column.values, Values::Integer(_) | Values::Real(_));
    is_number && columns::describe(&column.name).1 != Look::Document
}

/// A cell as people read it.
pub fn written(column: &Column, row: usize) -> String {
    match (&column.values, columns::describe(&column.name).1) {
        (Values::Text(cells), Look::ParticleClass) => cells[row]
            .parse()
            .map_or(&*cells[row], |class: ParticleClass| class.name(language()))
            .into(),
        (Values::Text(cells), _) => cells[row].clone(),
        (Values::Integer(cells), Look::Document) => cells[row].to_string(),
        (Values::Integer(cells), _) => grouped(cells[row]),
        (Values::Real(cells), Look::Share) => percent(cells[row]),
        (Values::Real(cells), _) if cells[row].abs() >= 1000.0 => grouped(cells[row].round()),
        (Values::Real(cells), _) => format!("{:.3}", cells[row]),
        (Values::Words(cells), _) => cells[row].join(" · "),
        (Values::Tokens(cells), _) => {
            Vec::from_iter(cells[row].iter().map(|token| &*token.form)).join(" ")
        }
    }
}

/// A document's title in a table of documents, or the start of its text if it has none.
pub fn document_name(documents: &Table, number: i64) -> &str {
    let Ok(row) = documents.integers("doc").binary_search(&number) else { return "" };
    let title = &documents.text("title")[row];
    if title.is_empty() { &documents.text("text")[row] } else { title }
}

pub fn cell(column: &Column, row: usize, documents: Option<&Table>, workspace: &Workspace) -> Html {
    let text = AttrValue::from(written(column, row));
    let opens = |panel: Panel, content: Html| {
        let onclick = workspace.on(move |_| Action::Open(panel.clone()));
        html! { <button type="button" class="word" {onclick}>{ content }</button> }
    };
    let content = match (columns::describe(&column.name).1, &column.values) {
        (Look::Word, _) => html! {
            <>{ opens(Panel::Sentences(text.clone(), Matching::Word), html! { &text }) }{ quick_stop(&text, workspace) }</>
        },
        (Look::Particle, _) => {
            opens(Panel::Sentences(text.clone(), Matching::Particle), html! { &text })
        }
        (Look::Document, Values::Integer(numbers)) => {
            let name = documents.map(|documents| document_name(documents, numbers[row]));
            opens(
                Panel::Documents(vec![numbers[row] as usize]),
                html! { <><span class="serial">{ &text }</span>{ name }</> },
            )
        }
        (Look::Badge, _) if !text.is_empty() => html! { <span class="badge">{ &text }</span> },
        _ => html! { &text },
    };
    let is_text = !matches!(column.values, Values::Integer(_) | Values::Real(_));
    html! {
        <td class={is_numeric(column).then_some("number")} title={is_text.then_some(text)}>
            { content }
        </td>
    }
}
