//! Skip-gram with negative sampling (Mikolov et al. 2013): each word of a window predicts its
//! centre.

use alloc::vec::Vec;
use core::{array, ops::Range};

use rand::Rng;

use super::example::{Example, INPUTS, TARGETS};
use crate::{
    corpus::Sequences,
    embedding::Settings,
    math::{AliasTable, Random, below},
};

/// Negatives are drawn by count to this power.
const NOISE_POWER: f64 = 0.75;
/// A piece of text draws negatives for this many windows, and then goes through them again. Their
/// rows are most of what training fetches from memory, or from another core's cache.
const WINDOWS_OF_NEGATIVES: usize = 32;

pub struct SkipGram<'a> {
    text: &'a Sequences,
    /// Out of 2³², how often each word is kept. Words too rare to have a vector come after these.
    kept_shares: Vec<u32>,
    noise: AliasTable,
    window: usize,
    negative: usize,
}

/// Space that is used again from one piece of text to the next. Threads' spaces stand side by
/// side, so each is aligned to cache lines of its own.
#[derive(Default)]
#[repr(align(128))]
pub struct Examples {
    pub list: Vec<Example>,
    kept: Vec<u32>,
    negatives: Vec<u32>,
}

impl<'a> SkipGram<'a> {
    pub fn new(text: &'a Sequences, counts: &[u64], settings: &Settings) -> Self {
        let threshold = settings.sample * counts.iter().sum::<u64>() as f64;
        let kept_share = |&count: &u64| {
            let rarity = if threshold > 0.0 { threshold / count as f64 } else { 1.0 };
            ((libm::sqrt(rarity) + rarity) * f64::from(u32::MAX)) as u32
        };
        let noise = counts.iter().map(|&count| libm::pow(count as f64, NOISE_POWER));
        Self {
            text,
            kept_shares: counts.iter().map(kept_share).collect(),
            noise: AliasTable::new(noise.collect()),
            window: settings.window,
            negative: settings.negative,
        }
    }

    pub fn most_examples_for_a_token(settings: &Settings) -> usize {
        (2 * settings.window).div_ceil(INPUTS) * (settings.negative + 1).div_ceil(TARGETS)
    }

    /// Adds the examples whose centres are among `tokens`.
    pub fn generate(&self, tokens: Range<usize>, random: &mut Random, examples: &mut Examples) {
        let Examples { list, kept, negatives } = examples;
        negatives.resize(WINDOWS_OF_NEGATIVES * self.negative, 0);
        negatives.fill_with(|| self.noise.draw(random));
        let mut negatives = negatives.chunks_exact(self.negative).cycle();
        // Windows at the edges reach outside; twice as far allows for the words that are dropped.
        let margin = 2 * self.window;
        for sentence in self.text.sentences_touching(tokens.clone()) {
            let (start, end) = (tokens.start.max(sentence.start), tokens.end.min(sentence.end));
            kept.clear();
            let first =
                self.thin(start.saturating_sub(margin).max(sentence.start)..start, random, kept);
            let last = self.thin(start..end, random, kept);
            self.thin(end..sentence.end.min(end + margin), random, kept);
            for (centre, negatives) in (first..last).zip(&mut negatives) {
                let reach = 1 + below(random.next_u32(), self.window);
                add_window(kept, centre, reach, negatives, list);
            }
        }
    }

    /// Appends the tokens that survive subsampling, and gives the new length.
    fn thin(&self, tokens: Range<usize>, random: &mut Random, kept: &mut Vec<u32>) -> usize {
        let mut length = kept.len();
        kept.resize(length + tokens.len(), 0);
        // Every token is written and only a survivor is stepped over: a branch would be a coin toss.
        for &word in &self.text.tokens()[tokens] {
            kept[length] = word;
            let share = self.kept_shares.get(word as usize).copied().unwrap_or(0);
            length += usize::from(random.next_u32() < share);
        }
        kept.truncate(length);
        length
    }
}

#[inline(always)]
fn add_window(
    words: &[u32],
    centre: usize,
    reach: usize,
    negatives: &[u32],
    list: &mut Vec<Example>,
) {
    // Context words are numbered as if the centre weren't there, which makes them `start..end`.
    let (mut start, end) = (centre.saturating_sub(reach), (centre + reach).min(words.len() - 1));
    while start < end {
        let inputs = array::from_fn(|slot| {
            let place = (start + slot).min(end - 1);
            words[place + usize::from(place >= centre)]
        });
        let input_count = (end - start).min(INPUTS) as u16;
        // Target 0 is the centre, and the negatives follow it.
        let target =
            |number: usize| *negatives.get(number.wrapping_sub(1)).unwrap_or(&words[centre]);
        for first in (0..negatives.len() + 1).step_by(TARGETS) {
            list.push(Example {
                inputs,
                targets: array::from_fn(|slot| target(first + slot)),
                input_count,
                target_count: (negatives.len() + 1 - first).min(TARGETS) as u8,
                true_count: (first == 0).into(),
            });
        }
        start += INPUTS;
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec;

    use super::*;
    use crate::math::random_stream;

    fn generate(
        sentences: &[&[u32]],
        counts: &[u64],
        settings: Settings,
        tokens: Range<usize>,
    ) -> Vec<Example> {
        let (mut text, mut examples) = (Sequences::default(), Examples::default());
        for sentence in sentences {
            sentence.iter().for_each(|&word| text.push(word));
            text.end_sentence();
        }
        SkipGram::new(&text, counts, &settings).generate(
            tokens,
            &mut random_stream(1, 0),
            &mut examples,
        );
        examples.list
    }

    #[test]
    fn windows_pass_a_pieces_edge_and_rare_words_but_not_a_sentences_end() {
        let settings = Settings { window: 1, sample: 0.0, ..Settings::default() };
        let examples = generate(&[&[0, 1, 9, 2], &[], &[3], &[4, 5, 6]], &[1; 7], settings, 1..6);
        let windows = examples
            .iter()
            .map(|each| (each.targets[0], each.inputs[..each.input_count.into()].to_vec()));
        assert_eq!(Vec::from_iter(windows), [(1, vec![0, 2]), (2, vec![1]), (4, vec![5])]);
    }

    #[test]
    fn wide_windows_and_many_negatives_take_several_examples() {
        let settings = Settings { window: 1000, negative: 7, sample: 0.0, ..Settings::default() };
        let examples = generate(&[&[0; 14]], &[14], settings, 7..8);
        let shapes =
            examples.iter().map(|each| (each.input_count, each.target_count, each.true_count));
        assert_eq!(Vec::from_iter(shapes), [(10, 6, 1), (10, 2, 0), (3, 6, 1), (3, 2, 0)]);
    }

    #[test]
    fn a_frequent_word_is_thinned_as_in_word2vec() {
        let settings = Settings { sample: 0.04, ..Settings::default() };
        let kept = generate(&[&[0; 10_000]], &[10_000], settings, 0..10_000).len();
        assert!(kept.abs_diff(2_400) < 150, "√0.04 + 0.04 of them should stay, not {kept}");
    }
}
