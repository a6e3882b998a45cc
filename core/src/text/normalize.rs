//! One spelling for text that looks the same, with a way back to the original's offsets.

use alloc::{borrow::Cow, string::String, vec::Vec};
use core::{iter, ops::Range};

use unicode_normalization::{IsNormalized, char::canonical_combining_class, is_nfc_quick};

use super::composition::{decompose, recompose};

/// Text in NFC, without zero-width characters, whose only white space is `' '` and `'\n'`.
///
/// NFKC would fold more, but it turns ㅋ into a letter that can't be typed.
#[derive(Debug)]
pub struct Normalized<'a> {
    text: Cow<'a, str>,
    edits: Vec<Edit>,
}

#[derive(Debug)]
struct Edit {
    normal: Range<usize>,
    original: Range<usize>,
}

impl<'a> Normalized<'a> {
    /// Also folds full-width ASCII.
    pub fn new(original: &'a str) -> Self {
        Self::folding(original, |c| fold_space(fold_width(c)))
    }

    /// Evens out only what can't be seen, for tokens that are taken as given.
    pub fn as_given(original: &'a str) -> Self {
        Self::folding(original, fold_space)
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The bytes of the original that these bytes of the normalised text came from.
    pub fn original(&self, normal: Range<usize>) -> Range<usize> {
        let last_edit = |is_before: &dyn Fn(usize) -> bool| {
            self.edits[..self.edits.partition_point(|edit| is_before(edit.normal.start))].last()
        };
        let start = match last_edit(&|edit| edit <= normal.start) {
            None => normal.start,
            Some(edit) if normal.start < edit.normal.end => edit.original.start,
            Some(edit) => edit.original.end + (normal.start - edit.normal.end),
        };
        let end = last_edit(&|edit| edit < normal.end).map_or(normal.end, |edit| {
            edit.original.end + normal.end.saturating_sub(edit.normal.end)
        });
        start..end.max(start)
    }

    fn folding(original: &'a str, fold: impl Fn(char) -> char) -> Self {
        let (mut text, mut edits) = (String::new(), Vec::new());
        let (mut letters, mut replacement) = (Vec::new(), String::new());
        let (mut copied, mut position) = (0, 0);
        while let Some(found) = next_unusual(original, position) {
            let cluster = cluster_at(original, position, found);
            position = cluster.end;
            let visible = original[cluster.clone()].chars().filter(|&c| !is_zero_width(c));
            letters.clear();
            decompose(visible.map(&fold), &mut letters);
            recompose(&mut letters);
            replacement.clear();
            replacement.extend(&letters);
            if replacement != original[cluster.clone()] {
                text.push_str(&original[copied..cluster.start]);
                let normal = text.len()..text.len() + replacement.len();
                text.push_str(&replacement);
                copied = cluster.end;
                edits.push(Edit { normal, original: cluster });
            }
        }
        let text =
            if edits.is_empty() { original.into() } else { (text + &original[copied..]).into() };
        Self { text, edits }
    }
}

/// A typed word as analyses count it: normalised, trimmed and in lower case.
pub fn counted_form(word: &str) -> String {
    lower_case(Normalized::new(word).as_str().trim()).into_owned()
}

/// Text in NFC and without zero-width characters, but with its white space as it is.
pub fn composed(text: &str) -> String {
    let mut letters = Vec::new();
    decompose(text.chars().filter(|&c| !is_zero_width(c)), &mut letters);
    recompose(&mut letters);
    String::from_iter(letters)
}

/// What [`Normalized::new`] makes of text that is in NFC already. It needs none of Unicode's tables.
pub fn evened(composed: &str) -> String {
    composed.chars().filter(|&c| !is_zero_width(c)).map(|c| fold_space(fold_width(c))).collect()
}

pub fn lower_case(word: &str) -> Cow<'_, str> {
    // Three-byte characters from U+3000 to U+9FFF and Hangul syllables have no case.
    let may_be_upper = |byte: u8| matches!(byte, b'A'..=b'Z' | 0xc3..=0xe2 | 0xef..);
    if word.bytes().any(may_be_upper) { word.to_lowercase().into() } else { word.into() }
}

