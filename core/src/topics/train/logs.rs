//! The logarithms that a draw adds up, as integers in tables, so that all devices agree.

use alloc::{vec, vec::Vec};

use super::text::Text;
use crate::topics::Priors;

/// A natural logarithm in 512ths. The limits on priors keep a draw's sum within ±46 of its ±64.
pub type Log = i16;

const SCALE: f64 = 512.0;
/// The topics in a vector. Rows are padded to whole blocks.
pub const BLOCK: usize = 16;
/// What keeps the padding from ever being drawn.
const IMPOSSIBLE: Log = -60 * SCALE as Log;
/// Counts below twice this have a table entry each. Above, so many entries cover each doubling.
pub const GRADES_IN_AN_OCTAVE: u32 = 256;

pub fn fixed_log(value: f64) -> Log {
    libm::round(libm::log(value) * SCALE) as Log
}

/// A count's place in a table.
#[inline(always)]
pub fn grade(count: u32) -> usize {
    let shift = ((count / GRADES_IN_AN_OCTAVE) | 1).ilog2();
    (shift * GRADES_IN_AN_OCTAVE + (count >> shift)) as usize
}

/// The same, and quicker where nearly all counts are their own grades.
#[inline(always)]
pub fn grade_of_small(count: u32) -> usize {
    if count < 2 * GRADES_IN_AN_OCTAVE {
        return count as usize;
    }
    core::hint::cold_path();
    grade(count)
}

/// The middle of each grade's counts, up to the grade of `highest`.
fn graded_counts(highest: u32) -> impl Iterator<Item = f64> {
    (0..=grade(highest) as u32).map(|grade| {
        let shift = (grade / GRADES_IN_AN_OCTAVE).saturating_sub(1);
        (f64::from(grade - shift * GRADES_IN_AN_OCTAVE) + 0.5) * f64::from(1 << shift) - 0.5
    })
}

/// The three factors of a topic's weight. Each table is indexed by the [`grade`] of a count n.
#[derive(Default)]
pub struct Logs {
    /// ln(1 + n / η), for a word's tokens in a topic.
    pub word: Vec<Log>,
    /// Indexed by an entry of `word`: how it changes when one token is taken out.
    pub word_without_one: Vec<Log>,
    /// ln(n + α), for a document's tokens in a topic: a padded row of topics for each grade.
    pub document: Vec<Log>,
    /// ln(η / (n + Vη)), for all the tokens in a topic.
    pub topic: Vec<Log>,
}

impl Logs {
    pub fn new(Priors { alpha, eta }: &Priors, text: &Text) -> Self {
        let word = graded_counts(text.highest_frequency()).map(|n| fixed_log(1.0 + n / eta));
        let word: Vec<Log> = word.collect();
        let mut word_without_one = vec![0; word[word.len() - 1] as usize + 1];
        for pair in word.windows(2).take(2 * GRADES_IN_AN_OCTAVE as usize - 1) {
            word_without_one[pair[1] as usize] = pair[0] - pair[1];
        }
        let mut document = Vec::new();
        for n in graded_counts(text.longest_document()) {
            document.extend(alpha.iter().map(|alpha| fixed_log(n + alpha)));
            document.resize(document.len().next_multiple_of(BLOCK), IMPOSSIBLE);
        }
        let all_words = text.vocabulary() as f64 * eta;
        let topic =
            graded_counts(text.words.len() as u32).map(|n| fixed_log(eta / (n + all_words)));
        Self { word, word_without_one, document, topic: topic.collect() }
    }

    /// Of all four tables together, whatever the priors.
    pub fn most_entries(text: &Text, topics: usize) -> usize {
        let document = (grade(text.longest_document()) + 1) * topics.next_multiple_of(BLOCK);
        document + 2 * (grade(u32::MAX) + 1) + Log::MAX as usize
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn a_grade_stands_for_its_counts(bits: u32, shift in 0..32) {
            let count = bits >> shift;
            let middle = graded_counts(count).last().unwrap();
            prop_assert!((middle - f64::from(count)).abs() <= f64::from(count / 512));
        }
    }
}
