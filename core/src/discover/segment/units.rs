//! What characters alone decide. Numbers, Latin words, katakana and marks are units as they stand.

use core::{iter, ops::Range};

use crate::text::Script;

/// Whether the character belongs to a *run*, which statistics must cut.
#[inline]
pub fn is_unspaced(c: char) -> bool {
    matches!(c, '一'..='\u{9fff}')
        || matches!(Script::of(c), Script::Han | Script::Hiragana | Script::Hangul)
}

/// Each unit of normalised text, and whether it is a run.
pub fn units(text: &str) -> impl Iterator<Item = (Range<usize>, bool)> {
    let mut position = 0;
    iter::from_fn(move || {
        let start = position + text[position..].bytes().position(|byte| byte > b' ')?;
        let rest = &text[start..];
        let first = rest.chars().next()?;
        let is_run = is_unspaced(first);
        position = start
            + match Script::of(first) {
                _ if is_run => length_while(rest, is_unspaced),
                Script::Letter | Script::Digit => alphanumeric(rest),
                Script::Symbol => length_while(rest, |c| c == first),
                script => length_while(rest, |c| Script::of(c) == script),
            };
        Some((start..position, is_run))
    })
}

fn length_while(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|c| !belongs(c)).unwrap_or(text.len())
}

/// Letters and digits, with the points and commas inside numbers.
fn alphanumeric(text: &str) -> usize {
    let mut end = 0;
    loop {
        end +=
            length_while(&text[end..], |c| matches!(Script::of(c), Script::Letter | Script::Digit));
        match text.as_bytes()[end - 1..] {
            [b'0'..=b'9', b'.' | b',', b'0'..=b'9', ..] => end += 1,
            _ => return end,
        }
    }
}
