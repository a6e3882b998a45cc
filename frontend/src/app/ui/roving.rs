//! A group of many small things is one stop for Tab, and the arrow keys move within it.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

/// The `tabindex` of a group's item with this index.
pub fn tab_stop(index: usize) -> &'static str {
    if index == 0 { "0" } else { "-1" }
}

/// The index that a key leads to among so many items, from one of them or from outside.
pub fn step(event: &KeyboardEvent, from: Option<usize>, items: usize) -> Option<usize> {
    let last = items.checked_sub(1)?;
    let to = match event.key().as_str() {
        _ if event.alt_key() || event.ctrl_key() || event.meta_key() => return None,
        "ArrowRight" | "ArrowDown" => from.map_or(0, |from| last.min(from + 1)),
        "ArrowLeft" | "ArrowUp" => from.map_or(0, |from| from.saturating_sub(1)),
        "Home" => 0,
        "End" => last,
        _ => return None,
    };
    event.prevent_default();
    Some(to)
}

/// Moves the focus among the items of the `group` in which the key was pressed.
pub fn rove(event: KeyboardEvent) {
    let _ = next_item(&event).map(|item| item.focus());
}

fn next_item(event: &KeyboardEvent) -> Option<HtmlElement> {
    let focused: Element = event.target_unchecked_into();
    let items = focused.closest("[role=group]").ok()??.query_selector_all("[tabindex]").ok()?;
    let from =
        (0..items.length()).position(|index| focused.is_same_node(items.get(index).as_ref()));
    let to = step(event, from, items.length() as usize)?;
    Some(items.get(to as u32)?.unchecked_into())
}
