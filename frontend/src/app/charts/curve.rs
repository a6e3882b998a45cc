use natmal_core::table::Table;
use yew::prelude::*;

use super::{
    Frame, label_width,
    marks::{legend, mark},
    px, use_width,
};
use crate::state::Shared;

const HEIGHT: f64 = 230.0;
const TOP: f64 = 14.0;
const BOTTOM: f64 = HEIGHT - 34.0;
const LEFT: f64 = 40.0;
const DASHES: [&str; 4] = ["none", "7 4", "2 3", "9 3 2 3"];

#[derive(Clone, PartialEq)]
pub struct Series {
    pub name: AttrValue,
    /// One for each label, none below zero.
    pub values: Vec<f64>,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub title: AttrValue,
    pub labels: Vec<AttrValue>,
    /// They differ in their marks and dashes as well as in colour.
    pub series: Vec<Series>,
    /// Starts the axis near the lowest value, and not at zero.
    #[prop_or_default]
    pub zoomed: bool,
    /// The index of a label to point out.
    #[prop_or_default]
    pub marked: Option<usize>,
    #[prop_or_default]
    pub table: Option<Shared<Table>>,
}

/// Lines over evenly spaced labels.
#[component]
pub fn Curve(Props { title, labels, series, zoomed, marked, table }: &Props) -> Html {
    let (node, width) = use_width();
    let Some(width) = width else { return html! { <Frame {title} {node} /> } };
    let highest = series.iter().flat_map(|series| &series.values).fold(0.0, |a, &b| b.max(a));
    let lowest = series.iter().flat_map(|series| &series.values).fold(highest, |a, &b| b.min(a));
    let ticks = ticks(if *zoomed && lowest < highest { lowest } else { 0.0 }, highest);
    let spacing = (width - LEFT) / labels.len().max(1) as f64;
    let across = |index: usize| LEFT + spacing * (index as f64 + 0.5);
    let down = |value: f64| {
        BOTTOM - (BOTTOM - TOP) * (value - ticks[0]) / (ticks[ticks.len() - 1] - ticks[0])
    };
    let (x, y) = (|index| px(across(index)), |value| px(down(value)));
    let widest = labels.iter().map(|label| label_width(label)).fold(1.0, f64::max);
    let label_step = (widest * 1.1 / spacing).ceil().max(1.0) as usize;

    let class =
        |index: usize| classes!("series", (series.len() > 1).then(|| format!("tone-{index}")));
    let line = |(index, series): (usize, &Series)| {
        let points = series.values.iter().enumerate();
        let path: String =
            points.clone().map(|(at, &value)| format!("{},{} ", x(at), y(value))).collect();
        html! {
            <g class={class(index)}>
                <polyline points={path} stroke-dasharray={DASHES[index % DASHES.len()]} />
                for (at, &value) in points.step_by(label_step) {
                    <path d={mark(index, [across(at), down(value)], 4.5)}>
                        <title>{ format!("{} · {} {value:.3}", labels[at], series.name) }</title>
                    </path>
                }
            </g>
        }
    };
    let entry = |(index, series): (usize, &Series)| {
        let key = html! {
            <svg class={classes!("key", class(index))} width="32" height="14" aria-hidden="true">
                <polyline points="0,7 32,7" stroke-dasharray={DASHES[index % DASHES.len()]} />
                <path d={mark(index, [16.0, 7.0], 4.5)} />
            </svg>
        };
        (key, series.name.clone())
    };
    html! {
        <Frame {title} {node} table={table.clone()}>
            <svg role="img" aria-label={title} width={px(width)} height={px(HEIGHT)}>
                for &tick in &ticks {
                    <line class="rule" x1={px(LEFT)} x2={px(width)} y1={y(tick)} y2={y(tick)} />
                    <text class="tick" x={px(LEFT - 8.0)} y={y(tick)}>
                        { (tick as f32).to_string() }
                    </text>
                }
                for (at, label) in labels.iter().enumerate().step_by(label_step) {
                    <text class="step" x={x(at)} y={px(BOTTOM + 20.0)}>{ label }</text>
                }
                if let &Some(at) = marked { <line class="marked" x1={x(at)} x2={x(at)} y1={px(TOP)} y2={px(BOTTOM)} /> }
                { for series.iter().enumerate().map(line) }
            </svg>
            { legend(series.iter().enumerate().map(entry).collect()) }
        </Frame>
    }
}

/// Round values from at most `lowest` to at least `highest`.
fn ticks(lowest: f64, highest: f64) -> Vec<f64> {
    let highest = if highest > 0.0 { highest } else { 1.0 };
    let power = 10f64.powf(((highest - lowest) / 5.0).log10().floor());
    let steps = [1.0, 2.0, 5.0].map(|factor| factor * power);
    let step =
        steps.into_iter().find(|step| (highest - lowest) / step <= 5.0).unwrap_or(10.0 * power);
    ((lowest / step) as u32..=(highest / step).ceil() as u32)
        .map(|index| f64::from(index) * step)
        .collect()
}
