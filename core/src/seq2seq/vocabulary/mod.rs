//! The pieces that a model reads and writes.

mod learn;
mod segments;

use alloc::{borrow::Cow, string::String, vec::Vec};
use core::ops::{ControlFlow, Range};

pub use learn::Census;
use segments::{LINE_BREAK, is_mark, opening, symbols, visit};

use super::Pieces;
use crate::{
    compute::dense::Loss,
    text::{Interner, Strings},
};

/// Stands for copying a token of the input.
pub const COPY: u32 = Loss::COPY;
/// Ends a text, and stands before its first token and in padding.
pub const END: u32 = 1;
pub const UNKNOWN: u32 = 2;
const SPECIALS: [&str; 3] = ["<copy>", "<end>", "<unknown>"];
/// From here on, an id is a character outside the vocabulary with its spacing. It is read as
/// [`UNKNOWN`], but can be copied.
const SPELT: u32 = 1 << 24;

#[derive(Clone, Debug)]
pub struct Vocabulary {
    /// After the specials, by falling use in the outputs.
    pieces: Interner,
    kind: Pieces,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    pub id: u32,
    /// Its bytes in the text as given.
    pub span: Range<usize>,
}

/// A text in the making.
#[derive(Clone, Debug, Default)]
pub struct Spelling {
    pub text: String,
    takes_space: bool,
}

impl Vocabulary {
    /// `None` unless the strings are the specials and then distinct pieces.
    pub fn new(strings: &Strings, kind: Pieces) -> Option<Self> {
        let pieces = Interner::from_iter(strings.iter());
        let is_sound = pieces.len() == strings.len() && strings.iter().take(3).eq(SPECIALS);
        is_sound.then_some(Self { pieces, kind })
    }

    pub fn strings(&self) -> &Strings {
        self.pieces.strings()
    }

    pub fn size(&self) -> usize {
        self.pieces.len()
    }

    /// The first tokens of an input.
    pub fn read(&self, text: &str, most: usize) -> Vec<Token> {
        let (text, mut tokens) = (opening(text, most), Vec::new());
        self.cut(text.as_str(), |id, span| {
            tokens.push(Token { id, span: text.original(span) });
            tokens.len() < most
        });
        tokens
    }

    pub fn input(&self, text: &str, most: usize) -> Vec<u32> {
        self.ids(text, most, |_| true)
    }

    /// One line, and then [`END`] if there is room. Empty if the text has no token.
    pub fn output(&self, text: &str, most: usize) -> Vec<u32> {
        let mut ids = self.ids(text, most, |id| self.can_write(id) || id == UNKNOWN);
        ids.extend((1..most).contains(&ids.len()).then_some(END));
        ids
    }

    fn ids(&self, text: &str, most: usize, is_wanted: impl Fn(u32) -> bool) -> Vec<u32> {
        let mut ids = Vec::new();
        self.cut(opening(text, most).as_str(), |id, _| {
            ids.extend(is_wanted(id).then_some(id));
            ids.len() < most
        });
        ids
    }

    /// Takes the longest piece that fits, again and again, while `take` wants more.
    fn cut(&self, text: &str, mut take: impl FnMut(u32, Range<usize>) -> bool) {
        let mut take = |id, span| match take(id, span) {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        };
        let mut ends = Vec::new();
        visit(text, self.kind, |segment, span| {
            match self.pieces.id(segment) {
                Some(id) => return take(id, span),
                None if self.kind == Pieces::Prefixes => return take(UNKNOWN, span),
                None => (),
            }
            ends.clear();
            ends.extend(symbols(segment).map(|symbol| symbol.end));
            let space = usize::from(segment.starts_with(' '));
            let in_text = |at: usize| span.end.min(span.start + at.saturating_sub(space));
            let (mut start, mut ends) = (0, &ends[..]);
            while let Some(&nearest) = ends.first() {
                let known = |(last, &end)| Some((last, self.pieces.id(&segment[start..end])?));
                let longest = ends.iter().enumerate().rev().find_map(known);
                let (last, id) = longest.unwrap_or_else(|| (0, spelt(&segment[start..nearest])));
                take(id, in_text(start)..in_text(ends[last]))?;
                (start, ends) = (ends[last], &ends[last + 1..]);
            }
            ControlFlow::Continue(())
        });
    }

