//! The stretches of text that no piece crosses.
//!
//! A segment is written with a space before it if it starts a word, which it does after a mark too,
//! so that 서울 is one piece in `‘서울’` and in `오늘 서울`. A mark shows its spacing on both sides.

use alloc::string::String;
use core::ops::{ControlFlow, Range};

use super::super::Pieces;
use crate::text::{Normalized, eojeols};

/// A longer run of letters is cut, which bounds the work on each.
const LONGEST: usize = 24;
const PREFIX: usize = 3;
/// No text spends more on a token, even in decomposed Hangul.
const MOST_BYTES_FOR_A_TOKEN: usize = 96;

/// The end of a line, which tells a subtitle from a sentence.
pub const LINE_BREAK: &str = " \n ";

/// As much of a text as can hold so many tokens.
pub fn opening(text: &str, tokens: usize) -> Normalized<'_> {
    let text = text.trim_end();
    let blank = text.len() - text.trim_start().len();
    Normalized::new(&text[..text.floor_char_boundary(blank + tokens * MOST_BYTES_FOR_A_TOKEN)])
}

/// Visits each segment of normalised text with its bytes there, spaces aside.
pub fn visit(
    text: &str,
    pieces: Pieces,
    mut visitor: impl FnMut(&str, Range<usize>) -> ControlFlow<()>,
) {
    let (mut segment, mut last_end) = (String::new(), None);
    let _ = eojeols(text).try_for_each(|span| {
        let eojeol = &text[span.clone()];
        if pieces == Pieces::Prefixes {
            let letters = eojeol.chars().filter(|c| c.is_alphabetic() && !c.is_ascii());
            segment.clear();
            segment.extend([' '].into_iter().chain(letters.take(PREFIX)));
            return if segment == " " {
                ControlFlow::Continue(())
            } else {
                visitor(&segment, span)
            };
        }
        if let Some(end) = last_end.replace(span.end)
            && text[end..span.start].contains('\n')
        {
            visitor(LINE_BREAK, end..end)?;
        }
        visit_eojeol(eojeol, &mut segment, |segment, within| {
            visitor(segment, span.start + within.start..span.start + within.end)
        })
    });
}

fn visit_eojeol(
    eojeol: &str,
    segment: &mut String,
    mut visitor: impl FnMut(&str, Range<usize>) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let (mut start, mut follows_letter) = (0, false);
    while let Some(first) = eojeol[start..].chars().next() {
        let is_mark = is_mark(first);
        let is_alike =
            |c: &char| !self::is_mark(*c) && c.is_ascii_digit() == first.is_ascii_digit();
        let run = eojeol[start..].chars().take(LONGEST).take_while(is_alike);
        let end = start + if is_mark { first.len_utf8() } else { run.map(char::len_utf8).sum() };
        segment.clear();
        segment.extend((start == 0 || !(is_mark || follows_letter)).then_some(' '));
        segment.push_str(&eojeol[start..end]);
        segment.extend((is_mark && end == eojeol.len()).then_some(' '));
        visitor(segment, start..end)?;
        (start, follows_letter) = (end, !is_mark);
    }
    ControlFlow::Continue(())
}

pub fn is_mark(c: char) -> bool {
    !(crate::text::hangul::is_syllable(c) || c.is_alphanumeric())
}

/// A segment's characters, each with the space that belongs to it.
pub fn symbols(segment: &str) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    let letters = segment.char_indices().filter(|&(_, c)| c != ' ');
    letters.map(move |(at, c)| {
        let end = at + c.len_utf8();
        let end = if &segment[end..] == " " { segment.len() } else { end };
        core::mem::replace(&mut start, end)..end
    })
}
