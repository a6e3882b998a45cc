//! The scores of any string that starts or ends a piece.

use alloc::{string::String, vec::Vec};
use core::ops::Range;

use super::{
    Branching, Histogram, Pieces, cohesion,
    edge::{Edge, reverse_into},
    tally::Shard,
};
use crate::{job::parallel, text::Strings};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Scores {
    /// Occurrences at the start or the end of a piece, or at both.
    pub count: u64,
    pub left: Branching,
    pub right: Branching,
    pub cohesion: f64,
}

#[derive(Debug)]
pub struct Statistics {
    /// By spelling, with the neighbours on the left.
    pub(super) forward: Edge,
    /// By reversed spelling, with the neighbours on the right.
    pub(super) backward: Edge,
    is_pruned: bool,
}

impl Statistics {
    pub(super) fn new(
        pieces: Pieces,
        left: Vec<Shard>,
        right: Vec<Shard>,
        is_pruned: bool,
    ) -> Self {
        let (names, counts) = pieces.into_parts();
        let backward = || {
            let (mut reversed, mut buffer) = (Strings::default(), String::new());
            names.iter().for_each(|name| reversed.push(reverse_into(name, &mut buffer)));
            Edge::new(&reversed, &counts, right)
        };
        let (forward, backward) = parallel::join(|| Edge::new(&names, &counts, left), backward);
        Self { forward, backward, is_pruned }
    }

    /// Whether rare pieces were forgotten to save memory, which makes counts too low.
    pub fn is_pruned(&self) -> bool {
        self.is_pruned
    }

    /// The occurrences of all pieces.
    pub fn total(&self) -> u64 {
        self.forward.sorted.count(0..self.forward.sorted.len())
    }

    /// A count that leaves out chance strings of a corpus, yet something of a short text.
    pub fn default_min_count(&self) -> u64 {
        match self.total() {
            ..50 => 1,
            50..20_000 => 2,
            _ => 5,
        }
    }

    pub fn scorer(&self) -> Scorer<'_> {
        Scorer { statistics: self, histogram: Histogram::default() }
    }
}

/// The pieces that a string starts, and those that it ends.
pub(super) struct Places {
    pub starts: Range<usize>,
    pub ends: Range<usize>,
}

/// Scores strings one after another, reusing its memory.
pub struct Scorer<'a> {
    statistics: &'a Statistics,
    histogram: Histogram,
}

impl Scorer<'_> {
    /// The scores of a string in its counted form. They are all 0 if it never occurs.
    pub fn scores(&mut self, word: &str) -> Scores {
        let Some(first) = word.chars().next() else { return Scores::default() };
        let Statistics { forward, backward, .. } = self.statistics;
        let places = Places {
            starts: forward.sorted.starting_with(word),
            ends: backward.sorted.starting_with(reverse_into(word, &mut String::new())),
        };
        let first = forward.sorted.count_starting(&word[..first.len_utf8()]);
        self.scores_at(word, &places, first)
    }

    /// `first` is how many pieces start with the word's first character.
    pub(super) fn scores_at(&mut self, word: &str, places: &Places, first: u64) -> Scores {
        let Statistics { forward, backward, .. } = self.statistics;
        let Places { starts, ends } = places;
        Scores {
            count: self.statistics.count(word.len(), places),
            left: self.branching(word.len(), (forward, starts), (backward, ends)),
            right: self.branching(word.len(), (backward, ends), (forward, starts)),
            cohesion: cohesion(forward.sorted.count(starts.clone()), first, word.chars().count()),
        }
    }

    /// On one side, a word meets what is outside the pieces whose edge it makes on that side, and
    /// what is inside the pieces whose other edge it makes.
    fn branching(
        &mut self,
        length: usize,
        (outer, at_edge): (&Edge, &Range<usize>),
        (inner, within): (&Edge, &Range<usize>),
    ) -> Branching {
        for &[neighbour, count] in outer.neighbours(at_edge.clone()) {
            self.histogram.add(neighbour, count.into());
        }
        for (neighbour, count) in inner.sorted.continuations(length, within.clone()) {
            self.histogram.add(neighbour.into(), count);
        }
        self.histogram.take()
    }
}

impl Statistics {
    /// The occurrences of a word of `length` bytes. As a whole piece it counts once.
    pub(super) fn count(&self, length: usize, Places { starts, ends }: &Places) -> u64 {
        let whole = usize::from(self.backward.sorted.is_whole(length, ends));
        self.forward.sorted.count(starts.clone())
            + self.backward.sorted.count(ends.start + whole..ends.end)
    }
}
