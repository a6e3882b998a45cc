//! SVG charts. They are drawn at their container's width, so text keeps its size on a phone.
//!
//! Each stands in a [`Frame`], which gives it its downloads.

mod arrows;
mod bars;
mod bubbles;
mod cloud;
mod curve;
mod drag;
mod frame;
mod graph;
mod heat_map;
mod labels;
mod marks;
mod profiles;
mod scatter;

pub use arrows::{Arrows, Turn};
pub use bars::{Bar, Bars};
pub use bubbles::{Bubble, Bubbles};
pub use cloud::Cloud;
pub use curve::{Curve, Series};
pub use frame::Frame;
use gloo::{events::EventListener, utils::window};
pub use graph::{Figure, Graph, Link, Node};
pub use heat_map::HeatMap;
pub use marks::key;
pub use profiles::{Measure, Profiles};
pub use scatter::{Dot, Scatter};
use web_sys::Element;
use yew::prelude::*;

/// The width of a Hangul syllable in a label.
const EM: f64 = 14.0;
const NARROWEST: f64 = 200.0;

/// The colours and shapes that tell series or clusters apart; `tone-9` is grey.
pub const TONES: usize = 9;

/// The tone of the cluster with this index, or grey if it is a lone node or the colours have run out.
pub fn tone(cluster: usize, members: usize) -> usize {
    if members > 1 { cluster.min(TONES) } else { TONES }
}

/// A container's reference, and its width once it is on the page.
#[hook]
fn use_width() -> (NodeRef, Option<f64>) {
    let (node, width) = (use_node_ref(), use_state_eq(|| None));
    let (container, setter) = (node.clone(), width.setter());
    use_effect(move || {
        let measure = move || {
            let width = container.cast::<Element>().map(|element| element.client_width());
            setter.set(width.map(|width| f64::from(width).max(NARROWEST)));
        };
        measure();
        let listener = EventListener::new(&window(), "resize", move |_| measure());
        || drop(listener)
    });
    (node, *width)
}

fn px(length: f64) -> String {
    format!("{length:.1}")
}

fn char_width(c: char) -> f64 {
    if c.is_ascii() { 0.58 * EM } else { EM }
}

fn label_width(label: &str) -> f64 {
    label.chars().map(char_width).sum()
}

/// The label, ending in an ellipsis if it is wider than `room`.
fn fitted(label: &str, room: f64) -> String {
    if label_width(label) <= room {
        return label.into();
    }
    let mut left = room - EM;
    let fits = |&c: &char| {
        left -= char_width(c);
        left >= 0.0
    };
    label.chars().take_while(fits).chain(['…']).collect()
}

fn tip(label: &str, [x, y]: [f64; 2], width: f64) -> Html {
    // The nearer the point is to a side, the more of the tip lies away from it.
    let style = format!("left: {x:.1}px; top: {y:.1}px; --along: {:.0}%", 100.0 * x / width);
    html! { <div class={classes!("tip", "screen-only", (y < 60.0).then_some("under"))} {style}><span>{ label }</span></div> }
}

fn is_press(event: &KeyboardEvent) -> bool {
    let is_press = matches!(event.key().as_str(), "Enter" | " ");
    if is_press {
        event.prevent_default();
    }
    is_press
}

/// Lets Enter and Space press a shape, as they would a button.
fn on_press(press: Callback<()>) -> Callback<KeyboardEvent> {
    Callback::from(move |event: KeyboardEvent| {
        if is_press(&event) {
            press.emit(());
        }
    })
}
