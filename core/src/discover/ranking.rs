//! Every frequent string that starts or ends a piece, the most word-like first.

use alloc::{string::String, vec::Vec};
use core::ops::Range;

use super::{
    Scorer, Scores, Sorted, Statistics, cohesion::cuts_a_unit, edge::reverse_into,
    statistics::Places,
};
use crate::{
    job::{Cancelled, Job, Stage, parallel},
    math::Arrange,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Ranked {
    pub word: String,
    pub scores: Scores,
    /// Cohesion × the lower entropy × ∛count, lowered for particles and words that carry one.
    pub score: f64,
}

/// A string is a fragment if this share of its occurrences go on with the same character.
const FRAGMENT_SHARE: f64 = 0.95;
const PIECES_A_TASK: usize = 8192;

/// The `top` strings with at least `min_count` occurrences, fragments left out, and how many
/// there are in all.
pub async fn rank(
    statistics: &Statistics,
    min_count: u64,
    top: usize,
    job: Job<'_>,
) -> Result<(Vec<Ranked>, usize), Cancelled> {
    let pieces = statistics.forward.sorted.len();
    let tasks: Vec<_> = (0..pieces).step_by(PIECES_A_TASK).collect();
    let (mut ranking, mut total) = (Vec::new(), 0);
    for slice in tasks.chunks(4 * parallel::threads()) {
        job.step(Stage::Discovering, slice[0] as u64, pieces as u64).await?;
        let found = parallel::map(slice, |&start| {
            let mut task = Task::new(statistics, min_count);
            for index in start..pieces.min(start + PIECES_A_TASK) {
                task.visit(index);
            }
            (task.found.len(), best(task.found, top))
        });
        for (count, found) in found {
            total += count;
            ranking.extend(found);
        }
        ranking = best(ranking, top);
    }
    ranking.arrange_by(order);
    Ok((ranking, total))
}

fn order(a: &Ranked, b: &Ranked) -> core::cmp::Ordering {
    let by_score = b.score.total_cmp(&a.score).then(b.scores.count.cmp(&a.scores.count));
    by_score.then_with(|| a.word.cmp(&b.word))
}

fn best(mut found: Vec<Ranked>, top: usize) -> Vec<Ranked> {
    if found.len() > top {
        found.select_nth_unstable_by(top, order);
        found.truncate(top);
    }
    found
}

struct Task<'a> {
    statistics: &'a Statistics,
    scorer: Scorer<'a>,
    min_count: u64,
    /// The last first character looked up, and how many pieces start with it.
    first: (char, u64),
    found: Vec<Ranked>,
    buffer: String,
}

impl<'a> Task<'a> {
    fn new(statistics: &'a Statistics, min_count: u64) -> Self {
        let (scorer, found, buffer) = (statistics.scorer(), Vec::new(), String::new());
        Self { statistics, scorer, min_count, first: ('\0', 0), found, buffer }
    }

    /// Takes the strings that first appear at `index` in either order. Each is taken from the order
    /// in which it is more frequent, where it must have half of the least count.
    fn visit(&mut self, index: usize) {
        let (forward, backward) =
            (&self.statistics.forward.sorted, &self.statistics.backward.sorted);
        let (half, mut buffer) = (self.min_count.div_ceil(2), core::mem::take(&mut self.buffer));
        for (word, starts) in forward.new_prefixes(index, half) {
            let ends = backward.starting_with(reverse_into(word, &mut buffer));
            if forward.count(starts.clone()) >= backward.count(ends.clone()) {
                self.consider(word, &Places { starts, ends });
            }
        }
        for (reversed, ends) in backward.new_prefixes(index, half) {
            // What is only ever a whole piece starts pieces as often as it ends them.
            if ends.len() == 1 && backward.is_whole(reversed.len(), &ends) {
                continue;
            }
            let word = reverse_into(reversed, &mut buffer);
            let starts = forward.starting_with(word);
            if forward.count(starts.clone()) < backward.count(ends.clone()) {
                self.consider(word, &Places { starts, ends });
            }
        }
        self.buffer = buffer;
    }

    fn consider(&mut self, word: &str, places: &Places) {
        let (forward, backward) =
            (&self.statistics.forward.sorted, &self.statistics.backward.sorted);
        let count = self.statistics.count(word.len(), places);
        let (Some(first), Some(last)) = (word.chars().next(), word.chars().next_back()) else {
            return;
        };
        if count < self.min_count
            || is_fragment(forward, word, last, &places.starts, count)
            || is_fragment(backward, word, first, &places.ends, count)
        {
            return;
        }
        if self.first.0 != first {
            self.first = (first, forward.count_starting(&word[..first.len_utf8()]));
        }
        let scores = self.scorer.scores_at(word, places, self.first.1);
        let mut score = scores.cohesion * scores.left.entropy.min(scores.right.entropy);
        if score > 0.0 {
            score *= libm::cbrt(count as f64) * self.completeness(word, places, count);
        }
        self.found.push(Ranked { word: word.into(), scores, score });
    }

    /// Near 1 for 대통령, and low for 으로, 대통령은 and 것으로: the product of how often the word starts
    /// its piece, how often its last character follows the rest, and the root of how often it is
    /// what its last two characters end.
    fn completeness(&self, word: &str, places: &Places, count: u64) -> f64 {
        let Statistics { forward, backward, .. } = self.statistics;
        let starts = forward.sorted.count(places.starts.clone()) as f64;
        let rest = forward.sorted.count_starting(&word[..word.floor_char_boundary(word.len() - 1)]);
        let ending = backward.sorted.count_starting(&String::from_iter(word.chars().rev().take(2)));
        let ends = backward.sorted.count(places.ends.clone());
        starts / count as f64 * starts / rest as f64
            * libm::sqrt((ends + 1) as f64 / (ending + 1) as f64)
    }
}

/// Whether the word, read in the order of `sorted` up to its character `edge`, nearly always goes
/// on in one way (연합뉴) or within a number or an alphabetic word.
fn is_fragment(sorted: &Sorted, word: &str, edge: char, pieces: &Range<usize>, count: u64) -> bool {
    let (mut most, mut within_units) = (0, 0);
    for (next, times) in sorted.continuations(word.len(), pieces.clone()) {
        most = most.max(times);
        within_units += if cuts_a_unit(edge, next) { times } else { 0 };
    }
    most.max(within_units) as f64 >= FRAGMENT_SHARE * count as f64
}
