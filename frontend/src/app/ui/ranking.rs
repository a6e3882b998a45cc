use natmal_core::table::Table;
use yew::prelude::*;

use super::{cell::written, columns};
use crate::{
    charts::{Bar, Bars},
    state::{Action, Shared, Workspace},
};

/// Bars of one measure for a table's first words. Each opens its sentences.
pub fn ranking_bars(
    table: &Shared<Table>,
    measure: &str,
    most: usize,
    workspace: &Workspace,
) -> Html {
    let Some(column) = table.columns.iter().find(|column| column.name == measure) else {
        return Html::default();
    };
    let bar = |(row, word): (usize, &String)| Bar {
        label: word.clone().into(),
        value: column.values.number(row).unwrap_or(0.0),
        written: written(column, row).into(),
        tone: None,
    };
    let bars = Vec::from_iter(table.text("word").iter().enumerate().take(most).map(bar));
    let words = Vec::from_iter(bars.iter().map(|bar| bar.label.clone()));
    let onpick = workspace.on(move |row: usize| Action::sentences(words[row].clone()));
    html! { <Bars title={columns::describe(measure).0} {bars} {onpick} table={table.clone()} /> }
}
