//! Messages in both of natmal's languages.

use alloc::string::{String, ToString};
use core::fmt::Display;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    Korean,
    English,
}

impl Language {
    /// Korean for a tag such as `ko` or `ko-KR`, otherwise English.
    pub fn from_locale(locale: &str) -> Self {
        match locale.split(['-', '_']).next() {
            Some("ko") => Self::Korean,
            _ => Self::English,
        }
    }
}

/// An error, note or stage that people read. `Display` is its English.
///
/// A message names the cause. The way out is an option in the program and a control in the page,
/// so each front end adds that itself.
pub trait Worded: Display {
    fn korean(&self) -> String;

    fn worded(&self, language: Language) -> String {
        match language {
            Language::Korean => self.korean(),
            Language::English => self.to_string(),
        }
    }
}

/// The words after their label, or nothing if there are none.
pub(crate) fn listed(label: &str, words: &[String]) -> String {
    if words.is_empty() { String::new() } else { alloc::format!("{label}: {}", words.join(", ")) }
}
