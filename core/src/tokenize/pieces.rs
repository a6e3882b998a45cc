//! Words, numbers and symbols, told apart by their characters alone.

use core::{iter, ops::Range};

use unicode_segmentation::UnicodeSegmentation;

use super::Tag;
use crate::text::{Script, hangul};

/// The text without its spaces, in pieces. A run with Hangul in it (LG가, 3월에) is one
/// [`Tag::Word`]; other text is split at Unicode word boundaries.
pub(super) fn pieces(text: &str) -> impl Iterator<Item = (Range<usize>, Tag)> {
    let mut position = 0;
    // The end of the last run seen to hold no Hangul, so that no run is searched twice.
    let mut foreign_until = 0;
    iter::from_fn(move || {
        let start = position + text[position..].bytes().position(|byte| byte > b' ')?;
        let rest = &text[start..];
        let script = Script::of(rest.chars().next()?);
        let (length, tag) = match script {
            Script::Symbol => symbols(rest),
            Script::Jamo => (run(rest, |c| Script::of(c) == Script::Jamo), Tag::Sw),
            _ => {
                let length = if start < foreign_until { 0 } else { word_run(rest) };
                if rest[..length].contains(hangul::is_syllable) {
                    (length, Tag::Word)
                } else {
                    foreign_until = foreign_until.max(start + length);
                    foreign(rest, script)
                }
            }
        };
        position = start + length;
        Some((start..position, tag))
    })
}

pub(super) fn run(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|c| !belongs(c)).unwrap_or(text.len())
}

/// Letters and digits, with the points and commas inside numbers.
fn word_run(text: &str) -> usize {
    let mut end = 0;
    loop {
        end += run(&text[end..], |c| {
            !matches!(Script::of(c), Script::Space | Script::Symbol | Script::Jamo)
        });
        match text.as_bytes()[end.saturating_sub(1)..] {
            [b'0'..=b'9', b'.' | b',', b'0'..=b'9', ..] => end += 1,
            _ => return end,
        }
    }
}

fn foreign(text: &str, script: Script) -> (usize, Tag) {
    match script {
        Script::Letter | Script::Digit => alphabetic_word(text),
        _ => (run(text, |c| Script::of(c) == script), Tag::Sh),
    }
}

/// The length and tag of the word or number that starts the text, by Unicode's word boundaries.
pub(super) fn alphabetic_word(text: &str) -> (usize, Tag) {
    let is_alphabetic = |c| matches!(Script::of(c), Script::Letter | Script::Digit);
    // Only these marks can stand inside a word, so Unicode's slow rules are needed only at them.
    let may_join = |c| matches!(c, '\'' | '’' | '.' | ',' | '_');
    let mut length = run(text, is_alphabetic);
    if text[length..].strip_prefix(may_join).is_some_and(|after| after.starts_with(is_alphabetic)) {
        let window = &text[..text.floor_char_boundary(length + 64)];
        let window = &window[..run(window, |c| is_alphabetic(c) || may_join(c))];
        length = window.split_word_bounds().next().map_or(length, str::len).max(length);
    }
    let word = &text[..length];
    // 5G and 3D are words; 30kg and 2nd are numbers.
    let is_number =
        word.starts_with(|c: char| c.is_ascii_digit()) && !word.contains(char::is_uppercase);
    (length, if is_number { Tag::Sn } else { Tag::Sl })
}

/// One mark or a run of the same, or a run of emoji.
pub(super) fn symbols(text: &str) -> (usize, Tag) {
    let is_emoji = |c| matches!(c, '\u{2600}'..='\u{27bf}' | '\u{1f000}'..='\u{1faff}');
    let first = text.chars().next().unwrap_or(' ');
    let length = run(text, |c| c == first || (is_emoji(first) && is_emoji(c)));
    let tag = match first {
        '.' if length > 1 => Tag::Se,
        '…' | '⋯' => Tag::Se,
        '.' | '?' | '!' | '。' => Tag::Sf,
        ',' | '·' | 'ㆍ' | ':' | ';' | '/' | '、' | '・' => Tag::Sp,
        '"' | '\'' | '‘'..='‟' | '(' | ')' | '[' | ']' | '{' | '}' | '<' | '>' | '〈'..='】' => {
            Tag::Ss
        }
        '-' | '~' | '‐'..='―' | '∼' => Tag::So,
        _ => Tag::Sw,
    };
    (length, tag)
}
