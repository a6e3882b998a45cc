use yew::prelude::*;

use super::{Frame, fitted, label_width, on_press, px, use_width};
use crate::ui::roving::tab_stop;

const ROW: f64 = 28.0;
const THICKNESS: f64 = 12.0;
const GAP: f64 = 12.0;
/// The room that a written value takes.
const VALUE: f64 = 44.0;
/// The measures that don't fit at this width each go on in a second band.
const NARROWEST_COLUMN: f64 = 78.0;

#[derive(Clone, PartialEq)]
pub struct Measure {
    pub name: AttrValue,
    /// One for each label, with how it is written.
    pub values: Vec<(f64, AttrValue)>,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub title: AttrValue,
    pub labels: Vec<AttrValue>,
    pub measures: Vec<Measure>,
    /// Takes the index of the label.
    pub onpick: Callback<usize>,
}

/// Bars of several measures side by side, each on a scale of its own.
#[component]
pub fn Profiles(Props { title, labels, measures, onpick }: &Props) -> Html {
    let (node, width) = use_width();
    let Some(width) = width else { return html! { <Frame {title} {node} /> } };
    let names = labels.iter().map(|label| label_width(label)).fold(0.0, f64::max).min(width * 0.25);
    let fitting = (((width - names) / NARROWEST_COLUMN) as usize).max(1);
    let in_a_band = measures.len().div_ceil(measures.len().div_ceil(fitting).max(1)).max(1);
    let column = (width - names) / in_a_band as f64;
    let left = |place: usize| names + GAP + place as f64 * column;

    let cell = |place: usize, measure: &Measure, row: usize, top: f64| {
        let highest = measure.values.iter().fold(1e-9, |most, (value, _)| value.max(most));
        let (value, written) = &measure.values[row];
        let length = (value / highest * (column - GAP - VALUE)).max(1.5);
        html! {
            <>
                <rect class="mark" x={px(left(place))} y={px(top + (ROW - THICKNESS) / 2.0)} width={px(length)} height={px(THICKNESS)} rx="3" />
                <text class="value" x={px(left(place) + length + 5.0)} y={px(top + ROW / 2.0)}>{ written }</text>
            </>
        }
    };
    let band = |measures: &[Measure]| {
        let row = |(row, label): (usize, &AttrValue)| {
            let (top, press) = ((row + 1) as f64 * ROW, onpick.reform(move |()| row));
            let values = measures
                .iter()
                .map(|measure| format!("{} {}", measure.name, measure.values[row].1));
            html! {
                <g class="bar profile" role="button" tabindex={tab_stop(row)}
                    onclick={press.reform(drop)} onkeydown={on_press(press.clone())}>
                    <title>{ format!("{label} {}", Vec::from_iter(values).join(", ")) }</title>
                    <rect class="row" y={px(top)} width={px(width)} height={px(ROW)} rx="5" />
                    <text class="label" x={px(names)} y={px(top + ROW / 2.0)}>{ fitted(label, names) }</text>
                    for (place, measure) in measures.iter().enumerate() { { cell(place, measure, row, top) } }
                </g>
            }
        };
        html! {
            <svg role="group" aria-label={title} width={px(width)} height={px((labels.len() + 1) as f64 * ROW + 6.0)}>
                for (place, measure) in measures.iter().enumerate() {
                    <text class="value" x={px(left(place))} y={px(ROW / 2.0)}>{ &measure.name }</text>
                }
                { for labels.iter().enumerate().map(row) }
            </svg>
        }
    };
    html! { <Frame {title} {node}>{ for measures.chunks(in_a_band).map(band) }</Frame> }
}
