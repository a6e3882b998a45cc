//! The sampling kernel, twin of `sample` in sample.wgsl.
//!
//! A token's topic is drawn in proportion to (n_dk + α_k)(n_wk + η) / (n_k + Vη), its own count
//! left out (Griffiths and Steyvers 2004). The largest of those weights' logarithms, each plus
//! Gumbel noise, is such a draw, and takes only sums and comparisons of 16-bit integers.

use alloc::{vec, vec::Vec};
use core::array;

use fearless_simd::{dispatch, i16x16, prelude::*};

use super::{
    UNASSIGNED,
    logs::{BLOCK, Log, grade_of_small},
    noise::{self, STARTS},
};
use crate::{compute::cpu::prefetch, math::simd};

/// Documents that take turns, as each draw must wait for the one before it in its document.
pub const TURNS: usize = 8;
/// How many of a document's tokens ahead a word's row is fetched.
const LOOK_AHEAD: usize = 3;

/// What stays as it is while a batch is sampled. Rows of topics are padded to `stride`.
#[derive(Clone, Copy)]
pub struct Frozen<'a> {
    pub stride: usize,
    pub words: &'a [u32],
    pub document_logs: &'a [Log],
    pub word_without_one: &'a [Log],
    /// A row for each word, of entries of `Logs::word`.
    pub word_rows: &'a [Log],
    /// Each topic's entry of `Logs::topic`, and how that changes when a token is taken out.
    pub topic_logs: &'a [[Log; 2]],
    pub strip: &'a [Log],
}

/// A token that changed its topic.
#[derive(Clone, Copy, Default)]
pub struct Move {
    pub word: u32,
    pub from: u16,
    pub to: u16,
}

/// What one thread has changed in this batch.
#[derive(Clone)]
pub struct Sampler {
    moves: Vec<Move>,
    moved: usize,
    /// The tokens that each topic has gained, which wrap round if it has lost some.
    pub gains: Vec<u32>,
}

/// Documents that take turns, with a row each in `counts` and `terms`.
struct Turns<'a> {
    frozen: Frozen<'a>,
    /// A document's tokens in each topic.
    counts: &'a mut [u32],
    /// Each topic's logarithms for the document and for the topic's size, together.
    terms: &'a mut [Log],
}

/// A token that is out of the counts while its topic is drawn.
#[derive(Clone, Copy, Default)]
struct Withdrawn {
    word: u32,
    topic: u16,
    /// Leaves the token out of the two frozen counts, when added to its topic's term.
    correction: Log,
}

impl Sampler {
    pub fn new(stride: usize) -> Self {
        Self { moves: Vec::new(), moved: 0, gains: vec![0; stride] }
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves[..self.moved]
    }

    pub fn clear(&mut self) {
        self.moved = 0;
        self.gains.fill(0);
    }

    /// Draws new `topics` for the documents within `bounds`, whose lengths must not rise.
    pub fn sample(&mut self, frozen: Frozen, bounds: &[u32], topics: &mut [u16]) {
        self.moves.resize(self.moves.len().max(self.moved + topics.len()), Move::default());
        // With a constant stride, the loop over a row's blocks unrolls.
        dispatch!(simd::level(), unit => match frozen.stride {
            16 => self.sample_with(unit, Frozen { stride: 16, ..frozen }, bounds, topics),
            32 => self.sample_with(unit, Frozen { stride: 32, ..frozen }, bounds, topics),
            _ => self.sample_with(unit, frozen, bounds, topics),
        });
    }

    #[inline(always)]
    fn sample_with<S: Simd>(
        &mut self,
        unit: S,
        frozen: Frozen,
        bounds: &[u32],
        mut topics: &mut [u16],
    ) {
        let size = TURNS * frozen.stride;
        let (mut counts, mut terms) = (vec![0; size], vec![0; size]);
        let mut turns = Turns { frozen, counts: &mut counts[..size], terms: &mut terms[..size] };
        for first in (0..bounds.len() - 1).step_by(TURNS) {
            let bounds = &bounds[first..bounds.len().min(first + TURNS + 1)];
            let own;
            (own, topics) = topics.split_at_mut((bounds[bounds.len() - 1] - bounds[0]) as usize);
            turns.open(bounds, own);
            turns.tally(&mut self.gains, u32::wrapping_sub);
            self.moved += turns.sample(unit, bounds, own, &mut self.moves[self.moved..]);
            turns.tally(&mut self.gains, u32::wrapping_add);
        }
    }
}

