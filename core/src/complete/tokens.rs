//! Text as a stream of words and marks.
//!
//! A word is an eojeol, cut at any punctuation. Marks and line breaks are never suggested, but they
//! say much about the word after them.

use core::{iter, ops::Range};

use crate::text::Script;

/// Also stands before every text.
pub const LINE_BREAK: &str = "\n";
/// In characters. Anything longer is text that has lost its spaces.
const LONGEST_WORD: usize = 24;

/// The tokens of normalised text. A mark includes a space after it, which tells a closing
/// quotation mark from an opening one, and a full stop from a decimal point.
pub fn tokens(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut position = 0;
    iter::from_fn(move || {
        let rest = text[position..].trim_start_matches(' ');
        let (start, first) = (text.len() - rest.len(), rest.chars().next()?);
        if first == '\n' {
            position = text.len() - rest.trim_start().len();
            return Some(start..start + 1);
        }
        position =
            start + if is_letter(first) { word_length(rest) } else { mark_length(rest, first) };
        Some(start..position)
    })
}

pub fn is_word(token: &str) -> bool {
    token.starts_with(is_letter)
}

pub fn is_too_long(token: &str) -> bool {
    token.len() > LONGEST_WORD && token.chars().nth(LONGEST_WORD).is_some()
}

fn is_letter(c: char) -> bool {
    Script::of(c).is_wordlike()
}

fn word_length(text: &str) -> usize {
    let mut end = 0;
    loop {
        end += text[end..].find(|c| !is_letter(c)).unwrap_or(text.len() - end);
        // The apostrophe of "don't".
        let is_latin = |c: char| c.is_ascii_alphabetic();
        match text[end..].strip_prefix(['\'', '’']) {
            Some(rest) if rest.starts_with(is_latin) && text[..end].ends_with(is_latin) => {
                end = text.len() - rest.len();
            }
            _ => return end,
        }
    }
}

fn mark_length(text: &str, mark: char) -> usize {
    mark.len_utf8() + usize::from(text[mark.len_utf8()..].starts_with(' '))
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;

    #[test]
    fn punctuation_is_cut_from_words() {
        let text = " 'K팝'은  3.5배, 늘었다.\n \n I don't";
        let found = Vec::from_iter(tokens(text).map(|range| &text[range]));
        assert_eq!(found.join("|"), "'|K팝|'|은|3|.|5배|, |늘었다|.|\n|I|don't");
    }
}
