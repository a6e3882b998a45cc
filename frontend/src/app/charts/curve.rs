use yew::prelude::*;

use super::{label_width, px, use_width};

const HEIGHT: f64 = 230.0;
const TOP: f64 = 14.0;
const BOTTOM: f64 = HEIGHT - 34.0;
const LEFT: f64 = 40.0;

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
    /// Of two, the second is dashed, so that they differ without colour. More take the tones.
    pub series: Vec<Series>,
    /// Starts the axis near the lowest value, and not at zero.
    #[prop_or_default]
    pub zoomed: bool,
    /// The index of a label to point out.
    #[prop_or_default]
    pub marked: Option<usize>,
}

/// Lines over evenly spaced labels.
#[component]
pub fn Curve(Props { title, labels, series, zoomed, marked }: &Props) -> Html {
    let (node, width) = use_width();
    let Some(width) = width else { return html! { <div ref={node} class="chart" /> } };
    let highest = series.iter().flat_map(|series| &series.values).fold(0.0, |a, &b| b.max(a));
    let lowest = series.iter().flat_map(|series| &series.values).fold(highest, |a, &b| b.min(a));
    let ticks = ticks(if *zoomed && lowest < highest { lowest } else { 0.0 }, highest);
    let spacing = (width - LEFT) / labels.len().max(1) as f64;
    let x = |index: usize| px(LEFT + spacing * (index as f64 + 0.5));
    let y = |value: f64| {
        px(BOTTOM - (BOTTOM - TOP) * (value - ticks[0]) / (ticks[ticks.len() - 1] - ticks[0]))
    };
    let widest = labels.iter().map(|label| label_width(label)).fold(1.0, f64::max);
    let label_step = (widest * 1.1 / spacing).ceil().max(1.0) as usize;

    let line = |(series, class): (&Series, String)| {
        let points = series.values.iter().enumerate();
        let path: String =
            points.clone().map(|(at, &value)| format!("{},{} ", x(at), y(value))).collect();
        html! {
            <g {class}>
                <polyline points={path} />
                for (at, &value) in points.step_by(label_step) {
                    <circle cx={x(at)} cy={y(value)} r="4">
                        <title>{ format!("{} · {} {value:.3}", labels[at], series.name) }</title>
                    </circle>
                }
            </g>
        }
    };
    let class = |index: usize| match series.len() {
        ..=2 => format!("series {}", ["first", "second"][index]),
        _ => format!("series tone-{index}"),
    };
    let styled = || series.iter().zip((0..series.len()).map(class));
    html! {
        <div ref={node} class="chart">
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
                { for styled().map(line) }
            </svg>
            <ul class="legend">
                for (series, class) in styled() { <li {class}>{ &series.name }</li> }
            </ul>
        </div>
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
