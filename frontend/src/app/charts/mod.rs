//! SVG charts. They are drawn at their container's width, so text keeps its size on a phone.

mod arrows;
mod bars;
mod bubbles;
mod curve;
mod drag;
mod heat_map;
mod labels;
mod profiles;
mod scatter;

pub use arrows::{Arrows, Turn};
pub use bars::{Bar, Bars};
pub use bubbles::{Bubble, Bubbles};
pub use curve::{Curve, Series};
use gloo::{events::EventListener, utils::window};
pub use heat_map::HeatMap;
pub use profiles::{Measure, Profiles};
pub use scatter::{Dot, Scatter};
use web_sys::Element;
use yew::prelude::*;

/// The width of a Hangul syllable in a label.
const EM: f64 = 14.0;
const NARROWEST: f64 = 200.0;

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

/// Lets Enter and Space press a shape, as they would a button.
fn on_press(press: Callback<()>) -> Callback<KeyboardEvent> {
    Callback::from(move |event: KeyboardEvent| {
        if matches!(event.key().as_str(), "Enter" | " ") {
            event.prevent_default();
            press.emit(());
        }
    })
}
