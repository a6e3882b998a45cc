//! Where each piece of a sample stands.

use alloc::{string::String, vec, vec::Vec};
use core::ops::Range;

use super::{Histogram, Item, Pieces, Sample, Scores, Sorted, cohesion};

#[derive(Clone, Copy, Debug, Default)]
struct Occurrence {
    /// In the stream.
    position: u32,
    /// The sorted index of the next piece, if only a space lies between.
    next: u32,
}

/// A sample indexed by the sorted order of its pieces, which every `index` here refers to.
#[derive(Debug)]
pub struct Occurrences {
    pub sorted: Sorted,
    pieces: Pieces,
    stream: Vec<Item>,
    list: Vec<Occurrence>,
}

impl Occurrences {
    pub fn new(Sample { pieces, stream }: Sample) -> Self {
        let sorted = Sorted::new(pieces.names().strings(), pieces.counts());
        // For each piece, its sorted index and the end of its free places.
        let mut places = vec![[0_u32; 2]; sorted.len()];
        for index in 0..sorted.len() {
            places[sorted.number(index) as usize] =
                [index as u32, sorted.count(0..index + 1) as u32];
        }
        let mut list = vec![Occurrence::default(); sorted.count(0..sorted.len()) as usize];
        let mut next = u32::MAX;
        for (position, item) in stream.iter().enumerate().rev() {
            next = item.piece().map_or(u32::MAX, |piece| {
                let [index, place] = &mut places[piece as usize];
                *place -= 1;
                list[*place as usize] = Occurrence { position: position as u32, next };
                *index
            });
        }
        Self { sorted, pieces, stream, list }
    }

    pub fn total(&self) -> u64 {
        self.list.len() as u64
    }

    fn of(&self, pieces: Range<usize>) -> &[Occurrence] {
        &self.list
            [self.sorted.count(0..pieces.start) as usize..self.sorted.count(0..pieces.end) as usize]
    }

    /// How often a string is a piece by itself.
    pub fn count_alone(&self, name: &str) -> u64 {
        self.pieces.names().id(name).map_or(0, |piece| self.pieces.counts()[piece as usize])
    }

    /// The scores of a string, from the pieces that it starts.
    pub fn scores(&self, word: &str, histogram: &mut Histogram) -> Scores {
        let starts = self.sorted.starting_with(word);
        let before = |at: &Occurrence| self.pieces.last_char(self.before(at.position as usize));
        self.of(starts.clone()).iter().filter_map(before).for_each(|c| histogram.add(c.into(), 1));
        let left = histogram.take();
        let alone =
            starts.start..starts.start + usize::from(self.sorted.is_whole(word.len(), &starts));
        let after = |at: &Occurrence| self.pieces.first_char(self.stream[at.position as usize + 1]);
        let outside = self.of(alone).iter().filter_map(after).map(|c| (c, 1));
        for (c, count) in outside.chain(self.sorted.continuations(word.len(), starts.clone())) {
            histogram.add(c.into(), count);
        }
        let count = self.sorted.count(starts);
        let first = self.sorted.count_starting(&word[..word.ceil_char_boundary(1)]);
        Scores {
            count,
            left,
            right: histogram.take(),
            cohesion: cohesion(count, first, word.chars().count()),
        }
    }

    /// How often a string is written with spaces in it.
    pub fn count_spaced(&self, word: &str) -> u64 {
        /// Bounds the work on a very frequent first part, of which this many are looked at.
        const MOST: usize = 1 << 15;
        let spaced_at = |cut: usize| {
            let (first, rest) = word.split_at(cut);
            let starts = self.sorted.starting_with(first);
            if !self.sorted.is_whole(cut, &starts) {
                return 0;
            }
            let near = self.sorted.starting_with(&rest[..rest.ceil_char_boundary(1)]);
            let all = self.of(starts.start..starts.start + 1);
            let seen = &all[..all.len().min(MOST)];
            let found = seen.iter().filter(|at| {
                (at.next as usize).wrapping_sub(near.start) < near.len()
                    && self.spells(at.position as usize + 1, rest)
            });
            found.count() as u64 * all.len() as u64 / seen.len() as u64
        };
        word.char_indices().skip(1).map(|(cut, _)| spaced_at(cut)).sum()
    }

    /// Whether the pieces from `position` on, run together, start with `text`.
    fn spells(&self, position: usize, text: &str) -> bool {
        self.stream[position].piece().is_some_and(|piece| {
            let name = &self.pieces.names()[piece];
            name.starts_with(text)
                || text.strip_prefix(name).is_some_and(|rest| self.spells(position + 1, rest))
        })
    }

    fn before(&self, position: usize) -> Item {
        position.checked_sub(1).map_or(Item::SENTENCE_END, |previous| self.stream[previous])
    }

    /// Writes a piece's `nth` occurrence between its neighbours, and returns where it starts.
    pub fn quote(&self, index: usize, nth: usize, text: &mut String) -> usize {
        let position = self.of(index..index + 1)[nth].position as usize;
        let (before, after) = (self.before(position), self.stream[position + 1]);
        let space = |neighbour: Item| neighbour.piece().map(|_| ' ');
        text.clear();
        text.extend([self.pieces.last_char(before), space(before)].into_iter().flatten());
        let start = text.len();
        text.push_str(self.sorted.name(index));
        text.extend([space(after), self.pieces.first_char(after)].into_iter().flatten());
        start
    }
}
