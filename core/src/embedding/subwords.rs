//! fastText's subwords (Bojanowski et al. 2017): a word's vector is the mean of one of its own and
//! those of its runs of letters. Hangul is spelt in jamo, so 먹다 and 먹었다 share runs.

use alloc::{format, string::String, vec, vec::Vec};
use core::{cmp::Reverse, ops::RangeInclusive};

use hashbrown::HashMap;
use rand::Rng;

use super::{Precision, read_matrix, train::Member, write_matrix};
use crate::{
    container::{Container, ContainerWriter, ModelError},
    math::{Matrix, random_stream, vector::add_scaled},
    text::{Interner, decompose},
};

const RUN_LETTERS: RangeInclusive<usize> = 3..=6;
/// Longer strings are addresses and the like, whose start says enough.
const MOST_LETTERS: usize = 48;

const RUNS: &str = "subwords";
const ROWS: &str = "subwords.rows";
const VECTORS: &str = "subwords.vectors";

/// What gives a vector to a word that the training text lacked.
#[derive(Clone, Debug)]
pub struct Subwords {
    runs: Interner,
    /// By run.
    rows: Vec<u32>,
    vectors: Matrix,
}

/// A vocabulary's words as rows of the table that training fills, the most frequent row first.
///
/// Runs that occur in just the same words would get just the same updates, so they share a row,
/// which weighs as much as all of them. That takes far fewer rows than hashing, and none collide.
pub struct Spellings {
    runs: Interner,
    rows: Vec<u32>,
    members: Vec<Member>,
    bounds: Vec<usize>,
    /// By row, its occurrences in the text.
    pub counts: Vec<u64>,
}

fn for_each_run(word: &str, mut visit: impl FnMut(&str)) {
    let mut letters = Vec::new();
    decompose(word.chars().take(MOST_LETTERS), &mut letters);
    let spelt = format!("<{}>", String::from_iter(letters.iter().take(MOST_LETTERS)));
    let edges = Vec::from_iter(spelt.char_indices().map(|(at, _)| at).chain([spelt.len()]));
    for letters in RUN_LETTERS {
        edges.windows(letters + 1).for_each(|run| visit(&spelt[run[0]..run[letters]]));
    }
}

/// Where something occurs. The sum of its words' random marks stands for the set of them.
#[derive(Clone, Copy, Default)]
struct Occurrences {
    marks: u64,
    count: u64,
}

impl Spellings {
    /// For the words that have a count.
    pub fn new(words: &Interner, counts: &[u64]) -> Self {
        let (mut runs, mut random) = (Interner::default(), random_stream(0, 0));
        // The parts of words are numbered: the words themselves, and then the runs.
        let mut parts = Vec::from_iter(
            counts.iter().map(|&count| Occurrences { marks: random.next_u64(), count }),
        );
        let mut parts_of_words = Vec::new();
        for (word, text) in words.strings().iter().take(counts.len()).enumerate() {
            let (Occurrences { marks, count }, mut own) = (parts[word], vec![word as u32]);
            for_each_run(text, |run| {
                let part = counts.len() + runs.intern(run) as usize;
                parts.resize(counts.len() + runs.len(), Occurrences::default());
                parts[part].marks = parts[part].marks.wrapping_add(marks);
                parts[part].count += count;
                own.push(part as u32);
            });
            parts_of_words.push(own);
        }

        let (mut rows, row_counts) = merge(&parts);
        let (mut members, mut bounds) = (Vec::new(), vec![0]);
        for mut own in parts_of_words {
            own.iter_mut().for_each(|part| *part = rows[*part as usize]);
            own.sort_unstable();
            let member =
                |same: &[u32]| Member { row: same[0], share: same.len() as f32 / own.len() as f32 };
            members.extend(own.chunk_by(u32::eq).map(member));
            bounds.push(members.len());
        }
        Self { runs, rows: rows.split_off(counts.len()), members, bounds, counts: row_counts }
    }

    #[inline]
    pub fn of(&self, word: usize) -> &[Member] {
        &self.members[self.bounds[word]..self.bounds[word + 1]]
    }

