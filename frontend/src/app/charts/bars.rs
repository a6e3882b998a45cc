use natmal_core::table::Table;
use yew::prelude::*;

use super::{Frame, fitted, label_width, marks::legend, on_press, px, use_width};
use crate::{state::Shared, ui::roving::tab_stop};

const ROW: f64 = 28.0;
const THICKNESS: f64 = 14.0;
const GAP: f64 = 10.0;

#[derive(Clone, PartialEq)]
pub struct Bar {
    pub label: AttrValue,
    pub value: f64,
    /// The value as it is written at the bar's end.
    pub written: AttrValue,
    /// A `tone-` class, where colour means something.
    pub tone: Option<&'static str>,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub title: AttrValue,
    pub bars: Vec<Bar>,
    /// What each bar is a part of, drawn behind it.
    #[prop_or_default]
    pub wholes: Vec<f64>,
    /// What the bars and their wholes stand for.
    #[prop_or_default]
    pub names: Option<[AttrValue; 2]>,
    #[prop_or_default]
    pub chosen: Option<usize>,
    /// Takes the index of the bar.
    #[prop_or_default]
    pub onpick: Option<Callback<usize>>,
    #[prop_or_default]
    pub table: Option<Shared<Table>>,
}

#[component]
pub fn Bars(Props { title, bars, wholes, names, chosen, onpick, table }: &Props) -> Html {
    let (node, width) = use_width();
    let Some(width) = width else { return html! { <Frame {title} {node} /> } };
    let largest = |of: fn(&Bar) -> f64| bars.iter().map(of).fold(f64::MIN_POSITIVE, f64::max);
    let labels = largest(|bar| label_width(&bar.label)).min(width * 0.45);
    let start = labels + GAP;
    let scale = (width - start - GAP - largest(|bar| label_width(&bar.written)))
        / wholes.iter().fold(largest(|bar| bar.value).max(1e-9), |most, whole| whole.max(most));

    let row = |(index, bar): (usize, &Bar)| {
        let (top, length) = (index as f64 * ROW, (bar.value * scale).max(1.5));
        let whole = wholes.get(index).map(|whole| (whole * scale).max(length));
        let middle = px(top + ROW / 2.0);
        let pick = onpick.as_ref().map(|pick| pick.reform(move |()| index));
        html! {
            <g
                class={classes!("bar", bar.tone)}
                role={if pick.is_some() { "button" } else { "img" }}
                tabindex={pick.is_some().then_some(tab_stop(index))}
                aria-label={format!("{} {}", bar.label, bar.written)}
                aria-pressed={chosen.map(|chosen| (chosen == index).to_string())}
                onclick={pick.as_ref().map(|pick| pick.reform(drop))}
                onkeydown={pick.map(on_press)}
            >
                <rect class="row" y={px(top)} width={px(width)} height={px(ROW)} rx="5" />
                <text class="label" x={px(labels)} y={middle.clone()}>
                    { fitted(&bar.label, labels) }
                </text>
                { " " }
                if let Some(whole) = whole {
                    <rect class="whole" x={px(start)} y={px(top + (ROW - THICKNESS) / 2.0)}
                        width={px(whole)} height={px(THICKNESS)} rx="3" />
                }
                <rect class="mark" x={px(start)} y={px(top + (ROW - THICKNESS) / 2.0)}
                    width={px(length)} height={px(THICKNESS)} rx="3" />
                <text class="value" x={px(start + whole.unwrap_or(length) + GAP / 2.0)} y={middle}>
                    { &bar.written }
                </text>
            </g>
        }
    };
    let key = |class: &'static str| {
        html! { <svg class="key" width="14" height="10" aria-hidden="true"><rect {class} width="14" height="10" rx="3" /></svg> }
    };
    let keys = ["mark", "whole"].into_iter().map(key).zip(names.iter().flatten().cloned());
    html! {
        <Frame {title} {node} table={table.clone()}>
            <svg role="group" aria-label={title} width={px(width)} height={px(bars.len() as f64 * ROW)}>
                { for bars.iter().enumerate().map(row) }
            </svg>
            { legend(keys.collect()) }
        </Frame>
    }
}
