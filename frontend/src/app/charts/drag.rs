//! Dragging and pinching, by mouse, pen or fingers.

use web_sys::Element;
use yew::prelude::*;

/// A press that travels less than this is a tap.
const TAP: f64 = 5.0;

/// In pixels from the corner of the element that listens. Its children must take no pointer events.
pub enum Gesture {
    Drag([f64; 2]),
    Pinch { factor: f64, at: [f64; 2] },
    Tap([f64; 2]),
    Hover(Option<[f64; 2]>),
}

#[derive(Default)]
struct Presses {
    pointers: Vec<(i32, [f64; 2])>,
    travelled: f64,
}

pub fn place_of(event: &MouseEvent) -> [f64; 2] {
    [event.offset_x(), event.offset_y()].map(f64::from)
}

pub fn distance(a: [f64; 2], b: [f64; 2]) -> f64 {
    ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sqrt()
}

/// The drag that an arrow key stands for.
pub fn arrow_key(event: &KeyboardEvent, step: f64) -> Option<[f64; 2]> {
    match event.key().as_str() {
        // With these, the arrows lead through the browser's history.
        _ if event.alt_key() || event.meta_key() => None,
        "ArrowLeft" => Some([-step, 0.0]),
        "ArrowRight" => Some([step, 0.0]),
        "ArrowUp" => Some([0.0, -step]),
        "ArrowDown" => Some([0.0, step]),
        _ => None,
    }
}

impl Presses {
    fn follow(&mut self, event: &PointerEvent) -> Vec<Gesture> {
        let (id, at) = (event.pointer_id(), place_of(event));
        let pressed = self.pointers.iter().position(|pointer| pointer.0 == id);
        match (event.type_().as_str(), pressed) {
            ("pointerdown", None) if event.button() == 0 => {
                let _ = event.target_unchecked_into::<Element>().set_pointer_capture(id);
                self.travelled = if self.pointers.is_empty() { 0.0 } else { TAP };
                self.pointers.push((id, at));
                Vec::new()
            }
            ("pointermove", Some(index)) => self.shift(index, at),
            ("pointermove", None) => vec![Gesture::Hover(Some(at))],
            (kind, Some(index)) => {
                self.pointers.remove(index);
                Vec::from_iter(
                    (kind == "pointerup" && self.travelled < TAP).then_some(Gesture::Tap(at)),
                )
            }
            (_, None) => vec![Gesture::Hover(None)],
        }
    }

    fn shift(&mut self, index: usize, to: [f64; 2]) -> Vec<Gesture> {
        let from = std::mem::replace(&mut self.pointers[index].1, to);
        self.travelled += distance(from, to);
        let drag =
            Gesture::Drag([0, 1].map(|axis| (to[axis] - from[axis]) / self.pointers.len() as f64));
        let &[(_, first), (_, second)] = &self.pointers[..] else { return vec![drag] };
        let other = if index == 0 { second } else { first };
        let factor = distance(to, other).max(1.0) / distance(from, other).max(1.0);
        vec![drag, Gesture::Pinch { factor, at: [0, 1].map(|axis| (to[axis] + other[axis]) / 2.0) }]
    }
}

/// The listener for an element's `pointerdown`, `pointermove`, `pointerup`, `pointercancel` and
/// `pointerleave`.
#[hook]
pub fn use_gestures(ongesture: Callback<Gesture>) -> Callback<PointerEvent> {
    let presses = use_mut_ref(Presses::default);
    Callback::from(move |event: PointerEvent| {
        let gestures = presses.borrow_mut().follow(&event);
        gestures.into_iter().for_each(|gesture| ongesture.emit(gesture));
    })
}
