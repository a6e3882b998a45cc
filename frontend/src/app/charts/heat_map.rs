use natmal_core::table::Table;
use yew::prelude::*;

use super::{Frame, drag::arrow_key, fitted, is_press, px, use_width};
use crate::state::Shared;

const TOP: f64 = 24.0;
const LARGEST_CELL: f64 = 44.0;
/// Smaller cells have no room for a label beside each row.
const LABELLED_CELL: f64 = 15.0;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub title: AttrValue,
    /// The number and name of each row, and so of each column.
    pub items: Vec<(i64, AttrValue)>,
    /// Row by row, from 0 to 1.
    pub values: Vec<f64>,
    /// Takes the indices of a row and a column.
    pub onpick: Callback<(usize, usize)>,
    #[prop_or_default]
    pub table: Option<Shared<Table>>,
}

#[component]
pub fn HeatMap(Props { title, items, values, onpick, table }: &Props) -> Html {
    let (node, width) = use_width();
    let cursor = use_state_eq(|| None::<[usize; 2]>);
    let Some(width) = width else { return html! { <Frame {title} {node} /> } };
    let count = items.len();
    let names = if width < 520.0 { 0.0 } else { (width * 0.34).min(340.0) };
    let left = names + 32.0;
    let side = ((width - left) / count as f64).min(LARGEST_CELL);
    let at = |index: usize| side * index as f64;
    let labelled =
        |room: f64| items.iter().enumerate().step_by((room / side).ceil().max(1.0) as usize);
    // An item always matches itself, which would leave no range of shades for the pairs.
    let pairs =
        || values.iter().enumerate().map(|(cell, &value)| (cell / count, cell % count, value));
    let others = pairs().filter(|(row, column, _)| row != column);
    // Scores by meaning are well above 0 even for unrelated documents. One pair has no range.
    let lowest = others.clone().fold(1.0, |lowest, (.., value)| value.min(lowest));
    let lowest = if count > 2 { lowest.min(0.9) } else { 0.0 };
    let highest = others.fold(lowest + 0.01, |highest, (.., value)| value.max(highest));

    let about = |row: usize, column: usize| {
        format!("{:.3}\n{}\n{}", values[row * count + column], items[row].1, items[column].1)
    };
    let pointed = cursor.filter(|cell| cell.iter().all(|&index| index < count));
    let onkeydown = by_keys(pointed, count, cursor.setter().into(), onpick.clone());
    let onblur = Callback::from(cursor.setter()).reform(|_| None);
    let label = t!(
        "{title}. The arrow keys choose a pair, and Enter opens it",
        "{title}. 화살표 키로 칸을 고르고 Enter 키로 엽니다"
    );
    let cell = |(row, column, value): (usize, usize, f64)| {
        html! {
            <rect
                class={if row == column { "cell own" } else { "cell" }}
                x={px(left + at(column))} y={px(TOP + at(row))}
                width={px(side - 1.0)} height={px(side - 1.0)} rx="2"
                fill-opacity={format!("{:.2}", 0.05 + 0.95 * ((value - lowest) / (highest - lowest)).clamp(0.0, 1.0))}
                onclick={onpick.reform(move |_| (row, column))}
            >
                <title>{ about(row, column) }</title>
            </rect>
        }
    };
    html! {
        <Frame {title} {node} table={table.clone()}>
            <svg role="application" tabindex="0" aria-label={label} {onkeydown} {onblur} width={px(left + at(count))} height={px(TOP + at(count))}>
                for (index, (number, name)) in labelled(LABELLED_CELL) {
                    if names > 0.0 {
                        <text class="name" x={px(names)} y={px(TOP + at(index) + side / 2.0)}>
                            { fitted(name, names) }
                        </text>
                    }
                    <text class="tick" x={px(left - 7.0)} y={px(TOP + at(index) + side / 2.0)}>
                        { number }
                    </text>
                }
                for (index, (number, _)) in labelled(20.0) {
                    <text class="tick above" x={px(left + at(index) + side / 2.0)} y={px(TOP / 2.0)}>
                        { number }
                    </text>
                }
                <g>{ for pairs().map(cell) }</g>
                if let Some([column, row]) = pointed {
                    <rect class="cursor screen-only" x={px(left + at(column))} y={px(TOP + at(row))}
                        width={px(side - 1.0)} height={px(side - 1.0)} rx="2" />
                }
            </svg>
            { scale(lowest, highest, left + at(count)) }
            <p class="unseen" aria-live="polite">{ pointed.map(|[column, row]| about(row, column)) }</p>
        </Frame>
    }
}

fn scale(lowest: f64, highest: f64, width: f64) -> Html {
    html! {
        <p class="scale" style={format!("width:{width:.0}px")}>
            { format!("{lowest:.2}") }
            <svg width="110" height="8" aria-hidden="true">
                for step in 0..11 {
                    <rect x={(10 * step).to_string()} width="10" height="8" fill-opacity={format!("{:.2}", 0.05 + 0.095 * f64::from(step))} />
                }
            </svg>
            { format!("{highest:.2}") }
        </p>
    }
}

/// Moves a cursor, which is a column and a row, and picks its cell.
fn by_keys(
    cursor: Option<[usize; 2]>,
    count: usize,
    point: Callback<Option<[usize; 2]>>,
    onpick: Callback<(usize, usize)>,
) -> Callback<KeyboardEvent> {
    Callback::from(move |event: KeyboardEvent| {
        if let Some(by) = arrow_key(&event, 1.0) {
            event.prevent_default();
            let from = cursor.unwrap_or_default();
            point.emit(Some(
                [0, 1].map(|axis| ((from[axis] as f64 + by[axis]) as usize).min(count - 1)),
            ));
        } else if let Some([column, row]) = cursor
            && is_press(&event)
        {
            onpick.emit((row, column));
        }
    })
}