impl Turns<'_> {
    #[inline(always)]
    fn open(&mut self, bounds: &[u32], topics: &[u16]) {
        let stride = self.frozen.stride;
        self.counts.fill(0);
        let rows = self.counts.chunks_exact_mut(stride).zip(self.terms.chunks_exact_mut(stride));
        for (ends, (counts, terms)) in bounds.windows(2).zip(rows) {
            let topics = &topics[(ends[0] - bounds[0]) as usize..(ends[1] - bounds[0]) as usize];
            if topics[0] != UNASSIGNED {
                count_topics(topics, counts);
            }
            for (topic, (term, &count)) in terms.iter_mut().zip(&*counts).enumerate() {
                *term = self.frozen.term(topic, count);
            }
        }
    }

    #[inline(always)]
    fn tally(&self, gains: &mut [u32], combine: impl Fn(u32, u32) -> u32) {
        for counts in self.counts.chunks_exact(self.frozen.stride) {
            gains.iter_mut().zip(counts).for_each(|(gain, &count)| *gain = combine(*gain, count));
        }
    }

    /// Returns how many moves it wrote.
    ///
    /// A round first only reads, and then writes. A processor may hold back every load behind a
    /// store whose address isn't known yet, so a store to the drawn topic would stall the next draw.
    #[inline(always)]
    fn sample<S: Simd>(
        &mut self,
        unit: S,
        bounds: &[u32],
        topics: &mut [u16],
        moves: &mut [Move],
    ) -> usize {
        let (frozen, first) = (self.frozen, bounds[0] as usize);
        let words = &frozen.words[first..][..topics.len()];
        let starts: [usize; TURNS] =
            array::from_fn(|turn| bounds[turn.min(bounds.len() - 1)] as usize - first);
        let (mut unfinished, mut moved) = (bounds.len() - 1, 0);
        let (mut tokens, mut plain_terms) = ([Withdrawn::default(); TURNS], [0; TURNS]);
        let mut drawn = [Move::default(); TURNS];
        for (token, &start) in tokens.iter_mut().zip(&starts).take(unfinished) {
            *token = frozen.withdrawn(words[start], topics[start]);
        }
        for turn in 0..unfinished.min(TURNS) {
            plain_terms[turn] = self.withdraw(turn, tokens[turn]);
        }
        for position in 0..(bounds[1] - bounds[0]) as usize {
            // Documents are too short for the processor to see that the next ones will be read.
            prefetch(words.as_ptr_range().end.wrapping_add(position * TURNS));
            prefetch(topics.as_ptr_range().end.wrapping_add(position * TURNS));
            for turn in 0..unfinished.min(TURNS) {
                let (at, Withdrawn { word, topic: from, .. }) =
                    (starts[turn] + position, tokens[turn]);
                let terms = &self.terms[turn * frozen.stride..][..frozen.stride];
                drawn[turn] = Move { word, from, to: frozen.draw(unit, terms, word, first + at) };
                frozen.fetch(words[(at + LOOK_AHEAD).min(words.len() - 1)]);
                let next = (at + 1).min(words.len() - 1);
                tokens[turn] = frozen.withdrawn(words[next], topics[next]);
            }
            let playing = unfinished;
            while unfinished > 0
                && (bounds[unfinished] - bounds[unfinished - 1]) as usize == position + 1
            {
                unfinished -= 1;
            }
            for turn in 0..playing.min(TURNS) {
                let (change, next, start, plain) =
                    (drawn[turn], tokens[turn], starts[turn], plain_terms[turn]);
                self.deposit(turn, change, plain);
                if turn < unfinished {
                    plain_terms[turn] = self.withdraw(turn, next);
                }
                topics[start + position] = change.to;
                moves[moved] = change;
                moved += usize::from(change.from != change.to);
            }
        }
        moved
    }

    /// Returns the term of the token's topic without the correction.
    #[inline(always)]
    fn withdraw(&mut self, turn: usize, Withdrawn { topic, correction, .. }: Withdrawn) -> Log {
        let topic = usize::from(topic);
        if topic >= self.frozen.stride {
            return 0;
        }
        let cell = turn * self.frozen.stride + topic;
        self.counts[cell] -= 1;
        let plain_term = self.frozen.term(topic, self.counts[cell]);
        self.terms[cell] = plain_term + correction;
        plain_term
    }

    #[inline(always)]
    fn deposit(&mut self, turn: usize, Move { from, to, .. }: Move, plain_term: Log) {
        let (row, from, to) = (turn * self.frozen.stride, usize::from(from), usize::from(to));
        if from < self.frozen.stride {
            self.terms[row + from] = plain_term;
        }
        self.counts[row + to] += 1;
        self.terms[row + to] = self.frozen.term(to, self.counts[row + to]);
    }
}

