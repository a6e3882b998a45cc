//! What the browser does with text, so that the first screen needn't bring the tables for it.

use js_sys::JsString;
use wasm_bindgen::JsValue;

/// In NFC.
pub fn composed(text: &str) -> String {
    JsString::from(text).normalize("NFC").into()
}

/// The finite number that the whole text stands for.
pub fn number(text: &str) -> Option<f64> {
    let number = JsValue::from_str(text).unchecked_into_f64();
    (number.is_finite() && !text.trim().is_empty()).then_some(number)
}
