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

    pub fn pick<T>(self, english: T, korean: T) -> T {
        if self == Self::Korean { korean } else { english }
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

/// A whole number with commas between the thousands, as both languages write it.
pub fn grouped(number: impl ToString) -> String {
    let mut digits = number.to_string();
    let first = usize::from(digits.starts_with('-'));
    for at in (first + 1..digits.len().saturating_sub(2)).rev().step_by(3) {
        digits.insert(at, ',');
    }
    digits
}
