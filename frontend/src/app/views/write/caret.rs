//! Reading and editing a textarea at its caret. The browser counts in UTF-16 units.

use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::HtmlTextAreaElement;

#[wasm_bindgen]
extern "C" {
    /// Deprecated, but still the only way to edit that the browser can undo.
    #[wasm_bindgen(js_namespace = document, js_name = execCommand)]
    fn exec_command(command: &str, shows_interface: bool, value: &str) -> bool;
}

/// The text on each side of the caret, or of the selection's end.
#[derive(Clone, Default, PartialEq)]
pub struct Sides {
    pub before: String,
    pub after: String,
}

impl Sides {
    /// Some input methods keep the caret in front of the syllable that they are composing.
    pub fn past(mut self, syllable: &str) -> Self {
        if !self.before.ends_with(syllable) && self.after.starts_with(syllable) {
            self.before.extend(self.after.drain(..syllable.len()));
        }
        self
    }
}

fn units(text: &str) -> u32 {
    text.encode_utf16().count() as u32
}

pub fn sides(area: &HtmlTextAreaElement) -> Sides {
    let text = Vec::from_iter(area.value().encode_utf16());
    let caret = area.selection_end().ok().flatten().unwrap_or(0) as usize;
    let (before, after) = text.split_at(caret.min(text.len()));
    Sides { before: String::from_utf16_lossy(before), after: String::from_utf16_lossy(after) }
}

/// Leaving the field makes an input method finish its syllable, which it would otherwise add again.
pub fn finish_syllable(area: &HtmlTextAreaElement) {
    let _ = area.blur();
    let _ = area.focus();
}

/// Replaces `old`, which follows `kept` at the start of the text, as if the user had typed `new`.
pub fn replace(area: &HtmlTextAreaElement, kept: &str, old: &str, new: &str) {
    let _ = area.focus();
    let _ = area.set_selection_range(units(kept), units(kept) + units(old));
    exec_command(if new.is_empty() { "delete" } else { "insertText" }, false, new);
}

pub fn copy_all(area: &HtmlTextAreaElement) {
    let _ = area.focus();
    area.select();
    exec_command("copy", false, "");
}
