//! A map of labelled points to pan and zoom.
//!
//! While it moves, only a transform of the last drawing changes, which costs the same for any number
//! of points. It is drawn anew when it rests, or has been zoomed too far.

mod camera;
mod layer;

use camera::{Camera, Fit, Move};
use gloo::timers::callback::Timeout;
use layer::Layer;
use yew::prelude::*;

use super::{
    Frame,
    drag::{Gesture, arrow_key, distance, place_of, use_gestures},
    is_press,
    marks::tone_legend,
    tip, use_width,
};
use crate::{state::Shared, ui::icons};

const REST_MILLISECONDS: u32 = 90;
/// The pixels within which a pointer is on a point.
const REACH: f64 = 18.0;
const ZOOM_STEP: f64 = 1.6;

pub struct Dot {
    pub place: [f64; 2],
    pub label: AttrValue,
    pub tone: Option<usize>,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub title: AttrValue,
    /// The earlier a point, the sooner it gets a label.
    pub dots: Shared<Vec<Dot>>,
    /// The indices of points that stand out.
    pub marked: Vec<usize>,
    /// A point to bring to the middle.
    pub visited: Option<usize>,
    /// What lies toward the left, right, bottom and top, where the axes have a meaning of their own.
    pub poles: Option<[AttrValue; 4]>,
    pub onpick: Callback<usize>,
    /// What each tone stands for.
    pub legend: Vec<(usize, AttrValue)>,
}

#[component]
pub fn Scatter(Props { title, dots, marked, visited, poles, onpick, legend }: &Props) -> Html {
    let (node, width) = use_width();
    let width = width.unwrap_or(640.0);
    let size = [width, (width * 0.85).clamp(380.0, 640.0).round()];
    let fit = *use_memo((dots.clone(), size, poles.is_some()), |(dots, size, stretches)| {
        Fit::new(dots, *size, *stretches)
    });
    let (camera, hovered) = (use_reducer_eq(Camera::default), use_state_eq(|| None::<usize>));
    let (drawn, dispatcher) = (use_drawn(*camera), camera.dispatcher());
    let moved = Callback::from(move |action| dispatcher.dispatch(action));
    let visit =
        visited.map(|index| (fit.pixels(dots[index].place), (dots.len() as f64 / 150.0).sqrt()));
    use_effect_with((dots.clone(), visit), {
        let moved = moved.clone();
        move |(_, visit)| {
            moved.emit(visit.map_or(Move::Reset, |(pixels, zoom)| Move::Visit(pixels, zoom)))
        }
    });

    let from_middle = move |at: [f64; 2]| [at[0] - size[0] / 2.0, at[1] - size[1] / 2.0];
    let onpointer = use_gestures(Callback::from({
        let (dots, camera, hovered, moved, onpick) =
            (dots.clone(), *camera, hovered.setter(), moved.clone(), onpick.clone());
        move |gesture| match gesture {
            Gesture::Drag(by) => moved.emit(Move::Pan(by)),
            Gesture::Pinch { factor, at } => moved.emit(Move::Zoom { factor, at: from_middle(at) }),
            Gesture::Hover(at) => {
                hovered.set(at.and_then(|at| nearest(&dots, &fit, &camera, at, REACH)))
            }
            Gesture::Tap(at) => nearest(&dots, &fit, &camera, at, REACH)
                .into_iter()
                .for_each(|index| onpick.emit(index)),
        }
    }));
    let onwheel = moved.reform(move |event: WheelEvent| {
        event.prevent_default();
        // A touchpad's pinch comes as a wheel with Ctrl, in smaller steps.
        let step = if event.ctrl_key() || event.delta_mode() != 0 { 0.012 } else { 0.0025 };
        Move::Zoom {
            factor: (-event.delta_y() * step).clamp(-0.5, 0.5).exp(),
            at: from_middle(place_of(&event)),
        }
    });
    let onkeydown = {
        let (dots, camera, moved, onpick) = (dots.clone(), *camera, moved.clone(), onpick.clone());
        move |event: KeyboardEvent| {
            if let Some(action) = by_key(&event) {
                event.prevent_default();
                moved.emit(action);
            } else if is_press(&event) {
                let middle = size.map(|length| length / 2.0);
                nearest(&dots, &fit, &camera, middle, width).inspect(|&index| onpick.emit(index));
            }
        }
    };

    let Camera { zoom, shift: [x, y] } = camera.since(&drawn);
    let tip = hovered
        .and_then(|index| dots.get(index))
        .map(|dot| tip(&dot.label, fit.on_screen(dot.place, &camera), width));
    let label = t!(
        "{title}: drag or use the arrow keys to move, + and − to zoom, and Enter for the point in the middle",
        "{title}: 끌거나 화살표 키로 움직이고, +와 −로 확대하고 축소하며, Enter 키로 가운데 점을 고릅니다"
    );
    html! {
        <Frame {title} {node}>
            <div class="scatter">
                <div
                    class={classes!("surface", hovered.map(|_| "on-point"))} style={format!("height: {}px", size[1])}
                    role="application" tabindex="0" aria-label={label}
                    onpointerdown={&onpointer} onpointermove={&onpointer} onpointerup={&onpointer}
                    onpointercancel={&onpointer} onpointerleave={&onpointer} {onwheel} {onkeydown}
                >
                    <div class="layer" style={format!("transform: translate({x:.1}px, {y:.1}px) scale({zoom:.4})")}>
                        <Layer dots={dots.clone()} marked={marked.clone()} {fit} camera={drawn} shows_origin={poles.is_some()} />
                    </div>
                    for (pole, side) in poles.iter().flatten().zip(["left", "right", "bottom", "top"]) {
                        <span class={classes!("badge", "pole", side)}>{ pole }</span>
                    }
                    { tip }
                </div>
                { zoom_buttons(&moved) }
            </div>
            { tone_legend(legend) }
        </Frame>
    }
}

