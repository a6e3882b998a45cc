//! Text as examples for negative sampling (Mikolov et al. 2013). Each word is a target in turn, and
//! the methods differ only in which inputs predict it.

use alloc::vec::Vec;
use core::{array, ops::Range};

use rand::Rng;

use super::example::{Example, Examples, INPUTS, Member, TARGETS};
use crate::{
    corpus::Sequences,
    embedding::{Settings, subwords::Spellings},
    math::{AliasTable, Random, below},
};

/// Negatives are drawn by count to this power.
const NOISE_POWER: f64 = 0.75;

/// What predicts the centre of a window. Documents' rows follow the words'.
pub enum Predictor {
    /// Skip-gram.
    EachWord,
    /// fastText.
    EachSpelling(Spellings),
    /// Doc2Vec's DBOW (Le and Mikolov 2014), with skip-gram beside it for the words.
    EachWordAndDocument,
    /// CBOW.
    MeanOfWords,
    /// Doc2Vec's DM.
    MeanOfWordsAndDocument,
    /// DBOW once the words are settled.
    Document,
}

pub struct Generator<'a> {
    pub predictor: Predictor,
    text: &'a Sequences,
    /// Out of 2³², how often each word is kept. Words too rare to have a vector come after these.
    kept_shares: Vec<u32>,
    noise: AliasTable,
    window: usize,
    negative: usize,
}

/// The most that a piece of text can give.
#[derive(Clone, Copy)]
pub struct Yield {
    pub examples: usize,
    pub bags: usize,
    pub members: usize,
}

/// Space that is used again from one piece of text to the next. Threads' spaces stand side by
/// side, so each is aligned to cache lines of its own.
#[derive(Default)]
#[repr(align(128))]
pub struct Scratch {
    pub examples: Examples,
    kept: Vec<u32>,
    negatives: Vec<u32>,
}

impl<'a> Generator<'a> {
    pub fn new(
        predictor: Predictor,
        text: &'a Sequences,
        counts: &[u64],
        settings: &Settings,
    ) -> Self {
        let threshold = settings.sample * counts.iter().map(|&count| count as f64).sum::<f64>();
        let kept_share = |&count: &u64| {
            let rarity = if threshold > 0.0 { threshold / count as f64 } else { 1.0 };
            ((libm::sqrt(rarity) + rarity) * f64::from(u32::MAX)) as u32
        };
        let noise = counts.iter().map(|&count| libm::pow(count as f64, NOISE_POWER));
        Self {
            predictor,
            text,
            kept_shares: counts.iter().map(kept_share).collect(),
            noise: AliasTable::new(noise.collect()),
            window: settings.window,
            negative: settings.negative,
        }
    }

    pub fn most_from(&self, tokens: usize) -> Yield {
        let context = 2 * self.window;
        let (inputs, bags, members) = match &self.predictor {
            Predictor::EachWord => (context, 0, 0),
            Predictor::EachWordAndDocument => (context + 1, 0, 0),
            Predictor::EachSpelling(spellings) => {
                (context, tokens + context, spellings.most_members())
            }
            _ => (1, tokens, context + 1),
        };
        let examples = tokens * inputs.div_ceil(INPUTS) * (self.negative + 1).div_ceil(TARGETS);
        Yield { examples, bags, members: bags * members }
    }

    /// No example uses a bag once one that is this much later has been used.
    pub fn bag_life(&self) -> usize {
        if matches!(self.predictor, Predictor::EachSpelling(_)) { 2 * self.window + 1 } else { 2 }
    }

    /// Adds the examples whose centres are among `tokens`. Negatives are drawn for so many
    /// `fresh_windows`, and then come round again.
    pub fn generate(
        &self,
        tokens: Range<usize>,
        fresh_windows: usize,
        random: &mut Random,
        scratch: &mut Scratch,
    ) {
        let Scratch { examples, kept, negatives } = scratch;
        negatives.resize(fresh_windows.min(tokens.len()) * self.negative, 0);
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
            let unreached = first.saturating_sub(self.window);
            let words = &kept[unreached..kept.len().min(last + self.window)];
            let centres = first - unreached..last - unreached;
            let windows = centres.zip(&mut negatives).map(|(centre, negatives)| {
                Window::new(words, centre, 1 + below(random.next_u32(), self.window), negatives)
            });
            self.add_sentence(start, words, windows, examples);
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

    fn add_sentence<'w>(
        &self,
        first_token: usize,
        words: &[u32],
        windows: impl Iterator<Item = Window<'w>>,
        examples: &mut Examples,
    ) {
        let document = || (self.kept_shares.len() + self.text.document_at(first_token)) as u32;
        match &self.predictor {
            Predictor::EachWord => windows.for_each(|window| {
                window.predict(window.size, |slot| words[window.place(slot)], examples);
            }),
            Predictor::EachSpelling(spellings) => {
                let first = examples.bag_ends.len();
                for &word in words {
                    examples.add_bag(spellings.of(word as usize).iter().copied());
                }
                windows.for_each(|window| {
                    let bag = |slot| (first + window.place(slot)) as u32;
                    window.predict(window.size, bag, examples);
                });
            }
            Predictor::EachWordAndDocument => {
                let document = document();
                windows.for_each(|window| {
                    let row = |slot: usize| {
                        slot.checked_sub(1).map_or(document, |slot| words[window.place(slot)])
                    };
                    window.predict(window.size + 1, row, examples);
                });
            }
            Predictor::MeanOfWords => {
                windows.for_each(|window| window.predict_by_mean(words, None, examples));
            }
            Predictor::MeanOfWordsAndDocument => {
                let document = Some(document());
                windows.for_each(|window| window.predict_by_mean(words, document, examples));
            }
            Predictor::Document => {
                let document = Some(document());
                windows.for_each(|window| {
                    Window { size: 0, ..window }.predict_by_mean(words, document, examples);
                });
            }
        }
    }
}

