//! The draft and the earlier texts, which never leave this browser.

use std::cell::RefCell;

use crate::browser::stored;

const DRAFT: &str = "draft";
const EARLIER: &str = "writing";
const REMEMBERS: &str = "remembers";
const EARLIER_CHARACTERS: usize = 200_000;
/// More than a backspace takes, with the syllable that it may change.
const LEAST_WIPE: usize = 4;

// Outlives the editor, so that turning to another view loses nothing even where nothing is stored.
thread_local!(static TEXT: RefCell<String> = RefCell::new(stored::get(DRAFT).unwrap_or_default()));

pub fn draft() -> String {
    TEXT.with_borrow(String::clone)
}

pub fn earlier() -> String {
    stored::get(EARLIER).unwrap_or_default()
}

pub fn remembers() -> bool {
    stored::get(REMEMBERS).is_none_or(|answer| answer == "true")
}

pub fn set_remembers(remembers: bool) {
    stored::set(REMEMBERS, &remembers.to_string());
    stored::set(DRAFT, &if remembers { draft() } else { String::new() });
}

pub fn forget() {
    stored::set(EARLIER, "");
    stored::set(DRAFT, "");
}

/// Takes the editor's text after a change. If most of the stored draft went at once, that becomes
/// an earlier text, and the answer is true.
pub fn write(text: &str) -> bool {
    TEXT.set(text.into());
    if !remembers() {
        return false;
    }
    let old = stored::get(DRAFT).unwrap_or_default();
    let (before, after) = (old.chars().count(), text.chars().count());
    let is_wiped = before >= (2 * after).max(after + LEAST_WIPE);
    if is_wiped {
        keep(old.trim());
    }
    stored::set(DRAFT, text);
    is_wiped
}

fn keep(text: &str) {
    let earlier = earlier();
    // A wipe that is undone and done again is one text.
    if !earlier.ends_with(text) {
        let all = format!("{earlier}\n{text}");
        let start = all.char_indices().nth_back(EARLIER_CHARACTERS - 1).map_or(0, |(at, _)| at);
        stored::set(EARLIER, &all[start..]);
    }
}