/// The next character that normalising might change. Most text is passed over a block at a time.
fn next_unusual(text: &str, mut position: usize) -> Option<usize> {
    const BLOCK: usize = 32;
    // Control characters, and the first bytes of all but ASCII and U+A000 to U+DFFF (Hangul).
    let starts_unusual = |byte: u8| {
        (byte < 0x20 && byte != b'\n') | (byte == 0x7f) | matches!(byte, 0xc2..=0xe9 | 0xee..)
    };
    let bytes = text.as_bytes();
    loop {
        while let Some(block) = bytes[position..].first_chunk::<BLOCK>()
            && !block.iter().fold(false, |any, &byte| any | starts_unusual(byte))
        {
            position += BLOCK;
        }
        position += bytes[position..].iter().position(|&byte| starts_unusual(byte))?;
        let c = text[position..].chars().next()?;
        if !matches!(c, '·' | '‐'..='‧' | 'ㄱ'..='ㅣ' | '一'..='\u{9fff}') {
            return Some(position);
        }
        position += c.len_utf8();
    }
}

/// The character at `found`, with those that it composes with, from no earlier than `floor`.
fn cluster_at(text: &str, floor: usize, found: usize) -> Range<usize> {
    let joined_after = |start: usize| {
        let run = text[start..].char_indices().take_while(|&(_, c)| is_zero_width(c) || joins(c));
        run.filter(|&(_, c)| joins(c)).last().map_or(start, |(at, c)| start + at + c.len_utf8())
    };
    let end = joined_after(found);
    if end > found {
        return text[floor..found].chars().next_back().map_or(found, |c| found - c.len_utf8())..end;
    }
    match text[found..].find(|c| !is_zero_width(c)) {
        Some(0) => found..joined_after(text.ceil_char_boundary(found + 1)),
        Some(invisible) => found..found + invisible,
        None => found..text.len(),
    }
}

/// Whether NFC may combine the character with the one before, or reorder the two.
fn joins(c: char) -> bool {
    canonical_combining_class(c) != 0 || is_nfc_quick(iter::once(c)) == IsNormalized::Maybe
}

fn is_zero_width(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
        || matches!(c, '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0000}'..='\u{e01ef}')
}

fn fold_width(c: char) -> char {
    match c {
        '！'..='～' => char::from((c as u32 - '！' as u32) as u8 + b'!'),
        _ => c,
    }
}

fn fold_space(c: char) -> char {
    const HANGUL_FILLER: char = '\u{3164}';
    match c {
        '\n' | '\u{2028}' | '\u{2029}' => '\n',
        _ if c.is_whitespace() || c.is_control() || c == HANGUL_FILLER => ' ',
        _ => c,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use unicode_normalization::UnicodeNormalization;

    use super::*;

    #[test]
    fn spellings_that_look_alike_become_one() {
        let decomposed: String = "서울".nfd().collect();
        for spelling in [&decomposed, "서\u{200b}울", "\u{feff}서울\u{200b}", "\u{a0}서울\u{3000}"]
        {
            assert_eq!(counted_form(spelling), "서울");
        }
        assert_eq!(counted_form("ＬＧ"), "lg");
        assert_eq!(counted_form("ㅋㅋ"), "ㅋㅋ");
        assert_eq!(Normalized::as_given("ＬＧ\u{200b}").as_str(), "ＬＧ");
    }

    #[test]
    fn offsets_leave_out_invisible_neighbours() {
        let original = "\u{200b}서\u{200b}울\u{200b}에";
        let normalized = Normalized::new(original);
        assert_eq!(&original[normalized.original(0..6)], "서\u{200b}울");
        assert_eq!(&original[normalized.original(6..9)], "에");
    }

    const AWKWARD: &str = "[ae가각 \n\t.·“Ｌé\u{301}\u{323}\u{1100}\u{1161}\u{11a8}\u{200b}\u{200d}\u{3000}\u{f9e1}😀]{0,80}";

    proptest! {
        #[test]
        fn equals_the_plain_definition(text in AWKWARD) {
            let visible = text.chars().filter(|&c| !is_zero_width(c));
            let expected: String = visible.map(|c| fold_space(fold_width(c))).nfc().collect();
            let normalized = Normalized::new(&text);
            prop_assert_eq!(normalized.as_str(), expected);
        }

        #[test]
        fn each_character_leads_back_to_its_source(text in AWKWARD) {
            let normalized = Normalized::new(&text);
            for (at, c) in normalized.as_str().char_indices() {
                let source = &text[normalized.original(at..at + c.len_utf8())];
                prop_assert!(Normalized::new(source).as_str().contains(c));
            }
        }
    }
}