    pub fn most_members(&self) -> usize {
        self.bounds.array_windows().map(|[start, end]| end - start).max().unwrap_or(0)
    }

    /// The words' vectors from the trained table, and what makes those of other words.
    pub fn finish(&self, table: Matrix) -> (Matrix, Subwords) {
        let dim = table.columns();
        let mut values = vec![0.0; (self.bounds.len() - 1) * dim];
        for (word, vector) in values.chunks_exact_mut(dim).enumerate() {
            for &Member { row, share } in self.of(word) {
                add_scaled(vector, share, table.row(row as usize));
            }
        }
        let (runs, rows) = (self.runs.clone(), self.rows.clone());
        (Matrix::new(values, dim), Subwords { runs, rows, vectors: table })
    }
}

/// Each part's row, and each row's count.
fn merge(parts: &[Occurrences]) -> (Vec<u32>, Vec<u64>) {
    let mut order = Vec::from_iter(parts.iter().map(|part| (Reverse(part.count), part.marks)));
    order.sort_unstable();
    order.dedup();
    let rows: HashMap<u64, u32> = order.iter().map(|&(_, marks)| marks).zip(0..).collect();
    let counts = order.iter().map(|&(Reverse(count), _)| count).collect();
    (parts.iter().map(|part| rows[&part.marks]).collect(), counts)
}

impl Subwords {
    /// The mean of the word's known runs, if it has any.
    pub fn vector(&self, word: &str) -> Option<Vec<f32>> {
        let mut rows = Vec::new();
        for_each_run(word, |run| rows.extend(self.runs.id(run).map(|id| self.rows[id as usize])));
        let mut mean = vec![0.0; self.vectors.columns()];
        for &row in &rows {
            add_scaled(&mut mean, (rows.len() as f32).recip(), self.vectors.row(row as usize));
        }
        (!rows.is_empty() && mean.iter().all(|x| x.is_finite())).then_some(mean)
    }

    pub fn runs(&self) -> usize {
        self.runs.len()
    }

    pub(super) fn read(file: &Container, dim: usize) -> Result<Option<Self>, ModelError> {
        if !file.holds(RUNS) {
            return Ok(None);
        }
        let runs: Interner = file.strings(RUNS)?.iter().collect();
        let (rows, vectors) = (file.list::<u32>(ROWS)?, read_matrix(file, VECTORS)?);
        let fits = rows.len() == runs.len()
            && vectors.columns() == dim
            && rows.iter().all(|&row| (row as usize) < vectors.rows());
        ModelError::require(fits, RUNS).map(|()| Some(Self { runs, rows, vectors }))
    }

    pub(super) fn write<'a>(
        &'a self,
        file: ContainerWriter<'a>,
        precision: Precision,
    ) -> ContainerWriter<'a> {
        let file = file.strings(RUNS, self.runs.strings()).list(ROWS, &self.rows);
        write_matrix(file, VECTORS, &self.vectors, precision)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_of_the_same_words_share_a_row_and_keep_their_weight() {
        let spellings = Spellings::new(&["cat", "cats"].into_iter().collect(), &[7, 2]);
        assert_eq!(spellings.counts, [9, 7, 2]);
        // <ca, cat and <cat are in both. The word itself, at>, cat> and <cat> are its own.
        let members = [Member { row: 0, share: 3.0 / 7.0 }, Member { row: 1, share: 4.0 / 7.0 }];
        assert_eq!(spellings.of(0), members);

        let (vectors, subwords) = spellings.finish(Matrix::new(vec![7.0, 0.0, 1.0], 1));
        assert_eq!(vectors.row(0), [3.0]);
        assert_eq!(subwords.vector("cap"), Some(vec![7.0]));
        assert_eq!(subwords.vector("dog"), None);
    }

    #[test]
    fn hangul_is_spelt_in_jamo() {
        let spellings = Spellings::new(&["검찰"].into_iter().collect(), &[1]);
        let (_, subwords) = spellings.finish(Matrix::new(vec![1.0], 1));
        assert!(subwords.vector("건축").is_some() && subwords.vector("사과").is_none());
    }
}
