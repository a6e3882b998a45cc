//! Each tone has a shape of its own, which tells it apart where colour is lost.

use std::{f64::consts::PI, fmt::Write};

use yew::prelude::*;

/// For the tones after the first, which is a circle as grey is: the number of corners, the depth of
/// the notches between them (1 is none), and the turn in half steps from a corner at the top.
const SHAPES: [(u32, f64, u32); 8] = [
    (4, 1.0, 1),
    (3, 1.0, 0),
    (4, 1.0, 0),
    (3, 1.0, 1),
    (5, 0.62, 0),
    (4, 0.62, 1),
    (5, 1.0, 0),
    (4, 0.62, 0),
];
/// In radii. Sharp shapes give up a little area rather than reach into their neighbours.
const FARTHEST: f64 = 1.4;

/// A path from the shape's middle, with about the area of a circle of this radius.
pub fn outline(tone: usize, radius: f64) -> String {
    let Some(&(corners, notch, turn)) = tone.checked_sub(1).and_then(|index| SHAPES.get(index))
    else {
        // An arc's radius grows until it spans its ends, so rounding leaves the circle round.
        let across = 2.0 * radius;
        return format!("m-{radius:.1} 0a1 1 0 1 0 {across:.1} 0a1 1 0 1 0 -{across:.1} 0z");
    };
    let step = PI / f64::from(corners);
    let inner = notch * step.cos();
    let outer = radius * (step / (inner * step.sin())).sqrt().min(FARTHEST);
    let (mut path, mut from) = (String::from("m"), [0.0; 2]);
    for index in (0..2 * corners).step_by(if notch < 1.0 { 1 } else { 2 }) {
        let reach = if index % 2 == 0 { outer } else { outer * inner };
        let (sine, cosine) = (step * f64::from(index + turn)).sin_cos();
        let to = [reach * sine, -reach * cosine];
        let _ = write!(path, "{:.2} {:.2} ", to[0] - from[0], to[1] - from[1]);
        from = to;
    }
    path + "z"
}

pub fn mark(tone: usize, [x, y]: [f64; 2], radius: f64) -> String {
    format!("M{x:.1} {y:.1}{}", outline(tone, radius))
}

/// A tone's shape, to stand beside its name.
pub fn key(tone: usize) -> Html {
    html! {
        <svg class={format!("key tone-{tone}")} width="14" height="14" aria-hidden="true">
            <path d={mark(tone, [7.0; 2], 5.0)} />
        </svg>
    }
}

/// Each entry is a key and what it stands for.
pub fn legend(entries: Vec<(Html, AttrValue)>) -> Html {
    html! {
        if !entries.is_empty() {
            <ul class="legend keyed">for (key, name) in entries { <li>{ key }{ name }</li> }</ul>
        }
    }
}

/// The legend of tones with these names.
pub fn tone_legend(names: &[(usize, AttrValue)]) -> Html {
    legend(names.iter().map(|(tone, name)| (key(*tone), name.clone())).collect())
}
