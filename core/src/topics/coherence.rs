//! How often a topic's top words occur near each other (Röder et al. 2015).

use alloc::{vec, vec::Vec};

use super::Topics;
use crate::{
    job::{Cancelled, Job, Stage, parallel},
    weights::{Overlap, inverse},
};

const TOP_WORDS: usize = 10;
const NPMI_WINDOW: usize = 10;
const C_V_WINDOW: usize = 110;
/// What gensim adds to the chance of a pair, so that one that never meets has a logarithm.
const EPSILON: f64 = 1e-12;
const DOCUMENTS_IN_A_SLICE: usize = 1 << 12;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Coherence {
    /// The mean NPMI of the pairs.
    pub npmi: f64,
    /// The mean cosine between a word's NPMIs with all the top words, and the sum of such rows.
    pub c_v: f64,
}

/// Each topic's coherence in a text, where `known` gives the model's number for the text's words.
pub async fn coherence(
    topics: &Topics,
    known: &[Option<u32>],
    documents: &[&[u32]],
    job: Job<'_>,
) -> Result<Vec<Coherence>, Cancelled> {
    let lists = topics.relevant_words(1.0, TOP_WORDS);
    let mut places = vec![Vec::new(); topics.words()];
    for (topic, list) in lists.iter().enumerate() {
        list.iter()
            .enumerate()
            .for_each(|(place, each)| places[each.word as usize].push((topic, place)));
    }
    let of_known = |word: &Option<u32>| word.map_or(&[][..], |word| &places[word as usize]);
    let places: Vec<Places> = known.iter().map(of_known).collect();

    let [mut near, mut far] = [NPMI_WINDOW, C_V_WINDOW].map(|size| Windows::new(size, lists.len()));
    for (slice, index) in documents.chunks(DOCUMENTS_IN_A_SLICE).zip(0..) {
        job.step(Stage::Counting, index * DOCUMENTS_IN_A_SLICE as u64, documents.len() as u64)
            .await?;
        parallel::join(|| near.read(slice, &places), || far.read(slice, &places));
    }
    let of_topic = |(topic, list): (usize, &Vec<_>)| Coherence {
        npmi: mean_of_pairs(&near.npmis(topic, list.len())),
        c_v: mean_cosine(&far.npmis(topic, list.len())),
    };
    Ok(lists.iter().enumerate().map(of_topic).collect())
}

/// The topics whose top words hold a word, each with its place among them.
type Places<'a> = &'a [(usize, usize)];

/// Counts the sliding windows that hold two words. A shorter document is one window.
struct Windows {
    size: usize,
    /// Windows are numbered through the whole text, and this many have been passed.
    seen: u64,
    /// By topic and word: the window after the last one that is known to hold it.
    held_until: Vec<[u64; TOP_WORDS]>,
    /// By topic. A pair's count is the sum of its two cells; the diagonal holds each word's own.
    pairs: Vec<[[u64; TOP_WORDS]; TOP_WORDS]>,
}

impl Windows {
    fn new(size: usize, topics: usize) -> Self {
        Self {
            size,
            seen: 0,
            held_until: vec![Default::default(); topics],
            pairs: vec![Default::default(); topics],
        }
    }

    fn read(&mut self, documents: &[&[u32]], places: &[Places]) {
        for document in documents {
            let windows = document.len().saturating_sub(self.size) + 1;
            for (position, &word) in document.iter().enumerate() {
                for &(topic, place) in places.get(word as usize).copied().unwrap_or_default() {
                    let held_until = &mut self.held_until[topic];
                    let first = self.seen + (position + 1).saturating_sub(self.size) as u64;
                    // A window counts for a pair when the later of the two first comes into it.
                    let first_new = first.max(held_until[place]);
                    held_until[place] = self.seen + (position + 1).min(windows) as u64;
                    let cells = self.pairs[topic][place].iter_mut().zip(&*held_until);
                    cells.for_each(|(count, until)| *count += until.saturating_sub(first_new));
                }
            }
            self.seen += windows as u64;
        }
    }

    /// Of every two of a topic's words, and 0 with a word that the text lacks.
    fn npmis(&self, topic: usize, words: usize) -> Vec<Vec<f64>> {
        let (cells, all) = (&self.pairs[topic], self.seen as f64);
        let npmi = |a: usize, b: usize| {
            let (first, second) = (cells[a][a] as f64, cells[b][b] as f64);
            let both = if a == b { first } else { (cells[a][b] + cells[b][a]) as f64 };
            let overlap = Overlap { first, second, both: all.min(both + EPSILON * all), all };
            if first * second == 0.0 { 0.0 } else { overlap.npmi() }
        };
        (0..words).map(|a| (0..words).map(|b| npmi(a, b)).collect()).collect()
    }
}

fn mean_of_pairs(npmis: &[Vec<f64>]) -> f64 {
    let below_diagonal = npmis.iter().enumerate().flat_map(|(word, row)| &row[..word]);
    below_diagonal.clone().fold(0.0, |sum, npmi| sum + npmi)
        * inverse(below_diagonal.count() as f64)
}

fn mean_cosine(npmis: &[Vec<f64>]) -> f64 {
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let sums: Vec<f64> = npmis.iter().map(|row| row.iter().sum()).collect();
    let cosine =
        |row: &Vec<f64>| dot(row, &sums) * inverse(libm::sqrt(dot(row, row) * dot(&sums, &sums)));
    npmis.iter().map(cosine).fold(0.0, |sum, cosine| sum + cosine) * inverse(npmis.len() as f64)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::topics::Priors;

    /// Of one topic whose top words are 0, 1 and 2.
    fn of(documents: &[&[u32]]) -> Coherence {
        let topics = Topics::new(vec![3, 2, 1], Priors { alpha: vec![0.1], eta: 0.01 });
        let known = [Some(0), Some(1), Some(2)];
        pollster::block_on(coherence(&topics, &known, documents, Job::unwatched())).unwrap()[0]
    }

    #[test]
    fn short_documents_give_gensims_values() {
        let Coherence { npmi, c_v } = of(&[&[0, 1, 3], &[0, 1, 0], &[1, 2], &[3], &[], &[2, 3]]);
        assert!(
            (npmi + 0.09651668).abs() < 1e-6 && (c_v - 0.45819737).abs() < 1e-6,
            "{npmi} {c_v}"
        );
    }

    #[test]
    fn absent_and_ever_present_words_give_finite_values() {
        assert_eq!(of(&[&[3]]), Coherence::default());
        assert_eq!(of(&[]), Coherence::default());
        assert_eq!(of(&[&[0, 1]]), Coherence { npmi: 1.0 / 3.0, c_v: 2.0 / 3.0 });
    }

    proptest! {
        #[test]
        fn windows_are_counted_as_one_by_one(
            documents in prop::collection::vec(prop::collection::vec(0_u32..4, 0..15), 1..4),
            size in 1_usize..7,
        ) {
            let documents: Vec<&[u32]> = documents.iter().map(Vec::as_slice).collect();
            let mut windows = Windows::new(size, 1);
            windows.read(&documents, &[&[(0, 0)], &[(0, 1)]]);
            let holding = |words: &[u32]| {
                let each = documents.iter().flat_map(|text| text.windows(size.min(text.len()).max(1)));
                each.filter(|window| words.iter().all(|word| window.contains(word))).count() as u64
            };
            let cells = windows.pairs[0];
            prop_assert_eq!((cells[0][0], cells[0][1] + cells[1][0]), (holding(&[0]), holding(&[0, 1])));
        }
    }
}