/// The camera to draw for, which follows `camera` at a distance.
#[hook]
fn use_drawn(camera: Camera) -> Camera {
    let drawn = use_state_eq(Camera::default);
    // Drawing takes several frames, so a pan waits for a pause even if it uncovers a blank edge.
    let is_outrun = !(0.6..2.0).contains(&camera.since(&drawn).zoom);
    let setter = drawn.setter();
    use_effect_with(camera, move |&camera| {
        let wait =
            Timeout::new(if is_outrun { 0 } else { REST_MILLISECONDS }, move || setter.set(camera));
        || drop(wait)
    });
    *drawn
}

fn nearest(dots: &[Dot], fit: &Fit, camera: &Camera, at: [f64; 2], reach: f64) -> Option<usize> {
    let distances = dots.iter().map(|dot| distance(fit.on_screen(dot.place, camera), at));
    let near = distances.enumerate().filter(|&(_, distance)| distance < reach);
    near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}

fn zoom(factor: f64) -> Move {
    Move::Zoom { factor, at: [0.0; 2] }
}

fn by_key(event: &KeyboardEvent) -> Option<Move> {
    match event.key().as_str() {
        _ if event.ctrl_key() || event.meta_key() || event.alt_key() => None,
        "+" | "=" => Some(zoom(ZOOM_STEP)),
        "-" => Some(zoom(1.0 / ZOOM_STEP)),
        "0" => Some(Move::Reset),
        _ => arrow_key(event, -60.0).map(Move::Pan),
    }
}

fn zoom_buttons(moved: &Callback<Move>) -> Html {
    let button = |label: AttrValue, icon: Html, action: fn() -> Move| {
        html! { <button type="button" class="quiet" aria-label={&label} title={label} onclick={moved.reform(move |_| action())}>{ icon }</button> }
    };
    html! {
        <div class="zoom screen-only">
            { button(t!("Zoom in", "확대"), icons::plus(), || zoom(ZOOM_STEP)) }
            { button(t!("Zoom out", "축소"), icons::minus(), || zoom(1.0 / ZOOM_STEP)) }
            { button(t!("Show all", "전체 보기"), icons::frame(), || Move::Reset) }
        </div>
    }
}