/// A word to predict, and the places in its sentence of the words around it.
#[derive(Clone, Copy)]
struct Window<'a> {
    word: u32,
    negatives: &'a [u32],
    start: usize,
    centre: usize,
    /// Without the centre.
    size: usize,
}

impl<'a> Window<'a> {
    #[inline(always)]
    fn new(words: &[u32], centre: usize, reach: usize, negatives: &'a [u32]) -> Self {
        let start = centre.saturating_sub(reach);
        let size = (centre + reach).min(words.len() - 1) - start;
        Self { word: words[centre], negatives, start, centre, size }
    }

    #[inline(always)]
    fn place(&self, slot: usize) -> usize {
        self.start + slot + usize::from(self.start + slot >= self.centre)
    }

    #[inline(always)]
    fn predict(&self, count: usize, input: impl Fn(usize) -> u32, examples: &mut Examples) {
        // Target 0 is the centre, and the negatives follow it.
        let target =
            |number: usize| *self.negatives.get(number.wrapping_sub(1)).unwrap_or(&self.word);
        let target_count = self.negatives.len() + 1;
        for start in (0..count).step_by(INPUTS) {
            let inputs = array::from_fn(|slot| input((start + slot).min(count - 1)));
            for first in (0..target_count).step_by(TARGETS) {
                examples.list.push(Example {
                    inputs,
                    targets: array::from_fn(|slot| target(first + slot)),
                    input_count: (count - start).min(INPUTS) as u16,
                    target_count: (target_count - first).min(TARGETS) as u8,
                    true_count: (first == 0).into(),
                });
            }
        }
    }

    #[inline(always)]
    fn predict_by_mean(&self, words: &[u32], document: Option<u32>, examples: &mut Examples) {
        let count = self.size + usize::from(document.is_some());
        if count > 0 {
            let (bag, share) = (examples.bag_ends.len() as u32, (count as f32).recip());
            let rows = (0..self.size).map(|slot| words[self.place(slot)]).chain(document);
            examples.add_bag(rows.map(|row| Member { row, share }));
            self.predict(1, |_| bag, examples);
        }
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec;

    use super::*;
    use crate::math::random_stream;

    /// Each sentence is a document.
    fn generate(
        predictor: Predictor,
        sentences: &[&[u32]],
        counts: &[u64],
        settings: Settings,
        tokens: Range<usize>,
    ) -> Examples {
        let (mut text, mut scratch) = (Sequences::default(), Scratch::default());
        for sentence in sentences {
            sentence.iter().for_each(|&word| text.push(word));
            text.end_sentence();
            text.end_document();
        }
        let generator = Generator::new(predictor, &text, counts, &settings);
        generator.generate(tokens, 32, &mut random_stream(1, 0), &mut scratch);
        scratch.examples
    }

    /// Each centre, with the rows of each of its inputs.
    fn windows(predictor: Predictor) -> Vec<(u32, Vec<Vec<u32>>)> {
        let settings = Settings { window: 1, sample: 0.0, ..Settings::default() };
        let sentences: [&[u32]; 4] = [&[0, 1, 9, 2], &[], &[3], &[4, 5, 6]];
        let examples = generate(predictor, &sentences, &[1; 7], settings, 1..6);
        let rows = |&input: &u32| match examples.has_bags() {
            true => examples.members[examples.bag(input)].iter().map(|each| each.row).collect(),
            false => vec![input],
        };
        let window = |each: &Example| {
            (each.targets[0], each.inputs[..each.input_count.into()].iter().map(rows).collect())
        };
        examples.list.iter().map(window).collect()
    }

    #[test]
    fn windows_pass_a_pieces_edge_and_rare_words_but_not_a_sentences_end() {
        let apart = [(1, vec![vec![0], vec![2]]), (2, vec![vec![1]]), (4, vec![vec![5]])];
        assert_eq!(windows(Predictor::EachWord), apart);
        let together = [(1, vec![vec![0, 2]]), (2, vec![vec![1]]), (4, vec![vec![5]])];
        assert_eq!(windows(Predictor::MeanOfWords), together);
    }

    #[test]
    fn a_document_joins_each_of_its_windows() {
        let apart = [(3, vec![vec![9]]), (4, vec![vec![10], vec![5]])];
        assert_eq!(windows(Predictor::EachWordAndDocument)[2..], apart);
        let together = [(3, vec![vec![9]]), (4, vec![vec![5, 10]])];
        assert_eq!(windows(Predictor::MeanOfWordsAndDocument)[2..], together);
        assert_eq!(windows(Predictor::Document)[0], (1, vec![vec![7]]));
    }

    #[test]
    fn wide_windows_and_many_negatives_take_several_examples() {
        let settings = Settings { window: 1000, negative: 7, sample: 0.0, ..Settings::default() };
        let examples = generate(Predictor::EachWord, &[&[0; 14]], &[14], settings, 7..8).list;
        let shapes =
            examples.iter().map(|each| (each.input_count, each.target_count, each.true_count));
        assert_eq!(Vec::from_iter(shapes), [(10, 6, 1), (10, 2, 0), (3, 6, 1), (3, 2, 0)]);
    }

    #[test]
    fn a_frequent_word_is_thinned_as_in_word2vec() {
        let settings = Settings { sample: 0.04, ..Settings::default() };
        let examples =
            generate(Predictor::EachWord, &[&[0; 10_000]], &[10_000], settings, 0..10_000);
        let kept = examples.list.len();
        assert!(kept.abs_diff(2_400) < 150, "√0.04 + 0.04 of them should stay, not {kept}");
    }
}
