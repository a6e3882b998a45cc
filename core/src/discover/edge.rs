//! Pieces in order of spelling, where all that start alike stand together.

use alloc::{string::String, vec, vec::Vec};
use core::ops::Range;

use super::{LONGEST_WORD, tally::Shard};
use crate::text::Strings;

/// Pieces and their counts, sorted by spelling.
#[derive(Debug)]
pub struct Sorted {
    names: Strings,
    /// The first bytes of each name, which settle most steps of a search.
    keys: Vec<u64>,
    /// The sum of the counts before each piece, and then of all.
    before: Vec<u64>,
    /// The number that each piece had.
    numbers: Vec<u32>,
}

fn key(name: &str) -> u128 {
    let mut bytes = [0; 16];
    let length = name.len().min(bytes.len());
    bytes[..length].copy_from_slice(&name.as_bytes()[..length]);
    u128::from_be_bytes(bytes)
}

fn short_key(name: &str) -> u64 {
    (key(name) >> 64) as u64
}

impl Sorted {
    pub fn new(names: &Strings, counts: &[u64]) -> Self {
        // Twelve bytes of the name and its number sort as one integer; only longer names can tie.
        let mut order: Vec<u128> =
            names.iter().zip(0..).map(|(name, number)| key(name) >> 32 << 32 | number).collect();
        order.sort_unstable();
        for ties in order.chunk_by_mut(|a, b| a >> 32 == b >> 32) {
            ties.sort_unstable_by_key(|&entry| &names[entry as u32 as usize]);
        }
        let numbers: Vec<u32> = order.iter().map(|&entry| entry as u32).collect();
        let keys = order.into_iter().map(|entry| (entry >> 64) as u64).collect();
        let mut before = vec![0];
        before.extend(numbers.iter().scan(0, |total, &number| {
            *total += counts[number as usize];
            Some(*total)
        }));
        let names = numbers.iter().map(|&number| &names[number as usize]).collect();
        Self { names, keys, before, numbers }
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    #[inline]
    pub fn name(&self, index: usize) -> &str {
        &self.names[index]
    }

    /// The number that a piece had before sorting.
    pub fn number(&self, index: usize) -> u32 {
        self.numbers[index]
    }

    /// The occurrences of these pieces together.
    #[inline]
    pub fn count(&self, pieces: Range<usize>) -> u64 {
        self.before[pieces.end] - self.before[pieces.start]
    }

    /// The occurrences of the pieces that start with `prefix`.
    pub fn count_starting(&self, prefix: &str) -> u64 {
        self.count(self.starting_with(prefix))
    }

    /// The pieces that start with `prefix`. The prefix itself comes first, if it is one.
    pub fn starting_with(&self, prefix: &str) -> Range<usize> {
        let key = short_key(prefix);
        let near = self.keys.partition_point(|&other| other < key);
        let start = self.gallop(near, |index| self.name(index) < prefix);
        start..self.gallop(start, |index| self.name(index).starts_with(prefix))
    }

    /// The first index from `start` on for which `holds` no longer does; quick if that is near.
    #[inline]
    fn gallop(&self, start: usize, holds: impl Fn(usize) -> bool) -> usize {
        let holds = |index: usize| index < self.len() && holds(index);
        let (mut low, mut step) = (start, 1);
        while holds(low + step - 1) {
            (low, step) = (low + step, step * 2);
        }
        while step > 1 {
            step /= 2;
            low += if holds(low + step - 1) { step } else { 0 };
        }
        low
    }

    /// The prefixes that occur `min_count` times and that no piece before this one has, shortest
    /// first, each with the pieces that have it. Over all pieces, that is every prefix once.
    pub fn new_prefixes(
        &self,
        index: usize,
        min_count: u64,
    ) -> impl Iterator<Item = (&str, Range<usize>)> {
        let name = self.name(index);
        let previous = index.checked_sub(1).map_or("", |previous| self.name(previous));
        let shared = name.bytes().zip(previous.bytes()).take_while(|(a, b)| a == b).count();
        (shared + 1..=name.len().min(LONGEST_WORD))
            .filter_map(|end| name.get(..end))
            .map(move |prefix| {
                (prefix, index..self.gallop(index + 1, |next| self.name(next).starts_with(prefix)))
            })
            .take_while(move |(_, pieces)| self.count(pieces.clone()) >= min_count)
    }

    /// The characters that follow a prefix of `length` bytes within its pieces, with their counts.
    #[inline]
    pub fn continuations(
        &self,
        length: usize,
        pieces: Range<usize>,
    ) -> impl Iterator<Item = (char, u64)> {
        let mut start = pieces.start + usize::from(self.is_whole(length, &pieces));
        core::iter::from_fn(move || {
            let name = pieces.contains(&start).then(|| self.name(start))?;
            let next = name[length..].chars().next()?;
            let longer = &name[..length + next.len_utf8()];
            let end = self.gallop(start + 1, |index| self.name(index).starts_with(longer));
            Some((next, self.count(core::mem::replace(&mut start, end)..end)))
        })
    }

    /// Whether a prefix of `length` bytes is itself the first of its pieces.
    #[inline]
    pub fn is_whole(&self, length: usize, pieces: &Range<usize>) -> bool {
        !pieces.is_empty() && self.name(pieces.start).len() == length
    }
}

/// Pieces sorted from one of their ends, with the characters that stand outside that end.
#[derive(Debug)]
pub(super) struct Edge {
    pub sorted: Sorted,
    /// Code points and counts, piece after piece.
    neighbours: Vec<[u32; 2]>,
    starts: Vec<u32>,
}

impl Edge {
    pub fn new(names: &Strings, counts: &[u64], shards: Vec<Shard>) -> Self {
        let sorted = Sorted::new(names, counts);
        let mut places = vec![0_u32; sorted.len()];
        for contact in shards.iter().flat_map(|shard| &shard.contacts) {
            places[contact.piece()] += 1;
        }
        let (mut starts, mut total) = (vec![0], 0);
        for &number in &sorted.numbers {
            total += core::mem::replace(&mut places[number as usize], total);
            starts.push(total);
        }
        let mut neighbours = vec![[0; 2]; total as usize];
        for contact in shards.into_iter().flat_map(|shard| shard.contacts) {
            let place = &mut places[contact.piece()];
            neighbours[*place as usize] = [contact.neighbour(), contact.count()];
            *place += 1;
        }
        Self { sorted, neighbours, starts }
    }

    pub fn neighbours(&self, pieces: Range<usize>) -> &[[u32; 2]] {
        &self.neighbours[self.starts[pieces.start] as usize..self.starts[pieces.end] as usize]
    }
}

pub(super) fn reverse_into<'a>(string: &str, buffer: &'a mut String) -> &'a str {
    buffer.clear();
    buffer.extend(string.chars().rev());
    buffer
}
