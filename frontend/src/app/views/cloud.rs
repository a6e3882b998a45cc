//! The Keywords view's word cloud.

use natmal_core::study::{KeywordsRequest, Request};
use yew::prelude::*;

use crate::{
    charts::Cloud,
    state::{Action, use_fragment, use_report, use_workspace},
    ui::{Card, cell::written, columns, controls::segments},
};

const WORDS: usize = 120;

#[component]
pub fn WordCloud() -> Html {
    let workspace = use_workspace();
    let measure = use_fragment().setting("rank", String::from("count"));
    let request =
        KeywordsRequest { rank_by: measure.0.parse().ok(), top: Some(WORDS), ..Default::default() };
    let title = t!("Word cloud", "워드클라우드");
    let cloud = use_report(Some(Request::Keywords(request))).show(|report| {
        let table = report.main().clone();
        let named = |name: &str| table.columns.iter().find(|column| column.name == name);
        let Some(column) = named(&measure.0).or(named("count")) else { return Html::default() };
        let word = |(row, word): (usize, &String)| {
            (
                word.clone().into(),
                column.values.number(row).unwrap_or(0.0),
                written(column, row).into(),
            )
        };
        let words = Vec::from_iter(table.text("word").iter().enumerate().map(word));
        let onpick =
            workspace.on(move |row: usize| Action::sentences(table.text("word")[row].clone()));
        html! { <Cloud title={&title} {words} {onpick} /> }
    });
    let measures =
        ["count", "docs", "tfidf"].map(|name| (name.to_owned(), columns::describe(name).0));
    html! { <Card {title} tools={segments(t!("Size by", "크기 기준"), measures, measure)}>{ cloud }</Card> }
}
