//! Text as the model sees it: syllables, runs of other scripts, and what each may be labelled.

use alloc::vec::Vec;
use core::ops::Range;

use crate::{
    text::{Script, hangul},
    tokenize::{Tag, pieces},
};

/// How far features look to either side, in codes.
pub const REACH: usize = 4;
const SPACE: u16 = b' ' as u16;
const OUTSIDE: u16 = 0;
/// A longer text is read in pieces, so that memory stays small. A piece ends at a space if it can.
const PIECE: Range<usize> = 2048..4096;

/// The labels that a unit may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Any,
    Beginning,
    Foreign,
    /// The first and the later syllables of a word that is kept whole.
    Noun,
    InNoun,
    /// The same where the word holds more than syllables.
    Name,
    InName,
}

/// A Hangul syllable, or a run of another script.
#[derive(Clone, Copy, Debug)]
pub struct Unit {
    pub start: usize,
    pub end: usize,
    /// Its index in [`Units::codes`].
    pub place: usize,
    pub choice: Choice,
    /// What its script makes it, if it is foreign.
    pub tag: Tag,
    pub starts_eojeol: bool,
}

#[derive(Debug, Default)]
pub struct Units {
    pub list: Vec<Unit>,
    /// A code for each unit and each space, with [`REACH`] more at both ends.
    pub codes: Vec<u16>,
    /// The places of the spaces. There is one before the first eojeol and one after the last.
    pub spaces: Vec<usize>,
}

impl Units {
    /// Reads a piece of the text from `start`, takes the ranges in it off `whole`, and returns
    /// where it ends.
    pub fn read(&mut self, text: &str, start: usize, whole: &mut &[Range<usize>]) -> usize {
        self.list.clear();
        self.codes.clear();
        self.spaces.clear();
        self.codes.extend([OUTSIDE; REACH - 1]);
        self.push_space();
        let mut position = start;
        while position < text.len() && !self.is_full() {
            if let Some((word, later)) = whole.split_first()
                && word.start <= position
            {
                *whole = later;
                self.push_whole(&text[..word.end], position);
                position = word.end.max(position);
            } else {
                let free = &text[..whole.first().map_or(text.len(), |word| word.start)];
                position = self.push_free(free, position);
            }
        }
        self.push_space();
        self.codes.extend([OUTSIDE; REACH - 1]);
        position
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        let length = self.list.len();
        length >= PIECE.start && (length >= PIECE.end || self.is_after_space())
    }

    #[inline(always)]
    fn is_after_space(&self) -> bool {
        self.codes.last() == Some(&SPACE)
    }

    fn push_free(&mut self, text: &str, mut position: usize) -> usize {
        let mut choice = Choice::Beginning;
        while position < text.len() && !self.is_full() {
            if let Some(code) = syllable_at(text.as_bytes(), position) {
                self.push(position..position + 3, code, choice, Tag::Nng);
                (position, choice) = (position + 3, Choice::Any);
            } else if text.as_bytes()[position] <= b' ' {
                self.push_space();
                (position, choice) = (position + 1, Choice::Beginning);
            } else {
                position = self.push_run(text, position, Choice::Foreign);
                choice = Choice::Beginning;
            }
        }
        position
    }

    fn push_whole(&mut self, text: &str, mut position: usize) {
        let is_plain =
            text.get(position..).is_some_and(|word| word.chars().all(hangul::is_syllable));
        let (mut choice, inner) =
            if is_plain { (Choice::Noun, Choice::InNoun) } else { (Choice::Name, Choice::InName) };
        while position < text.len() {
            if text.as_bytes()[position] <= b' ' {
                position += 1;
            } else {
                position = self.push_run(text, position, choice);
                choice = inner;
            }
        }
    }

    fn push_run(&mut self, text: &str, start: usize, choice: Choice) -> usize {
        let (length, code, tag) = run(&text[start..]);
        self.push(start..start + length, code, choice, tag);
        start + length
    }

    #[inline(always)]
    fn push(&mut self, Range { start, end }: Range<usize>, code: u16, choice: Choice, tag: Tag) {
        let (place, starts_eojeol) = (self.codes.len(), self.is_after_space());
        self.list.push(Unit { start, end, place, choice, tag, starts_eojeol });
        self.codes.push(code);
    }

    #[inline(always)]
    fn push_space(&mut self) {
        if !self.is_after_space() {
            self.spaces.push(self.codes.len());
            self.codes.push(SPACE);
        }
    }
}

#[inline(always)]
fn syllable_at(bytes: &[u8], position: usize) -> Option<u16> {
    let &[first, second, third] = bytes[position..].first_chunk()?;
    let code = u16::from(first) << 12 | u16::from(second & 0x3f) << 6 | u16::from(third & 0x3f);
    (first >> 4 == 0xe && ('가' as u16..='힣' as u16).contains(&code)).then_some(code)
}

/// The length, code and tag of the unit that `text` starts with. Runs of one kind share a code.
fn run(text: &str) -> (usize, u16, Tag) {
    let first = text.chars().next().unwrap_or(' ');
    let run_of = |belongs: fn(Script) -> bool| pieces::run(text, |c| belongs(Script::of(c)));
    let is_han_or_kana =
        |script| matches!(script, Script::Han | Script::Hiragana | Script::Katakana);
    let (length, tag) = match Script::of(first) {
        Script::Hangul => (first.len_utf8(), Tag::Nng),
        Script::Letter | Script::Digit => pieces::alphabetic_word(text),
        Script::Jamo => (run_of(|script| script == Script::Jamo), Tag::Sw),
        Script::Han | Script::Hiragana | Script::Katakana => (run_of(is_han_or_kana), Tag::Sh),
        Script::Space | Script::Symbol => pieces::symbols(text),
    };
    (length, stand_in(first, tag) as u16, tag)
}

/// The character that stands in features for a unit with this start and tag.
fn stand_in(first: char, tag: Tag) -> char {
    match (tag, first) {
        (Tag::Nng, _) | (_, '?' | '!' | ':' | '/' | '(' | ')' | '%') => first,
        (Tag::Sn, _) => '0',
        (Tag::Sl, _) => 'A',
        (Tag::Sh, _) => '漢',
        (Tag::Sf | Tag::Se, _) => '.',
        (Tag::Sp, ',' | '、' | ';') => ',',
        (Tag::Sp, _) | (_, '‧' | '∙' | '․') => '·',
        (_, '"' | '“' | '”') => '"',
        (_, '\'' | '‘' | '’' | '`') => '\'',
        (_, '[' | '{' | '<' | '〈' | '《' | '「' | '『' | '【' | '〔' | '｢') => '[',
        (Tag::Ss, _) | (_, '〕' | '｣') => ']',
        (_, '~' | '∼' | '〜') => '~',
        (Tag::So, _) => '-',
        (_, 'ㄱ'..='ㅣ') => 'ㅋ',
        _ => '*',
    }
}
