//! Subwords by byte-pair encoding (Sennrich et al. 2016), over characters.

use alloc::{collections::BinaryHeap, format, vec, vec::Vec};
use core::{cmp::Reverse, ops::ControlFlow};

use hashbrown::HashMap;

use super::{
    SPECIALS, Vocabulary,
    segments::{opening, symbols, visit},
};
use crate::{
    seq2seq::{Pieces, Settings},
    text::Interner,
};

/// Short outputs count up to this many times over, so that they shape the pieces as much as the
/// inputs do.
const MOST_OUTPUT_WEIGHT: u64 = 8;
/// A character without a piece can't be told from others or written, only copied. It therefore
/// goes ahead of pairs that are this many times as frequent.
const PRIORITY_OF_CHARACTERS: u64 = 8;

/// How often each segment stands in the inputs and in the outputs.
pub struct Census {
    settings: Settings,
    segments: Interner,
    counts: Vec<[u64; 2]>,
}

impl Census {
    pub fn new(settings: &Settings) -> Self {
        Self { settings: settings.clone(), segments: Interner::default(), counts: Vec::new() }
    }

    pub fn add(&mut self, input: &str, output: &str) {
        let sides = [(input, self.settings.max_input), (output, self.settings.max_output)];
        for (side, (text, mut left)) in sides.into_iter().enumerate() {
            visit(opening(text, left).as_str(), self.settings.pieces, |segment, _| {
                let id = self.segments.intern(segment) as usize;
                self.counts.resize(self.segments.len(), [0; 2]);
                self.counts[id][side] += 1;
                left -= 1;
                if left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
        }
    }

    pub fn into_vocabulary(self) -> Vocabulary {
        let [inputs, outputs] = [0, 1].map(|side| self.counts.iter().map(|c| c[side]).sum::<u64>());
        let output_weight = (inputs / outputs.max(1)).clamp(1, MOST_OUTPUT_WEIGHT);
        let weights = Vec::from_iter(self.counts.iter().map(|[i, o]| i + o * output_weight));
        let room = self.settings.vocab - SPECIALS.len();
        let in_outputs = self.counts.iter().map(|[_, outputs]| *outputs);
        let (pieces, mut kept, uses) = match self.settings.pieces {
            Pieces::Prefixes => {
                let kept = heaviest_first(&weights).take(room).collect();
                (self.segments, kept, in_outputs.collect())
            }
            Pieces::Subwords => {
                let mut merger = Merger::new(&self.segments, weights);
                let (kept, uses) = (merger.choose(room), merger.uses(in_outputs));
                (merger.pieces, kept, uses)
            }
        };
        kept.sort_by_key(|&piece: &u32| Reverse(uses[piece as usize]));
        let kept = kept.iter().map(|&piece| &pieces[piece]);
        Vocabulary {
            pieces: SPECIALS.into_iter().chain(kept).collect(),
            kind: self.settings.pieces,
        }
    }
}

fn heaviest_first(weights: &[u64]) -> impl Iterator<Item = u32> + use<> {
    let mut order = Vec::from_iter(0..weights.len() as u32);
    order.sort_by_key(|&index| Reverse(weights[index as usize]));
    order.into_iter()
}

type Pair = [u32; 2];

struct Merger {
    pieces: Interner,
    /// Each segment as pieces.
    words: Vec<Vec<u32>>,
    weights: Vec<u64>,
    /// A pair's weight, and the words that have held it.
    pairs: HashMap<Pair, (u64, Vec<u32>)>,
    /// Weights here may be out of date, but never too low.
    queue: BinaryHeap<(u64, Reverse<Pair>)>,
}

impl Merger {
    fn new(segments: &Interner, weights: Vec<u64>) -> Self {
        let mut pieces = Interner::default();
        let spell = |text: &str| symbols(text).map(|span| pieces.intern(&text[span])).collect();
        let words = segments.strings().iter().map(spell).collect();
        let mut merger = Self { pieces, words, weights, pairs: HashMap::new(), queue: [].into() };
        let mut fresh = Vec::new();
        (0..merger.words.len()).for_each(|word| merger.count(word, |_| true, &mut fresh));
        merger.enqueue(fresh);
        merger
    }

    /// The pieces to keep: characters and merged pairs, the heavier first.
    fn choose(&mut self, room: usize) -> Vec<u32> {
        let weights = self.uses(self.weights.iter().copied());
        let (mut characters, mut kept) = (heaviest_first(&weights).peekable(), Vec::new());
        while kept.len() < room {
            let pair = self.heaviest_pair();
            let to_beat = pair.map_or(0, |(weight, _)| weight);
            let goes_first = |&c: &u32| weights[c as usize] * PRIORITY_OF_CHARACTERS >= to_beat;
            match (characters.next_if(goes_first), pair) {
                (Some(character), _) => kept.push(character),
                (None, Some((_, pair))) => kept.extend(self.merge(pair)),
                (None, None) => break,
            }
        }
        kept
    }

    /// How often each piece stands in the words, which have these counts.
    fn uses(&self, counts: impl Iterator<Item = u64>) -> Vec<u64> {
        let mut uses = vec![0; self.pieces.len()];
        for (word, count) in self.words.iter().zip(counts) {
            word.iter().for_each(|&piece| uses[piece as usize] += count);
        }
        uses
    }

    fn heaviest_pair(&mut self) -> Option<(u64, Pair)> {
        loop {
            let mut top = self.queue.peek_mut()?;
            let (queued, Reverse(pair)) = *top;
            match self.pairs[&pair].0 {
                weight if weight == queued => return (weight > 1).then_some((weight, pair)),
                weight => top.0 = weight,
            }
        }
    }

    /// Returns the merged piece, unless another pair has already spelt it.
    fn merge(&mut self, pair: Pair) -> Option<u32> {
        let known = self.pieces.len() as u32;
        let merged =
            self.pieces.intern(&format!("{}{}", &self.pieces[pair[0]], &self.pieces[pair[1]]));
        let mut fresh = Vec::new();
        for word in core::mem::take(&mut self.pairs.entry(pair).or_default().1) {
            let (pieces, weight) = (&mut self.words[word as usize], self.weights[word as usize]);
            for &pair in pieces.array_windows() {
                self.pairs.entry(pair).or_default().0 -= weight;
            }
            while let Some(at) = pieces.array_windows().position(|&found| found == pair) {
                pieces[at] = merged;
                pieces.remove(at + 1);
            }
            self.count(word as usize, |pair| pair.contains(&merged), &mut fresh);
        }
        self.enqueue(fresh);
        (merged == known).then_some(merged)
    }

    /// Adds a word's weight to its pairs, and lists it under those that are new in it.
    fn count(&mut self, word: usize, is_new: impl Fn(Pair) -> bool, fresh: &mut Vec<Pair>) {
        for &pair in self.words[word].array_windows() {
            let (weight, holders) = self.pairs.entry(pair).or_default();
            *weight += self.weights[word];
            if is_new(pair) && holders.last() != Some(&(word as u32)) {
                fresh.extend(holders.is_empty().then_some(pair));
                holders.push(word as u32);
            }
        }
    }

    fn enqueue(&mut self, pairs: Vec<Pair>) {
        self.queue.extend(pairs.into_iter().map(|pair| (self.pairs[&pair].0, Reverse(pair))));
    }
}
