//! Bags on the CPU. A bag's mean is taken into a spare row, which the kernel moves like any input,
//! and its change then goes to the members. So a bag costs the same however many examples use it.

use fearless_simd::prelude::*;

use super::example::Examples;
use crate::compute::cpu::{Row, RowsView, SharedRows};

/// How many members ahead their rows are fetched from memory.
const MEMBER_LEAD: usize = 12;

/// One thread's rows for the latest bags: each as it is now, and then each as it began.
pub struct SpareRows(SharedRows);

impl SpareRows {
    /// `None` if the memory can't be had.
    pub fn new(bag_life: usize, dim: usize) -> Option<Self> {
        SharedRows::new(2 * bag_life.next_power_of_two(), dim, |_, _| ()).map(Self)
    }
}

pub struct Pool<'a, S: Simd> {
    simd: S,
    table: RowsView<'a, S>,
    spare: RowsView<'a, S>,
    examples: &'a Examples,
    /// Members before this row stay as they are.
    first_moving: u32,
    slots: u32,
    opened: u32,
}

impl<'a, S: Simd> Pool<'a, S> {
    #[inline(always)]
    pub fn new(
        simd: S,
        table: RowsView<'a, S>,
        spare: &'a SpareRows,
        examples: &'a Examples,
        first_moving: u32,
    ) -> Self {
        let spare = spare.0.view(simd);
        assert_eq!(spare.vectors(), table.vectors());
        Self { simd, table, spare, examples, first_moving, slots: spare.rows() / 2, opened: 0 }
    }

    /// Where examples' inputs are, and the mask that makes an input its row there.
    #[inline(always)]
    pub fn inputs(&self) -> (RowsView<'a, S>, u32) {
        if self.examples.has_bags() { (self.spare, self.slots - 1) } else { (self.table, u32::MAX) }
    }

    /// Opens the bags up to this input's, each in the place of the oldest.
    #[inline(always)]
    pub fn reach(&mut self, input: u32) {
        while self.examples.has_bags() && self.opened <= input {
            if let Some(oldest) = self.opened.checked_sub(self.slots) {
                self.close(oldest);
            }
            self.open(self.opened);
            self.opened += 1;
        }
    }

    #[inline(always)]
    pub fn finish(self) {
        for bag in self.opened.saturating_sub(self.slots)..self.opened {
            self.close(bag);
        }
    }

    #[inline(always)]
    fn rows(&self, bag: u32) -> [Row<'a, S>; 2] {
        let slot = bag & (self.slots - 1);
        [self.spare.row(slot), self.spare.row(self.slots + slot)]
    }

    #[inline(always)]
    fn open(&self, bag: u32) {
        let ([now, began], members) = (self.rows(bag), &self.examples.members);
        for vector in 0..self.table.vectors() {
            began.store(vector, S::f32s::splat(self.simd, 0.0));
        }
        for index in self.examples.bag(bag) {
            let coming = self.table.row(members[(index + MEMBER_LEAD).min(members.len() - 1)].row);
            let (row, share) = (self.table.row(members[index].row), members[index].share);
            for vector in 0..self.table.vectors() {
                coming.prefetch(vector);
                began.store(vector, row.load(vector).mul_add(share, began.load(vector)));
            }
        }
        for vector in 0..self.table.vectors() {
            now.store(vector, began.load(vector));
        }
    }

    #[inline(always)]
    fn close(&self, bag: u32) {
        let [change, began] = self.rows(bag);
        for vector in 0..self.table.vectors() {
            change.store(vector, change.load(vector) - began.load(vector));
        }
        for member in &self.examples.members[self.examples.bag(bag)] {
            if member.row >= self.first_moving {
                let row = self.table.row(member.row);
                for vector in 0..self.table.vectors() {
                    row.store(vector, row.load(vector) + change.load(vector));
                }
            }
        }
    }
}
