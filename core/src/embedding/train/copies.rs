//! Each thread's own copy of the most frequent words' rows.
//!
//! Threads that write one row at once pass it to and fro between their caches, and for the few
//! words that are in every window this costs as much as all the arithmetic. So those rows are
//! trained apart and averaged after each slice.

use alloc::vec::Vec;

use crate::compute::cpu::SharedRows;

/// A mean moves at one thread's pace, which does for a word that each meets this often.
const FEWEST_MEETINGS: u64 = 10_000;
/// Rows in all, as one thread averages them while the others wait.
const MOST_ROWS: usize = 2_048;
/// Most words stay shared, and hold the copies to one another.
const WORDS_FOR_EACH_COPIED: usize = 16;

/// The first thread has the original rows. The others' copies follow the last of those.
#[derive(Clone, Copy)]
pub struct Copies {
    originals: usize,
    copied: usize,
    threads: usize,
}

impl Copies {
    /// `counts` are those of the first rows, from the highest down.
    pub fn new(counts: &[u64], originals: usize, epochs: u64, threads: usize) -> Self {
        let frequent =
            counts.partition_point(|count| count * epochs >= FEWEST_MEETINGS * threads as u64);
        let copied = frequent.min(MOST_ROWS / threads).min(counts.len() / WORDS_FOR_EACH_COPIED);
        Self { originals, copied: if threads > 1 { copied } else { 0 }, threads }
    }

    pub fn rows(self) -> usize {
        self.originals + (self.threads - 1) * self.copied
    }

    pub fn original(self, row: usize) -> usize {
        row.checked_sub(self.originals).map_or(row, |copy| copy % self.copied)
    }

    fn first_row(self, thread: usize) -> usize {
        thread.checked_sub(1).map_or(0, |others| self.originals + others * self.copied)
    }

    /// What turns a row into a thread's copy, if it has one.
    pub fn redirect(self, thread: usize) -> impl Fn(&mut u32) {
        let (copied, first) = (self.copied as u32, self.first_row(thread) as u32);
        move |row| *row += if *row < copied { first } else { 0 }
    }

    /// Sets every copy to the mean, in which each thread counts for the work that it did.
    pub fn average(self, table: &mut SharedRows, work: &[u32]) {
        let total = work.iter().sum::<u32>() as f32;
        let block = |(thread, &work)| (self.first_row(thread), work as f32 / total);
        table.blend(&Vec::from_iter(work.iter().enumerate().map(block)), self.copied);
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec;

    use super::*;

    #[test]
    fn only_frequent_words_are_copied_and_then_averaged_by_work() {
        let mut counts = vec![5; 100];
        counts[..2].fill(30_000);
        let copies = Copies::new(&counts, 100, 1, 3);
        assert_eq!([99, 100, 103].map(|row| copies.original(row)), [99, 0, 1]);

        let mut rows = [0, 1, 2];
        rows.iter_mut().for_each(copies.redirect(2));
        assert_eq!(rows, [102, 103, 2]);

        let mut table =
            SharedRows::new(copies.rows(), 1, |row, values| values[0] = row as f32).unwrap();
        copies.average(&mut table, &[3, 0, 1]);
        let values = table.into_matrix(0..copies.rows());
        assert_eq!(values.values()[..3], [25.5, 26.5, 2.0]);
        assert_eq!(values.values()[100..], [25.5, 26.5, 25.5, 26.5]);
    }
}
