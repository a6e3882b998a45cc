//! The map as one camera sees it, drawn somewhat beyond its frame.

use std::{collections::BTreeMap, fmt::Write};

use yew::prelude::*;

use super::{
    Dot,
    camera::{Camera, Fit},
};
use crate::{
    charts::{fitted, labels::Labels, marks::outline, px},
    state::Shared,
};

/// Pixels drawn beyond each side of the frame.
const OVERSCAN: f64 = 260.0;
const WIDEST_LABEL: f64 = 170.0;
/// With more points than this in sight, they are drawn smaller and their labels farther apart.
const CROWD: usize = 1_500;
/// Dots are strokes on a grid this much finer than pixels, as whole numbers are quick to write.
const FINENESS: f64 = 4.0;
/// A stroke of no length, with round ends.
const DOT: &str = "h0";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub dots: Shared<Vec<Dot>>,
    pub marked: Vec<usize>,
    pub fit: Fit,
    pub camera: Camera,
    pub shows_origin: bool,
}

type Placed = (usize, [f64; 2]);

#[component]
pub fn Layer(Props { dots, marked, fit, camera, shows_origin }: &Props) -> Html {
    let size = fit.size.map(|length| length + 2.0 * OVERSCAN);
    let placed = |index: usize| {
        let place = fit.on_screen(dots[index].place, camera);
        is_within(place, fit.size, OVERSCAN).then_some((index, place))
    };
    let all = Vec::from_iter((0..dots.len()).filter_map(placed));
    let chosen = Vec::from_iter(marked.iter().copied().filter_map(placed));
    let is_crowded = all.iter().filter(|dot| is_within(dot.1, fit.size, 0.0)).count() > CROWD;

    let has_titles = dots.iter().take(20).any(|dot| dot.label.len() > 40);
    let margin = if is_crowded || has_titles { 24.0 } else { 5.0 };
    let mut room = Labels::new([-OVERSCAN; 2], size, margin);
    let (mut is_labelled, mut labels) = (vec![false; dots.len()], Vec::new());
    for (order, &(index, place)) in chosen.iter().chain(&all).enumerate() {
        // In a crowd most points lie under a label already, and trying each would be slow.
        if is_crowded && room.covers(place) {
            continue;
        }
        let class =
            || classes!(tone_class(dots[index].tone), (order < chosen.len()).then_some("marked"));
        if !is_labelled[index]
            && let Some(label) = label(&mut room, &dots[index], place, fit, class)
        {
            labels.push(label);
            is_labelled[index] = true;
        }
    }
    // A point with a label is stronger, so that it is clear which the label names.
    let mut paths = BTreeMap::<_, Vec<_>>::new();
    all.iter().for_each(|&dot| {
        paths.entry((is_labelled[dot.0], dots[dot.0].tone)).or_default().push(dot)
    });
    let path = |((is_labelled, tone), dots): ((bool, Option<usize>), Vec<Placed>)| {
        let is_small = is_crowded && !is_labelled;
        // A small dot shows no shape, and a stroke is quicker to draw.
        let shape = tone.filter(|_| !is_small).map(|tone| outline(tone, FINENESS * 3.5));
        let class = classes!(
            "dots",
            tone_class(tone),
            is_labelled.then_some("labelled"),
            shape.as_ref().map(|_| "shaped")
        );
        let width = FINENESS * if is_small { 3.0 } else { 6.0 };
        html! { <path {class} stroke-width={px(width)} d={repeated(shape.as_deref().unwrap_or(DOT), &dots)} /> }
    };
    let [x, y] = fit.on_screen([0.0; 2], camera);
    html! {
        <svg
            aria-hidden="true" width={px(size[0])} height={px(size[1])} style={format!("margin: -{OVERSCAN}px")}
            viewBox={format!("-{OVERSCAN} -{OVERSCAN} {} {}", px(size[0]), px(size[1]))}
        >
            if *shows_origin {
                <path class="rule" d={format!("M{x:.1} -{OVERSCAN}v{}M-{OVERSCAN} {y:.1}h{}", size[1], size[0])} />
            }
            <g transform={format!("scale({})", 1.0 / FINENESS)}>
                { for paths.into_iter().map(path) }
                <path class="dots marked" stroke-width={px(FINENESS * 8.0)} d={repeated(DOT, &chosen)} />
            </g>
            { for labels }
        </svg>
    }
}

fn tone_class(tone: Option<usize>) -> Option<String> {
    tone.map(|tone| format!("tone-{tone}"))
}

/// The frame cuts no label of a point that is in sight.
fn label(
    room: &mut Labels,
    dot: &Dot,
    place: [f64; 2],
    fit: &Fit,
    class: impl Fn() -> Classes,
) -> Option<Html> {
    let is_seen = |place| is_within(place, fit.size, 0.0);
    let text = fitted(&dot.label, WIDEST_LABEL);
    let spot =
        room.place(place, &text, |low, high| !is_seen(place) || (is_seen(low) && is_seen(high)))?;
    Some(spot.text(class(), &text))
}

fn is_within(place: [f64; 2], size: [f64; 2], margin: f64) -> bool {
    (0..2).all(|axis| (-margin..=size[axis] + margin).contains(&place[axis]))
}

/// One path for any number of dots.
fn repeated(shape: &str, dots: &[Placed]) -> String {
    dots.iter().fold(String::new(), |mut path, (_, place)| {
        let [x, y] = place.map(|x| (x * FINENESS) as i32);
        let _ = write!(path, "M{x} {y}{shape}");
        path
    })
}
