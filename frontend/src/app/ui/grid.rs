//! A sortable table that draws only the rows in sight, so its cost doesn't grow with its length.

use natmal_core::table::{Table, Values};
use web_sys::Element;
use yew::prelude::*;

use super::{
    Downloads, Rows,
    cell::{cell, document_name, is_numeric},
    columns::{self, Look},
    controls::{bind, button, search},
    order::{Sort, shown_rows},
};
use crate::{
    browser::text::composed,
    state::{Shared, use_workspace},
    wording::grouped,
};

const ROW_HEIGHT: usize = 36;
const DRAWN_ROWS: usize = 40;
/// Drawn above the first row in sight, for quick scrolling and for Shift+Tab.
const ROWS_ABOVE: usize = 10;
const RANK_WIDTH: f64 = 3.75;
const ACTION_WIDTH: f64 = 6.0;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub title: AttrValue,
    pub table: Shared<Table>,
    /// The columns to show, in order; if it is empty, all that hold anything.
    #[prop_or_default]
    pub columns: &'static [&'static str],
    /// Numbers the rows by their place in the table, which sorting doesn't change.
    #[prop_or_default]
    pub ranked: bool,
    /// The column that the rows fall by, until the user picks another.
    #[prop_or_default]
    pub falling: Option<&'static str>,
    /// Puts names to the numbers of documents.
    #[prop_or_default]
    pub documents: Option<Shared<Table>>,
    /// Draws a control at the end of the row with this index.
    #[prop_or_default]
    pub action: Option<Callback<usize, Html>>,
}

#[component]
pub fn Grid(props: &Props) -> Html {
    let Props { title, table, ranked, falling, documents, action, .. } = props;
    let workspace = use_workspace();
    let sort = use_state_eq(|| {
        let column = table.columns.iter().position(|column| Some(&*column.name) == *falling)?;
        Some(Sort { column, descending: true })
    });
    let filter = use_state_eq(AttrValue::default);
    let (scroller, first) = (use_node_ref(), use_state_eq(|| 0));
    let sorted_by = sort.filter(|sort| sort.column < table.columns.len());
    let rows = use_memo((table.clone(), sorted_by, (*filter).clone()), |(table, sort, filter)| {
        shown_rows(table, *sort, &composed(filter.trim()))
    });
    let node = scroller.clone();
    use_effect_with((sorted_by, (*filter).clone()), move |_| {
        node.cast::<Element>().inspect(|scroller| {
            scroller.scroll_to_with_x_and_y(scroller.scroll_left().into(), 0.0)
        });
    });
    let onscroll = Callback::from(first.setter()).reform(|event: Event| {
        let top = event.target_unchecked_into::<Element>().scroll_top() as usize;
        (top / ROW_HEIGHT).saturating_sub(ROWS_ABOVE)
    });

    let as_shown = Callback::from({
        let (table, rows, documents) = (table.clone(), rows.clone(), documents.clone());
        move |()| exported(&table, &rows, documents.as_deref())
    });

    let shown = shown_columns(props);
    let start = (*first).min(rows.len().saturating_sub(DRAWN_ROWS));
    let end = (start + DRAWN_ROWS).min(rows.len());
    let row = |place: usize| {
        let (row, style) = (rows[place] as usize, format!("height:{ROW_HEIGHT}px"));
        let cell =
            |&index: &usize| cell(&table.columns[index], row, documents.as_deref(), &workspace);
        html! {
            <tr key={place} aria-rowindex={(place + 2).to_string()} {style}>
                if *ranked { <td class="number rank">{ grouped(row + 1) }</td> }
                { for shown.iter().map(cell) }
                if let Some(action) = action { <td class="number">{ action.emit(row) }</td> }
            </tr>
        }
    };
    let has_text = table.columns.iter().any(|column| matches!(column.values, Values::Text(_)));
    let (count, style) =
        (grouped(rows.len()), format!("min-width:{}rem", least_width(props, &shown)));
    html! {
        <div class="grid">
            if (has_text && table.rows() > ROWS_ABOVE) || !filter.is_empty() {
                <div class="row">
                    { search(t!("Find in the table", "표에서 찾기"), bind(&filter)) }
                    <span class="hint" role="status">{ t!("Rows: {count}", "{count}행") }</span>
                </div>
            }
            <div ref={scroller} class="scroller" role="region" aria-label={title} tabindex="0" {onscroll}>
                <table aria-rowcount={(rows.len() + 1).to_string()} {style}>
                    <thead>{ headers(props, &shown, &sort) }</thead>
                    <tbody>
                        { spacer(start) }
                        <>{ (start..end).map(row).collect::<Html>() }</>
                        { spacer(rows.len() - end) }
                    </tbody>
                </table>
            </div>
            <Downloads {title} rows={Rows::Made(as_shown)} />
        </div>
    }
}