    /// The row of the embeddings for an id.
    pub fn row(id: u32) -> u32 {
        if id < SPELT { id } else { UNKNOWN }
    }

    pub(super) fn can_write(&self, id: u32) -> bool {
        id > UNKNOWN && self.piece(id) != LINE_BREAK
    }

    fn piece(&self, id: u32) -> Cow<'_, str> {
        let Some(code) = id.checked_sub(SPELT) else { return self.pieces[id].into() };
        let space = |bit: u32| (code & bit != 0).then_some(' ');
        [space(2), char::from_u32(code >> 2), space(1)].into_iter().flatten().collect()
    }

    pub(super) fn append(&self, spelling: &mut Spelling, id: u32) {
        let piece = self.piece(id);
        spelling.text.extend((spelling.takes_space && piece.starts_with(' ')).then_some(' '));
        spelling.text.push_str(piece.trim_matches(' '));
        spelling.takes_space = piece.ends_with(|c| c == ' ' || !is_mark(c));
    }

    pub fn spell(&self, ids: &[u32]) -> String {
        let mut spelling = Spelling::default();
        ids.iter().filter(|&&id| self.can_write(id)).for_each(|&id| self.append(&mut spelling, id));
        spelling.text
    }
}

fn spelt(symbol: &str) -> u32 {
    let c = symbol.chars().find(|&c| c != ' ').map_or(0, u32::from);
    SPELT + (c << 2 | u32::from(symbol.starts_with(' ')) << 1 | u32::from(symbol.ends_with(' ')))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::{super::Settings, *};

    fn learnt(text: &str, pieces: Pieces, vocab: usize) -> Vocabulary {
        let mut census = Census::new(&Settings { pieces, vocab, ..Settings::default() });
        census.add(text, text);
        census.into_vocabulary()
    }

    fn pieces(vocabulary: &Vocabulary, text: &str) -> Vec<String> {
        vocabulary.input(text, 99).iter().map(|&id| vocabulary.piece(id).into()).collect()
    }

    #[test]
    fn a_word_is_one_piece_after_a_space_or_a_mark() {
        let vocabulary = learnt("서울 서울시 서울은 부산", Pieces::Subwords, 14);
        let found = pieces(&vocabulary, "‘서울’ 서울똠\n\n3곳");
        assert_eq!(found, [" ‘", " 서울", "’ ", " 서울", "똠", " \n ", " 3", "곳"]);
    }

    #[test]
    fn prefixes_keep_three_syllables() {
        let vocabulary = learnt("감정가격에 KTX 3호선, 개통", Pieces::Prefixes, 99);
        assert_eq!(
            pieces(&vocabulary, "감정가의 2019 2호선 새말"),
            [" 감정가", " 호선", "<unknown>"]
        );
    }

    #[test]
    fn tokens_lead_back_to_decomposed_text() {
        let text = " \u{1109}\u{1165}\u{110b}\u{116e}\u{11af}\u{200b} ＬＧ";
        let tokens = learnt("서울 서울 LG LG", Pieces::Subwords, 99).read(text, 9);
        let found = Vec::from_iter(tokens.into_iter().map(|token| &text[token.span]));
        assert_eq!(found, ["\u{1109}\u{1165}\u{110b}\u{116e}\u{11af}", "ＬＧ"]);
    }

    proptest! {
        #[test]
        fn any_line_is_spelt_as_it_was(text in "([가나다a-c0-2,‘’.😀-]{1,30} ){0,5}", vocab in 8_usize..60) {
            let vocabulary = learnt(&text[..text.floor_char_boundary(40)], Pieces::Subwords, vocab);
            prop_assert!(vocabulary.size() <= vocab);
            prop_assert_eq!(vocabulary.spell(&vocabulary.output(&text, 200)), text.trim());
        }
    }
}
