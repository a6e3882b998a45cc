//! The documents most like a sentence or a document, each with the words that make it so.

use natmal_core::{
    study::{Request, SimilarRequest},
    table::Table,
};
use yew::prelude::*;

use crate::{
    state::{Action, Panel, Tables, use_documents, use_report, use_workspace},
    ui::{Card, cell::document_name, downloads},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub title: AttrValue,
    pub request: SimilarRequest,
}

#[component]
pub fn Matches(Props { title, request }: &Props) -> Html {
    let (workspace, documents) = (use_workspace(), use_documents());
    let request = SimilarRequest { explain: true, top: Some(10), ..request.clone() };
    let mut found = use_report(Some(Request::Similar(request)));
    // A match may have no pair of words that stands out, and is shown all the same.
    if let Some(Ok(report)) = &mut found.answer {
        report.tables.reverse();
    }
    let list = |report: &Tables| {
        let (matches, pairs) = (report.main(), &report.tables[1]);
        let column = if matches.column("other").is_some() { "other" } else { "doc" };
        let item = |(&number, &score): (&i64, &f64)| {
            let name = documents.tables().map(|report| document_name(report.main(), number));
            let onclick =
                workspace.on(move |_| Action::Open(Panel::Documents(vec![number as usize])));
            let rows = (0..pairs.rows()).filter(|&row| pairs.integers(column)[row] == number);
            html! {
                <li>
                    <span class="score" style={format!("--score: {score:.2}")}>{ format!("{score:.3}") }</span>
                    <button type="button" class="word" {onclick}><span class="serial">{ number }</span>{ name }</button>
                    <div class="row">{ for rows.map(|row| word_pair(pairs, row)) }</div>
                </li>
            }
        };
        html! {
            <>
                <ol class="matches">{ for matches.integers(column).iter().zip(matches.reals("score")).map(item) }</ol>
                { downloads(title, matches) }
            </>
        }
    };
    let hint = t!(
        "Under each document are the words that add most to its score; ≈ joins words that are alike in meaning or spelling.",
        "문서 아래에는 점수를 가장 많이 올린 낱말이 있습니다. 뜻이나 철자가 닮은 낱말은 ≈로 이었습니다."
    );
    html! { <Card {title} {hint}>{ found.show(list) }</Card> }
}

fn word_pair(pairs: &Table, row: usize) -> Html {
    let (word, other) = (&pairs.text("word")[row], &pairs.text("other_word")[row]);
    let (similarity, part) = (pairs.reals("similarity")[row], pairs.reals("part")[row]);
    let title = t!(
        "Similarity {similarity:.2}; adds {part:.3}",
        "유사도 {similarity:.2}, 점수에 {part:.3} 보탬"
    );
    if word == other {
        return html! { <span class="chip" {title}>{ word }</span> };
    }
    html! { <span class="chip alike" {title}>{ format!("{word} ≈ {other}") }</span> }
}