/// The rows that were found, as they are sorted, with every column and the documents' names.
fn exported(table: &Table, rows: &[u32], documents: Option<&Table>) -> Table {
    let mut picked = table.picked(rows);
    let Some(documents) = documents else { return picked };
    for name in ["doc", "other"].into_iter().filter(|name| table.column(name).is_some()) {
        let numbers = picked.integers(name).to_vec();
        let names = numbers.into_iter().map(|number| document_name(documents, number));
        picked = picked.with_text(&format!("{name}_title"), names);
    }
    picked
}

fn least_width(props: &Props, shown: &[usize]) -> f64 {
    let columns: f64 = shown.iter().map(|&index| width(props, index).0).sum();
    columns
        + f64::from(props.ranked) * RANK_WIDTH
        + f64::from(props.action.is_some()) * ACTION_WIDTH
}

fn headers(props: &Props, shown: &[usize], sort: &UseStateHandle<Option<Sort>>) -> Html {
    html! {
        <tr aria-rowindex="1">
            if props.ranked {
                <th class="number" style={format!("width:{RANK_WIDTH}rem")}>{ t!("Rank", "순위") }</th>
            }
            for &index in shown { { header(props, index, sort) } }
            if props.action.is_some() {
                <th style={format!("width:{ACTION_WIDTH}rem")}>
                    <span class="unseen">{ t!("Action", "동작") }</span>
                </th>
            }
        </tr>
    }
}

/// For [`Props::action`]: a link that hands on the row's word.
pub fn word_action(
    label: AttrValue,
    table: &Shared<Table>,
    onword: Callback<AttrValue>,
) -> Callback<usize, Html> {
    let table = table.clone();
    Callback::from(move |row: usize| {
        let word = AttrValue::from(table.text("word")[row].clone());
        button("link", label.clone(), onword.reform(move |()| word.clone()))
    })
}

fn shown_columns(Props { table, columns, .. }: &Props) -> Vec<usize> {
    let index = |name: &&str| table.columns.iter().position(|column| column.name == *name);
    let is_blank = |values: &Values| match values {
        Values::Text(cells) => cells.iter().all(String::is_empty),
        _ => false,
    };
    match columns {
        [] => (0..table.columns.len())
            .filter(|&index| !is_blank(&table.columns[index].values))
            .collect(),
        names => names.iter().filter_map(index).collect(),
    }
}

fn spacer(rows: usize) -> Html {
    html! { <tr aria-hidden="true" style={format!("height:{}px", rows * ROW_HEIGHT)}><td /></tr> }
}

/// A column's least width in rem, and whether it takes a share of any room that is left.
fn width(props: &Props, index: usize) -> (f64, bool) {
    let column = &props.table.columns[index];
    let (label, look) = columns::describe(&column.name);
    let header: f64 = label.chars().map(|c| if c.is_ascii() { 0.42 } else { 0.76 }).sum();
    let (cells, stretches): (f64, _) = match look {
        Look::Passage => (14.0, true),
        Look::Document if props.documents.is_some() => (14.0, true),
        Look::Word => (5.25, true),
        Look::Badge => (6.0, false),
        Look::ParticleClass => (8.5, false),
        Look::Plain if !is_numeric(column) => (6.75, false),
        _ => (4.25, false),
    };
    (cells.max(header + 1.9), stretches)
}

fn header(props: &Props, index: usize, sort: &UseStateHandle<Option<Sort>>) -> Html {
    let column = &props.table.columns[index];
    let direction = sort.filter(|sort| sort.column == index);
    let direction = direction.map(|sort| if sort.descending { "descending" } else { "ascending" });
    let next = Some(Sort::after_click(**sort, &props.table, index));
    let (width, stretches) = width(props, index);
    let style = (!stretches).then(|| format!("width:{width}rem"));
    html! {
        <th scope="col" class={is_numeric(column).then_some("number")} aria-sort={direction} {style}>
            <button type="button" onclick={Callback::from(sort.setter()).reform(move |_| next)}>
                { columns::describe(&column.name).0 }
            </button>
        </th>
    }
}
