//! Threads sample a batch's documents, and then each brings its own words' counts up to date.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use super::{
    Backend, State, UNASSIGNED, Visit,
    logs::{BLOCK, Log, Logs, grade},
    noise::{self, STARTS},
    sample::{Frozen, Move, Sampler, TURNS},
    text::Text,
};
use crate::{compute::GpuError, job::parallel};

/// Fewer tokens than this aren't worth another thread.
const PIECE_TOKENS: usize = 1 << 13;
/// Each thread that applies moves reads them all, so more would gain nothing.
const MOST_SHARDS: usize = 8;
const CACHE_LINE: usize = 64;

pub struct CpuTrainer<'a> {
    text: &'a Text,
    logs: Logs,
    state: State,
    stride: usize,
    totals: Vec<u32>,
    /// The logarithms of `state.counts`, in padded rows from the first whole cache line on.
    word_rows: Vec<Log>,
    /// The words that each thread updates.
    shards: Vec<Range<u32>>,
    samplers: Vec<Sampler>,
    quantiles: Vec<Log>,
    strip: Vec<Log>,
}

impl<'a> CpuTrainer<'a> {
    pub fn new(text: &'a Text, state: State) -> Self {
        let totals = state.totals(text);
        let stride = totals.len().next_multiple_of(BLOCK);
        let shards = (text.words.len() / text.batches.len() / PIECE_TOKENS).min(MOST_SHARDS);
        Self {
            text,
            logs: Logs::default(),
            state,
            stride,
            totals,
            word_rows: vec![0; text.vocabulary() * stride + CACHE_LINE],
            shards: shards_of(&text.frequencies, shards.clamp(1, parallel::threads())),
            samplers: vec![Sampler::new(stride); parallel::threads()],
            quantiles: noise::quantiles(),
            strip: vec![0; STARTS + stride],
        }
    }

    fn topics(&self) -> usize {
        self.totals.len()
    }

    fn first_row(&self) -> usize {
        self.word_rows.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<Log>()
    }

    fn sample(&mut self, Visit { batch, key }: Visit) {
        noise::fill(&mut self.strip, key, &self.quantiles);
        let log = |total| self.logs.topic[grade(total)];
        let pair = |&total: &u32| [log(total), log(total.saturating_sub(1)) - log(total)];
        let mut topic_logs: Vec<_> = self.totals.iter().map(pair).collect();
        topic_logs.resize(self.stride, [0; 2]);
        let frozen = Frozen {
            stride: self.stride,
            words: &self.text.words,
            document_logs: &self.logs.document,
            word_without_one: &self.logs.word_without_one,
            word_rows: &self.word_rows[self.first_row()..],
            topic_logs: &topic_logs,
            strip: &self.strip,
        };
        let documents = self.text.batches[batch].clone();
        let topics = &mut self.state.topics[self.text.span(documents.clone())];
        let threads = (topics.len() / PIECE_TOKENS).clamp(1, self.samplers.len());
        let pieces = pieces(&self.text.bounds[documents.start..=documents.end], topics);
        parallel::share(&mut self.samplers[..threads], pieces, |sampler, (bounds, topics)| {
            sampler.sample(frozen, bounds, topics);
        });
    }

    fn apply_moves(&mut self) {
        let (topics, stride, first_row) = (self.topics(), self.stride, self.first_row());
        let (mut counts, mut rows) = (&mut self.state.counts[..], &mut self.word_rows[first_row..]);
        let shards = self.shards.iter().filter_map(|words| {
            let counts = counts.split_off_mut(..words.len() * topics)?;
            let rows = rows.split_off_mut(..words.len() * stride)?;
            Some(Shard { words: words.clone(), counts, topics, rows, stride })
        });
        parallel::map(shards, |mut shard| {
            self.samplers.iter().for_each(|sampler| shard.apply(sampler.moves(), &self.logs.word));
        });
        for sampler in &mut self.samplers {
            let gains = self.totals.iter_mut().zip(&sampler.gains);
            gains.for_each(|(total, &gain)| *total = total.wrapping_add(gain));
            sampler.clear();
        }
    }
}

impl Backend for CpuTrainer<'_> {
    async fn visit(&mut self, visit: Visit) -> Result<(), GpuError> {
        self.sample(visit);
        self.apply_moves();
        Ok(())
    }

    fn set_logs(&mut self, logs: Logs) {
        let (topics, first_row) = (self.topics(), self.first_row());
        let rows = self.word_rows[first_row..].chunks_exact_mut(self.stride);
        for (row, counts) in rows.zip(self.state.counts.chunks_exact(topics)) {
            row.iter_mut().zip(counts).for_each(|(log, &count)| *log = logs.word[grade(count)]);
        }
        self.logs = logs;
    }

    async fn state(&mut self) -> Result<&mut State, GpuError> {
        Ok(&mut self.state)
    }
}

/// Runs of documents with their tokens' topics, each a whole number of turns.
fn pieces<'a>(
    mut bounds: &'a [u32],
    mut topics: &'a mut [u16],
) -> impl Iterator<Item = (&'a [u32], &'a mut [u16])> {
    core::iter::from_fn(move || {
        let left = Some(bounds.len() - 1).filter(|&left| left > 0)?;
        let enough =
            bounds.partition_point(|&start| ((start - bounds[0]) as usize) < PIECE_TOKENS / 2);
        let documents = enough.next_multiple_of(TURNS).min(left);
        let piece = &bounds[..=documents];
        bounds = &bounds[documents..];
        Some((piece, topics.split_off_mut(..(piece[documents] - piece[0]) as usize)?))
    })
}

/// Ranges of words that take about as long to update as each other.
fn shards_of(frequencies: &[u32], shards: usize) -> Vec<Range<u32>> {
    let tokens: u64 = frequencies.iter().map(|&frequency| u64::from(frequency)).sum();
    let (mut ranges, mut start, mut seen) = (Vec::new(), 0, 0);
    for (&frequency, end) in frequencies.iter().zip(1..) {
        seen += u64::from(frequency);
        if seen * shards as u64 >= tokens * (ranges.len() as u64 + 1) {
            ranges.push(core::mem::replace(&mut start, end)..end);
        }
    }
    ranges
}

struct Shard<'a> {
    words: Range<u32>,
    counts: &'a mut [u32],
    topics: usize,
    rows: &'a mut [Log],
    stride: usize,
}

impl Shard<'_> {
    fn apply(&mut self, moves: &[Move], logs: &[Log]) {
        const AT_A_TIME: usize = 256;
        let mut own = [Move::default(); AT_A_TIME];
        for moves in moves.chunks(AT_A_TIME) {
            // Whose word a move is can't be predicted, so this doesn't branch on it.
            let mut found = 0;
            for &each in moves {
                own[found % AT_A_TIME] = each;
                found += usize::from(
                    (each.word.wrapping_sub(self.words.start) as usize) < self.words.len(),
                );
            }
            for &Move { word, from, to } in &own[..found] {
                let word = (word - self.words.start) as usize;
                if from != UNASSIGNED {
                    self.add(word, from.into(), -1, logs);
                }
                self.add(word, to.into(), 1, logs);
            }
        }
    }

    #[inline(always)]
    fn add(&mut self, word: usize, topic: usize, tokens: i32, logs: &[Log]) {
        let count = &mut self.counts[word * self.topics + topic];
        *count = count.wrapping_add_signed(tokens);
        self.rows[word * self.stride + topic] = logs[grade(*count)];
    }
}