/// Adds each of `topics` to its count.
#[inline(always)]
pub fn count_topics(topics: &[u16], counts: &mut [u32]) {
    // Loading several at once spares the wait for each store's address.
    let (runs, rest) = topics.as_chunks::<8>();
    for &run in runs {
        run.into_iter().for_each(|topic| counts[usize::from(topic)] += 1);
    }
    rest.iter().for_each(|&topic| counts[usize::from(topic)] += 1);
}

impl Frozen<'_> {
    #[inline(always)]
    fn row(&self, word: u32) -> &[Log] {
        &self.word_rows[word as usize * self.stride..][..self.stride]
    }

    #[inline(always)]
    fn fetch(&self, word: u32) {
        let row = self.word_rows.as_ptr().wrapping_add(word as usize * self.stride);
        for line in 0..self.stride.div_ceil(2 * BLOCK) {
            prefetch(row.wrapping_add(line * 2 * BLOCK));
        }
    }

    #[inline(always)]
    fn term(&self, topic: usize, count: u32) -> Log {
        self.document_logs[grade_of_small(count) * self.stride + topic]
            + self.topic_logs[..self.stride][topic][0]
    }

    #[inline(always)]
    fn withdrawn(&self, word: u32, topic: u16) -> Withdrawn {
        let correction = self.row(word).get(usize::from(topic)).map_or(0, |&log| {
            self.word_without_one[log as usize]
                + self.topic_logs[..self.stride][usize::from(topic)][1]
        });
        Withdrawn { word, topic, correction }
    }

    /// The topic with the highest score. A tie goes to the first lane, then to the first block.
    #[inline(always)]
    fn draw<S: Simd>(&self, unit: S, terms: &[Log], word: u32, token: usize) -> u16 {
        let noise = &self.strip[..STARTS + self.stride][noise::start(token)..][..self.stride];
        let (row, terms, noise) =
            (self.row(word).as_chunks().0, terms.as_chunks().0, noise.as_chunks().0);
        let mut topics = i16x16::load_array(unit, array::from_fn(|lane| lane as i16));
        let (mut best, mut best_topics) = (i16x16::splat(unit, Log::MIN), topics);
        for ((row, terms), noise) in row.iter().zip(terms).zip(noise) {
            let scores = i16x16::load_array_ref(unit, row)
                + i16x16::load_array_ref(unit, noise)
                + i16x16::load_array_ref(unit, terms);
            best_topics = scores.simd_gt(best).select(topics, best_topics);
            best = best.max(scores);
            topics += BLOCK as i16;
        }
        let lane = best.simd_eq(best.reduce_max()).to_bitmask().trailing_zeros() as usize % BLOCK;
        if self.stride == BLOCK { lane as u16 } else { best_topics[lane] as u16 }
    }
}
