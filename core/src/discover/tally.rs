//! Counting the pieces of a corpus and the characters beside them, in bounded memory.

use alloc::vec::Vec;

use super::{Item, Pieces, Statistics};
use crate::{import::Documents, job::parallel};

/// How often a character stands beside a piece. Packed, since sorting these is most of the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Contact(u64);

impl Contact {
    const COUNT_BITS: u32 = 15;
    const CHAR_BITS: u32 = 21;
    const MOST: u64 = (1 << Self::COUNT_BITS) - 1;

    fn new(piece: u32, neighbour: u32, count: u32) -> Self {
        let pair = u64::from(piece) << Self::CHAR_BITS | u64::from(neighbour);
        Self(pair << Self::COUNT_BITS | u64::from(count))
    }

    pub fn piece(self) -> usize {
        (self.0 >> (Self::CHAR_BITS + Self::COUNT_BITS)) as usize
    }

    pub fn neighbour(self) -> u32 {
        (self.0 >> Self::COUNT_BITS) as u32 & ((1 << Self::CHAR_BITS) - 1)
    }

    pub fn count(self) -> u32 {
        (self.0 & Self::MOST) as u32
    }

    /// Takes in the other's count if it is of the same pair and there is room.
    fn absorb(&mut self, other: Self) -> bool {
        let fits = (self.0 ^ other.0) <= Self::MOST
            && u64::from(self.count() + other.count()) <= Self::MOST;
        self.0 += if fits { other.0 & Self::MOST } else { 0 };
        fits
    }
}

/// Some of the contacts on one side: few enough to sort within the processor's cache.
#[derive(Debug, Default)]
pub(super) struct Shard {
    pub contacts: Vec<Contact>,
    /// How many were left when they were last merged.
    merged: usize,
}

impl Shard {
    fn is_due(&self) -> bool {
        self.contacts.len() >= 2 * self.merged + (1 << 14)
    }

    fn merge(&mut self) {
        self.contacts[self.merged..].sort_unstable();
        // The stable sort finds the two sorted runs and only merges them.
        self.contacts.sort();
        self.contacts.dedup_by(|next, kept| kept.absorb(*next));
        self.contacts.shrink_to_fit();
        self.merged = self.contacts.len();
    }
}

const SHARDS: usize = 32;
/// The memory of a merged contact, with the unmerged ones and the table that will be made from it.
const CONTACT_WEIGHT: usize = 24;

/// Word statistics in the making. What is pruned depends on the batches alone, never on threads.
#[derive(Debug)]
pub(super) struct Tally {
    pieces: Pieces,
    /// To the left of pieces, and to their right.
    sides: [[Shard; SHARDS]; 2],
    budget: usize,
    is_pruned: bool,
}

impl Tally {
    pub fn new(pieces: Pieces) -> Self {
        // Pruning holds old and new tables at once, which brings the peak to 1.6 times this.
        Self::within(pieces, 280 << 20)
    }

    pub(super) fn within(pieces: Pieces, budget: usize) -> Self {
        Self { pieces, sides: Default::default(), budget, is_pruned: false }
    }

    pub fn add(&mut self, batch: &Documents) {
        let mut stream = Vec::new();
        self.pieces.read(batch, &mut stream);
        let (pieces, [left, right]) = (&self.pieces, &mut self.sides);
        let pairs = || stream.iter().zip(stream.iter().skip(1));
        parallel::join(
            || record(left, pairs().map(|(&before, &item)| (item, pieces.last_char(before)))),
            || record(right, pairs().map(|(&item, &after)| (item, pieces.first_char(after)))),
        );
        parallel::map(self.shards().filter(|shard| shard.is_due()), Shard::merge);
        let contacts: usize = self.shards().map(|shard| shard.merged).sum();
        if self.pieces.total_weight() + contacts * CONTACT_WEIGHT > self.budget {
            self.prune();
        }
    }

    pub fn finish(mut self) -> Statistics {
        parallel::map(self.shards(), Shard::merge);
        let [left, right] = self.sides.map(Vec::from);
        Statistics::new(self.pieces, left, right, self.is_pruned)
    }

    fn shards(&mut self) -> impl Iterator<Item = &mut Shard> {
        self.sides.iter_mut().flatten()
    }

    /// Keeps the most frequent pieces that fit in two thirds of the budget.
    fn prune(&mut self) {
        parallel::map(self.shards(), Shard::merge);
        let mut weights: Vec<_> =
            self.pieces.names().strings().iter().map(Pieces::weight).collect();
        for contact in self.shards().flat_map(|shard| &shard.contacts) {
            weights[contact.piece()] += CONTACT_WEIGHT;
        }
        let counts = self.pieces.counts();
        let mut by_count: Vec<_> = (0..counts.len() as u32).collect();
        by_count.sort_by_key(|&piece| counts[piece as usize]);
        let mut kept = alloc::vec![false; counts.len()];
        let mut total = 0;
        for piece in by_count.into_iter().rev().map(|piece| piece as usize) {
            total += weights[piece];
            kept[piece] = total <= self.budget / 3 * 2;
        }
        drop(weights);
        let numbers = self.pieces.retain(|piece| kept[piece]);
        for side in &mut self.sides {
            for old in core::mem::take(side).into_iter().flat_map(|shard| shard.contacts) {
                if let Some(piece) = numbers[old.piece()] {
                    push(side, Contact::new(piece, old.neighbour(), old.count()));
                }
            }
        }
        parallel::map(self.shards(), Shard::merge);
        self.is_pruned = true;
    }
}

fn record(side: &mut [Shard; SHARDS], contacts: impl Iterator<Item = (Item, Option<char>)>) {
    for (item, neighbour) in contacts {
        if let (Some(piece), Some(neighbour)) = (item.piece(), neighbour) {
            push(side, Contact::new(piece, neighbour.into(), 1));
        }
    }
}

#[inline]
fn push(side: &mut [Shard; SHARDS], contact: Contact) {
    side[contact.piece() % SHARDS].contacts.push(contact);
}
