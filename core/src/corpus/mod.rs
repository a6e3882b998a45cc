//! Documents, cleaned and filtered, as flat word ids.

mod amend;
mod morphemes;
pub mod scope;
mod sequences;

use alloc::{string::String, vec, vec::Vec};
use core::cmp::Reverse;

pub use morphemes::{Morpheme, Morphemes, TooManyForms};
pub use sequences::Sequences;

use crate::{text::Interner, tokenize::WordFilter};

/// The words that analyses count: filtered, in lower case, and with synonyms merged.
#[derive(Clone, Debug, Default)]
pub struct Corpus {
    /// From the most frequent word to the least, ties by spelling.
    pub words: Interner,
    /// Occurrences, by word id.
    pub counts: Vec<u64>,
    pub sequences: Sequences,
}

impl Corpus {
    pub fn new(Morphemes { forms, mut sequences }: Morphemes, filter: &WordFilter) -> Self {
        // A form has two slots, as the verb 가(다) is not the noun 가. Slot 0 takes unwanted tags.
        let slot = |token| {
            let (form, tag) = (Morpheme(token).form() as usize, Morpheme(token).tag());
            usize::from(filter.keeps(tag)) * (1 + 2 * form + usize::from(tag.is_predicate()))
        };
        let mut slot_counts = vec![0_u64; 1 + 2 * forms.len()];
        let starts: Vec<_> =
            forms.strings().iter().map(|form| filter.starts_stopword(form)).collect();
        let read = |&token: &u32| (&forms[Morpheme(token).form()], Morpheme(token).tag());
        sequences.sift(
            #[inline(always)]
            |rest| {
                if starts[Morpheme(rest[0]).form() as usize]
                    && let stopped @ 1.. = filter.cut_stopword(rest.iter().map(read))
                {
                    return (Sequences::DROPPED, stopped);
                }
                let slot = slot(rest[0]);
                slot_counts[slot] += 1;
                // This drops slot 0 without a branch.
                ((slot as u32).wrapping_sub(1), 1)
            },
        );

        let mut tally = Tally::default();
        let mut ids = vec![Sequences::DROPPED; slot_counts.len() - 1];
        for (index, &count) in slot_counts[1..].iter().enumerate().filter(|&(_, &count)| count > 0)
        {
            if let Some(word) = filter.word_for(&forms[index as u32 / 2], index % 2 == 1) {
                ids[index] = tally.add(&word, count);
            }
        }
        let (words, counts, ranks) = tally.ranked();
        ids.iter_mut()
            .filter(|id| **id != Sequences::DROPPED)
            .for_each(|id| *id = ranks[*id as usize]);
        sequences.convert(|index| ids[index as usize]);
        Self { words, counts, sequences }
    }

    /// The corpus whose words are this one's runs of `length` words within a sentence.
    pub fn ngrams(&self, length: usize) -> Self {
        let (mut tally, mut sequences, mut phrase) =
            (Tally::default(), Sequences::default(), String::new());
        for document in 0..self.documents() {
            for run in
                self.sequences.sentences(document).flat_map(|sentence| sentence.windows(length))
            {
                phrase.clear();
                phrase.extend(run.iter().flat_map(|&id| [" ", &self.words[id]]).skip(1));
                sequences.push(tally.add(&phrase, 1));
            }
            sequences.end_sentence();
            sequences.end_document();
        }
        let (words, counts, ranks) = tally.ranked();
        sequences.convert(|id| ranks[id as usize]);
        Self { words, counts, sequences }
    }

    pub fn documents(&self) -> usize {
        self.sequences.documents()
    }

    /// How many words occur at least so often. They are the ids below that number.
    pub fn words_with_count(&self, min_count: u64) -> usize {
        self.counts.partition_point(|&count| count >= min_count)
    }
}

#[derive(Default)]
struct Tally {
    words: Interner,
    counts: Vec<u64>,
}

impl Tally {
    #[inline]
    fn add(&mut self, word: &str, count: u64) -> u32 {
        let id = self.words.intern(word);
        self.counts.resize(self.words.len(), 0);
        self.counts[id as usize] += count;
        id
    }

    /// The words and their counts in a corpus's order, and each old id's place in it.
    fn ranked(self) -> (Interner, Vec<u64>, Vec<u32>) {
        // The first bytes settle most ties without a look at the text.
        let head = |word: &str| {
            word.bytes().chain([0; 8]).take(8).fold(0, |head, byte| head << 8 | u64::from(byte))
        };
        let keys = self
            .words
            .strings()
            .iter()
            .zip(&self.counts)
            .map(|(word, &count)| (Reverse(count), head(word)));
        let mut order: Vec<(_, u32)> = keys.zip(0..).collect();
        order.sort_unstable_by(|a, b| {
            a.0.cmp(&b.0).then_with(|| self.words[a.1].cmp(&self.words[b.1]))
        });
        let mut ranks = vec![0; order.len()];
        order.iter().zip(0..).for_each(|(&(_, id), rank)| ranks[id as usize] = rank);
        let words = order.iter().map(|&(_, id)| &self.words[id]).collect();
        (words, order.iter().map(|&((Reverse(count), _), _)| count).collect(), ranks)
    }
}
