use std::f64::consts::PI;

use yew::prelude::*;

use super::{Frame, on_press, px, use_width};
use crate::ui::roving::tab_stop;

const TALLEST: f64 = 520.0;
/// The part of the drawing that all circles together cover.
const COVER: f64 = 0.16;
/// A label can be pressed within this radius, however small its circle is.
const REACH: f64 = 9.0;

#[derive(Clone, PartialEq)]
pub struct Bubble {
    pub place: [f64; 2],
    /// The shares of all bubbles add up to 1.
    pub share: f64,
    /// Short enough to stand in the circle.
    pub label: AttrValue,
    pub name: AttrValue,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub title: AttrValue,
    /// The later ones are drawn on top.
    pub bubbles: Vec<Bubble>,
    pub chosen: usize,
    pub onpick: Callback<usize>,
}

/// Circles on a plane whose two axes have one scale.
#[component]
pub fn Bubbles(Props { title, bubbles, chosen, onpick }: &Props) -> Html {
    let (node, width) = use_width();
    let Some(width) = width else { return html! { <Frame {title} {node} /> } };
    let size = [width, width.min(TALLEST)];
    let radius = |share: f64| (share * COVER * size[0] * size[1] / PI).sqrt();
    // The margin doesn't follow the shares, so that circles stay in place when those change.
    let margin = radius(2.0 / bubbles.len().max(2) as f64).max(REACH);
    let extents = [0, 1].map(|axis| {
        let along = bubbles.iter().map(|bubble| bubble.place[axis]);
        (along.clone().fold(0.0, f64::min), along.fold(0.0, f64::max))
    });
    let fit =
        |axis: usize| (size[axis] - 2.0 * margin) / (extents[axis].1 - extents[axis].0).max(1e-6);
    let scale = fit(0).min(fit(1));
    let at = |place: [f64; 2]| {
        [0, 1].map(|axis| {
            size[axis] / 2.0 + (place[axis] - extents[axis].0.midpoint(extents[axis].1)) * scale
        })
    };
    let centres = Vec::from_iter(bubbles.iter().map(|bubble| at(bubble.place)));
    let (labels, [x, y]) = (apart(&centres), at([0.0; 2]).map(px));

    let circle = |(index, bubble): (usize, &Bubble)| {
        let ([cx, cy], [x, y]) = (centres[index].map(px), labels[index].map(px));
        let press = onpick.reform(move |()| index);
        html! {
            <g class="bubble" role="button" tabindex={tab_stop(index)} aria-pressed={(index == *chosen).to_string()}
                onclick={press.reform(drop)} onkeydown={on_press(press.clone())}>
                <title>{ &bubble.name }</title>
                <circle class="mark" {cx} {cy} r={px(radius(bubble.share))} />
                <circle class="reach" cx={x.clone()} cy={y.clone()} r={px(REACH)} />
                <text class="step" {x} {y}>{ &bubble.label }</text>
            </g>
        }
    };
    html! {
        <Frame {title} {node}>
            <svg role="group" aria-label={title} width={px(size[0])} height={px(size[1])}>
                <line class="rule" x2={px(size[0])} y1={y.clone()} y2={y} />
                <line class="rule" y2={px(size[1])} x1={x.clone()} x2={x} />
                { for bubbles.iter().enumerate().map(circle) }
            </svg>
        </Frame>
    }
}

/// A place for each label: its circle's centre, or else a free one near it. Later circles, which
/// are the smaller, choose first.
fn apart(centres: &[[f64; 2]]) -> Vec<[f64; 2]> {
    let mut labels: Vec<[f64; 2]> = Vec::new();
    for &[x, y] in centres.iter().rev() {
        let mut spiral = (0..24).map(|turn| {
            let (distance, angle) = (f64::from(turn).sqrt() * REACH * 0.8, f64::from(turn) * 2.4);
            [x + distance * angle.cos(), y + distance * angle.sin()]
        });
        let is_free = |[x, y]: &[f64; 2]| {
            labels.iter().all(|taken| (taken[0] - x).hypot(taken[1] - y) >= 2.0 * REACH)
        };
        let free = spiral.find(is_free);
        labels.push(free.unwrap_or([x, y]));
    }
    labels.reverse();
    labels
}
