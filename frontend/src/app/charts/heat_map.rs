use yew::prelude::*;

use super::{fitted, px, use_width};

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
}

#[component]
pub fn HeatMap(Props { title, items, values, onpick }: &Props) -> Html {
    let (node, width) = use_width();
    let Some(width) = width else { return html! { <div ref={node} class="chart" /> } };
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

    let cell = |(row, column, value): (usize, usize, f64)| {
        html! {
            <rect
                class={if row == column { "cell own" } else { "cell" }}
                x={px(left + at(column))} y={px(TOP + at(row))}
                width={px(side - 1.0)} height={px(side - 1.0)} rx="2"
                fill-opacity={format!("{:.2}", 0.05 + 0.95 * ((value - lowest) / (highest - lowest)).clamp(0.0, 1.0))}
                onclick={onpick.reform(move |_| (row, column))}
            >
                <title>{ format!("{value:.3}\n{}\n{}", items[row].1, items[column].1) }</title>
            </rect>
        }
    };
    html! {
        <div ref={node} class="chart">
            <svg role="img" aria-label={title} width={px(width)} height={px(TOP + at(count))}>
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
                { for pairs().map(cell) }
            </svg>
            <p class="scale">{ format!("{lowest:.2}") }<i />{ format!("{highest:.2}") }</p>
        </div>
    }
}
