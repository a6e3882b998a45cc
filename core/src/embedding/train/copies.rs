//! Each thread's own copy of the most frequent words' rows.
//!
//! Threads that write one row at once pass it to and fro between their caches, and for the few
//! words that are in every window this costs as much as all the arithmetic. So those rows are
//! trained apart and averaged after each slice.

use alloc::vec::Vec;

use super::example::Example;
use crate::compute::cpu::SharedRows;

/// A mean moves at one thread's pace, which does for a word that each meets this often.
const FEWEST_MEETINGS: u64 = 10_000;
/// Rows in all, as one thread averages them while the others wait.
const MOST_ROWS: usize = 2_048;
/// Most words stay shared, and hold the copies to one another.
const WORDS_FOR_EACH_COPIED: usize = 16;

/// The first thread has the words' own rows. The others' copies follow the last word.
#[derive(Clone, Copy)]
pub struct Copies {
    words: usize,
    copied: usize,
    threads: usize,
}

impl Copies {
    pub fn new(counts: &[u64], epochs: u64, threads: usize) -> Self {
        let frequent =
            counts.partition_point(|count| count * epochs >= FEWEST_MEETINGS * threads as u64);
        let copied = frequent.min(MOST_ROWS / threads).min(counts.len() / WORDS_FOR_EACH_COPIED);
        Self { words: counts.len(), copied, threads }
    }

    pub fn rows(self) -> usize {
        self.words + (self.threads - 1) * self.copied
    }

    pub fn word_of(self, row: usize) -> usize {
        row.checked_sub(self.words).map_or(row, |copy| copy % self.copied)
    }

    fn first_row(self, thread: usize) -> usize {
        thread.checked_sub(1).map_or(0, |others| self.words + others * self.copied)
    }

    /// Points the examples at a thread's copies.
    pub fn redirect(self, thread: usize, examples: &mut [Example]) {
        let (copied, first) = (self.copied as u32, self.first_row(thread) as u32);
        let redirect = |row: &mut u32| *row += if *row < copied { first } else { 0 };
        for example in examples {
            example.inputs.iter_mut().for_each(redirect);
            example.targets.iter_mut().for_each(redirect);
        }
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

    use bytemuck::Zeroable;

    use super::*;

    #[test]
    fn only_frequent_words_are_copied_and_then_averaged_by_work() {
        let mut counts = vec![5; 100];
        counts[..2].fill(30_000);
        let copies = Copies::new(&counts, 1, 3);
        assert_eq!([99, 100, 103].map(|row| copies.word_of(row)), [99, 0, 1]);

        let mut examples = [Example { targets: [0, 1, 2, 3, 4, 5], ..Example::zeroed() }];
        copies.redirect(2, &mut examples);
        assert_eq!((examples[0].inputs[0], examples[0].targets), (102, [102, 103, 2, 3, 4, 5]));

        let mut table =
            SharedRows::new(copies.rows(), 1, |row, values| values[0] = row as f32).unwrap();
        copies.average(&mut table, &[3, 0, 1]);
        let values = table.into_matrix(copies.rows());
        assert_eq!(values.values()[..3], [25.5, 26.5, 2.0]);
        assert_eq!(values.values()[100..], [25.5, 26.5, 25.5, 26.5]);
    }
}
