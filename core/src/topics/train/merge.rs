//! Merging the warm start's spare topics away.
//!
//! Gibbs sampling often settles with one true topic split in two, and two others sharing one, and
//! can't leave that state. With spare topics there are only splits, which can be found and joined.

use alloc::{vec, vec::Vec};

use super::{State, UNASSIGNED, sample::count_topics, text::Text};

/// The topics in which a word or a document has tokens, with how many.
type Row = Vec<(usize, u32)>;

/// Merges topics until `wanted` are left, each time the two whose merging loses the least of the
/// tokens' likelihood: those that share their words, or else their documents.
pub fn merged(mut state: State, text: &Text, wanted: usize) -> State {
    let mut merger = Merger::new(&state, text);
    let mut merged_into: Vec<usize> = (0..merger.totals.len()).collect();
    while merger.left.len() > wanted {
        let (kept, gone) = merger.best_pair();
        merger.merge(kept, gone);
        merged_into.iter_mut().filter(|topic| **topic == gone).for_each(|topic| *topic = kept);
    }
    let number = |&topic: &usize| merger.left.partition_point(|&other| other < topic) as u16;
    let numbers: Vec<u16> = merged_into.iter().map(number).collect();
    state.counts.clear();
    state.counts.resize(text.vocabulary() * wanted, 0);
    state.counts.shrink_to_fit();
    for (topic, &word) in
        state.topics.iter_mut().zip(&text.words).filter(|(topic, _)| **topic != UNASSIGNED)
    {
        *topic = numbers[usize::from(*topic)];
        state.counts[word as usize * wanted + usize::from(*topic)] += 1;
    }
    state
}

struct Merger {
    /// Only those with two topics or more, as the rest favour no pair.
    rows: Vec<Row>,
    totals: Vec<u32>,
    /// The topics that are left, in order.
    left: Vec<usize>,
    /// For two topics, the sum of [`Self::gain`] over the rows, in the cell above the diagonal.
    gains: Vec<f64>,
    /// n ln n, for small n.
    table: Vec<f64>,
}

fn n_ln_n(count: u32) -> f64 {
    f64::from(count) * libm::log(count.max(1).into())
}

impl Merger {
    fn new(state: &State, text: &Text) -> Self {
        let totals = state.totals(text);
        let topics = totals.len();
        let sparse = |counts: &[u32]| {
            Row::from_iter(counts.iter().copied().enumerate().filter(|&(_, count)| count > 0))
        };
        let documents =
            (0..text.documents()).map(|document| &state.topics[text.span(document..document + 1)]);
        let of_document = |assigned: &[u16]| {
            let mut counts = vec![0; topics];
            count_topics(assigned, &mut counts);
            sparse(&counts)
        };
        let of_documents = documents.filter(|assigned| assigned[0] != UNASSIGNED).map(of_document);
        let rows = state.counts.chunks_exact(topics).map(sparse).chain(of_documents);
        let rows: Vec<Row> = rows.filter(|row| row.len() > 1).collect();
        let table = (0..1024).map(n_ln_n).collect();
        let mut merger = Self {
            rows: Vec::new(),
            totals,
            left: (0..topics).collect(),
            gains: vec![0.0; topics * topics],
            table,
        };
        for row in &rows {
            (1..row.len()).for_each(|place| merger.add_gains(row[place], &row[..place]));
        }
        Self { rows, ..merger }
    }

    /// How much Σ n ln n rises when two counts become one.
    fn gain(&self, first: u32, second: u32) -> f64 {
        let of = |count| self.table.get(count as usize).copied().unwrap_or_else(|| n_ln_n(count));
        of(first + second) - of(first) - of(second)
    }

    fn cell(&self, first: usize, second: usize) -> usize {
        first.min(second) * self.totals.len() + first.max(second)
    }

    fn add_gains(&mut self, (topic, count): (usize, u32), others: &[(usize, u32)]) {
        for &(other, others_count) in others {
            let cell = self.cell(topic, other);
            self.gains[cell] += self.gain(count, others_count);
        }
    }

    fn best_pair(&self) -> (usize, usize) {
        let pairs = self.left.iter().enumerate().flat_map(|(place, &second)| {
            self.left[..place].iter().map(move |&first| (first, second))
        });
        let change = |(first, second)| {
            self.gains[self.cell(first, second)]
                - self.gain(self.totals[first], self.totals[second])
        };
        let best = pairs.map(|pair| (change(pair), pair)).max_by(|a, b| a.0.total_cmp(&b.0));
        best.expect("more topics are left than are wanted").1
    }

    fn merge(&mut self, kept: usize, gone: usize) {
        self.left.retain(|&topic| topic != gone);
        self.totals[kept] += self.totals[gone];
        for other in 0..self.totals.len() {
            let cell = self.cell(kept, other);
            self.gains[cell] = 0.0;
        }
        let mut rows = core::mem::take(&mut self.rows);
        for row in &mut rows {
            let both = row.extract_if(.., |(topic, _)| [kept, gone].contains(topic));
            let count = both.map(|(_, count)| count).sum();
            if count > 0 {
                self.add_gains((kept, count), row);
                row.push((kept, count));
            }
        }
        self.rows = rows;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn topics_that_share_words_or_documents_are_joined() {
        let text = Text::new(&[&[0, 0, 1, 1], &[2, 2, 2], &[2, 2], &[3]], 4, 4);
        let topics = vec![0, 0, 2, 2, 1, 1, 1, 3, 3, UNASSIGNED];
        let counts = vec![2, 0, 0, 0, 0, 0, 2, 0, 0, 3, 0, 2, 0, 0, 0, 0];
        let State { topics, counts } = merged(State { topics, counts }, &text, 2);
        assert_eq!(topics, [0, 0, 0, 0, 1, 1, 1, 1, 1, UNASSIGNED]);
        assert_eq!(counts, [2, 0, 2, 0, 0, 5, 0, 0]);
    }
}
