//! Text as a stream of numbered pieces and the marks between them.

use alloc::{string::String, vec::Vec};

use crate::{
    import::Documents,
    job::parallel,
    text::{Interner, Normalized, Script, Strings, eojeols, lower_case, sentences},
};

/// A piece or a mark. Two pieces in a row had a space between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Item(u32);

impl Item {
    const MARK: u32 = 1 << 31;
    /// A piece that has no number yet.
    const NEW: Self = Self(Self::MARK - 1);
    pub const SENTENCE_END: Self = Self::of_mark('\n');

    const fn of_mark(mark: char) -> Self {
        Self(Self::MARK | mark as u32)
    }

    #[inline]
    pub fn piece(self) -> Option<u32> {
        (self.0 < Self::MARK).then_some(self.0)
    }

    #[inline]
    pub fn mark(self) -> Option<char> {
        char::from_u32(self.0 ^ Self::MARK).filter(|_| self != Self::SENTENCE_END)
    }
}

/// The distinct pieces of a corpus, numbered as they first come, and how often each does.
#[derive(Debug, Default)]
pub struct Pieces {
    names: Interner,
    counts: Vec<u64>,
    /// The first and last character of each.
    ends: Vec<[char; 2]>,
    /// Symbols that are read as letters.
    letters: String,
}

/// Some documents, read without changing the pieces, so that threads can do it side by side.
#[derive(Default)]
struct Draft {
    items: Vec<Item>,
    new: Strings,
}

impl Pieces {
    /// Reads the symbols in `word` as letters, so that C++ can be a piece.
    pub fn spelling(word: &str) -> Self {
        let letters = word.chars().filter(|&c| Script::of(c) == Script::Symbol).collect();
        Self { letters, ..Self::default() }
    }

    /// Counts the pieces of a batch and adds its items to `stream`.
    pub fn read(&mut self, batch: &Documents, stream: &mut Vec<Item>) {
        let share = batch.len().div_ceil(4 * parallel::threads()).max(1);
        let drafts = parallel::map((0..batch.len()).step_by(share), |first| {
            let mut draft = Draft::default();
            for document in (first..batch.len().min(first + share)).map(|index| batch.get(index)) {
                self.draft(document.title, &mut draft);
                self.draft(document.body, &mut draft);
            }
            draft
        });
        for Draft { mut items, new } in drafts {
            for (item, name) in items.iter_mut().filter(|item| **item == Item::NEW).zip(new.iter())
            {
                *item = Item(self.number(name));
            }
            for piece in items.iter().filter_map(|item| item.piece()) {
                self.counts[piece as usize] += 1;
            }
            stream.append(&mut items);
        }
    }

    fn draft(&self, text: &str, draft: &mut Draft) {
        let normalized = Normalized::new(text);
        for sentence in sentences(normalized.as_str()).map(|range| &normalized.as_str()[range]) {
            for eojeol in eojeols(sentence).map(|range| &sentence[range]) {
                // Most eojeols are a known piece as they stand, and need no closer look.
                match self.names.id(eojeol) {
                    Some(piece) => draft.items.push(Item(piece)),
                    None => self.part(eojeol, draft),
                }
            }
            draft.items.push(Item::SENTENCE_END);
        }
    }

    fn part(&self, eojeol: &str, draft: &mut Draft) {
        let mut start = 0;
        for (at, c) in eojeol.char_indices() {
            if Script::of(c) == Script::Symbol && !self.letters.contains(c) {
                self.push(&eojeol[start..at], draft);
                draft.items.push(Item::of_mark(c));
                start = at + c.len_utf8();
            }
        }
        self.push(&eojeol[start..], draft);
    }

    #[inline]
    fn push(&self, piece: &str, draft: &mut Draft) {
        if piece.is_empty() {
            return;
        }
        let name = lower_case(piece);
        let known = self.names.id(&name);
        if known.is_none() {
            draft.new.push(&name);
        }
        draft.items.push(known.map_or(Item::NEW, Item));
    }

    fn number(&mut self, name: &str) -> u32 {
        let piece = self.names.intern(name);
        if piece as usize == self.counts.len() {
            self.counts.push(0);
            self.ends.push(
                [name.chars().next(), name.chars().next_back()].map(Option::unwrap_or_default),
            );
        }
        piece
    }

    pub fn names(&self) -> &Interner {
        &self.names
    }

    pub fn counts(&self) -> &[u64] {
        &self.counts
    }

    /// The character that an item shows to the one before it.
    #[inline]
    pub fn first_char(&self, item: Item) -> Option<char> {
        item.piece().map_or_else(|| item.mark(), |piece| Some(self.ends[piece as usize][0]))
    }

    /// The character that an item shows to the one after it.
    #[inline]
    pub fn last_char(&self, item: Item) -> Option<char> {
        item.piece().map_or_else(|| item.mark(), |piece| Some(self.ends[piece as usize][1]))
    }

    /// The memory that a piece takes here and in the sorted tables made from it, with room to grow.
    pub fn weight(name: &str) -> usize {
        96 + 2 * name.len()
    }

    pub fn total_weight(&self) -> usize {
        self.names.len() * Self::weight("") + 2 * self.names.strings().bytes()
    }

    /// Forgets the other pieces, and returns the new number of each old one.
    pub fn retain(&mut self, keep: impl Fn(usize) -> bool) -> Vec<Option<u32>> {
        let fresh = Self { letters: self.letters.clone(), ..Self::default() };
        let Self { names, counts, .. } = core::mem::replace(self, fresh);
        let names = names.into_strings();
        let mut renumber = |old: usize| {
            let piece = self.number(&names[old]);
            self.counts[piece as usize] = counts[old];
            piece
        };
        (0..names.len()).map(|old| keep(old).then(|| renumber(old))).collect()
    }

    pub fn into_parts(self) -> (Strings, Vec<u64>) {
        (self.names.into_strings(), self.counts)
    }
}
