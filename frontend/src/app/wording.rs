//! The page's language. Both wordings of a phrase stand side by side where it is used, in [`t!`].

use std::cell::Cell;

use natmal_core::text::hangul::with_agreeing_particles;
pub use natmal_core::wording::grouped;
use natmal_core::wording::{Language, Worded};
use yew::AttrValue;

thread_local!(static LANGUAGE: Cell<Language> = const { Cell::new(Language::Korean) });

/// Formats the English or the Korean. Each may name variables in braces. A particle after a quoted
/// variable is written in both forms, as in `‘{word}’이(가)`.
macro_rules! t {
    ($english:literal, $korean:literal $(,)?) => {
        $crate::wording::pick(format_args!($english), format_args!($korean))
    };
}

pub fn pick(english: std::fmt::Arguments<'_>, korean: std::fmt::Arguments<'_>) -> AttrValue {
    let phrase = match language() {
        Language::English => english,
        Language::Korean => korean,
    };
    phrase
        .as_str()
        .map_or_else(|| with_agreeing_particles(&phrase.to_string()).into(), AttrValue::Static)
}

pub fn language() -> Language {
    LANGUAGE.get()
}

/// Whatever is already drawn keeps its wording, so the shell draws everything anew.
pub fn set_language(language: Language) {
    LANGUAGE.set(language);
}

pub fn locale(language: Language) -> &'static str {
    match language {
        Language::English => "en",
        Language::Korean => "ko",
    }
}

pub fn worded(message: &impl Worded) -> AttrValue {
    message.worded(language()).into()
}

pub fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}

pub fn file_size(bytes: f64) -> String {
    if bytes < 1e6 {
        format!("{:.0} KB", (bytes / 1e3).ceil())
    } else {
        format!("{:.1} MB", bytes / 1e6)
    }
}
