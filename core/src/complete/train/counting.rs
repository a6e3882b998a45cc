//! Kneser-Ney smoothing for a pruned model (after Siivola, Hirsimäki and Virpioja 2007): an n-gram
//! that is kept counts once towards the shorter n-gram that ends it, and one that is pruned hands
//! on all of its count.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use super::Text;
use crate::{
    complete::{
        ngrams::{Followers, Ngrams},
        packing::Share,
    },
    job::{Cancelled, Job, Stage, parallel},
};

/// The tokens whose n-grams one thread sorts at a time.
const SLICE_TOKENS: u64 = 1 << 20;
const NONE: u32 = u32::MAX;

struct Gram {
    token: u32,
    /// A token for a bigram, and an index among the bigrams for a trigram.
    context: u32,
    count: u32,
    /// Of all the words after the context, the rare ones too.
    context_count: u32,
    /// Roughly the log-likelihood that the text gains by this n-gram over the shorter one.
    gain: f32,
}

/// Both sorted by context and token.
#[derive(Default)]
struct Grams {
    bigrams: Vec<Gram>,
    trigrams: Vec<Gram>,
    /// For bigrams and trigrams, how many occur once and how many twice.
    rarest: [[u64; 2]; 2],
}

/// Keeps about the `most` n-grams that say most about the next word.
pub async fn count(text: &Text, most: usize, job: Job<'_>) -> Result<Ngrams, Cancelled> {
    let Grams { mut bigrams, mut trigrams, rarest } = count_all(text, most, job).await?;
    let discounts = rarest.map(Discount::new);
    let endings = find_endings(&bigrams, &trigrams);
    weigh(text, &mut bigrams, &mut trigrams, &endings, discounts);
    let least_gain = least_gain(bigrams.iter().chain(&trigrams), most);
    let is_kept = |gram: &Gram| gram.gain > least_gain;

    let mut unigrams = Vec::from_iter(text.word_counts());
    let mut explained = vec![0; text.vocabulary.len()];
    for (trigram, &ending) in trigrams.iter().zip(&endings).filter(|(gram, _)| is_kept(gram)) {
        if text.is_target[trigram.token as usize] {
            let bigram = &mut bigrams[ending];
            bigram.count -= trigram.count - 1;
            explained[bigram.context as usize] += trigram.count - 1;
            unigrams[trigram.token as usize] -= u64::from(trigram.count - 1);
        }
    }
    for bigram in &mut bigrams {
        bigram.context_count -= explained[bigram.context as usize];
        if is_kept(bigram) && text.is_target[bigram.token as usize] {
            unigrams[bigram.token as usize] -= u64::from(bigram.count - 1);
        }
    }
    let kept_bigrams =
        (0..).zip(&bigrams).filter(|(_, gram)| is_kept(gram)).map(|(index, _)| index);
    Ok(Ngrams {
        unigrams: shares(unigrams.into_iter()),
        bigrams: followers(
            text,
            0..text.vocabulary.len() as u32,
            bigrams.iter().filter(|gram| is_kept(gram)),
            discounts[0],
        ),
        trigrams: followers(
            text,
            kept_bigrams,
            trigrams.iter().filter(|gram| is_kept(gram)),
            discounts[1],
        ),
    })
}

pub fn shares(counts: impl Iterator<Item = u64> + Clone) -> Vec<Share> {
    let total = counts.clone().sum::<u64>() as f32;
    counts.map(|count| Share::new(count as f32 / total)).collect()
}

/// Takes the n-grams by ranges of their first token, so that few are in memory at once.
async fn count_all(text: &Text, most: usize, job: Job<'_>) -> Result<Grams, Cancelled> {
    // In a text this long, what occurs once would be pruned anyway.
    let least_count = if text.stream.len() > 4 * most { 2 } else { 1 };
    let (mut grams, ranges) = (Grams::default(), ranges(&text.counts[..text.vocabulary.len()]));
    for slice in ranges.chunks(parallel::threads()) {
        let done = text.counts[..slice[0].start as usize].iter().sum();
        job.step(Stage::CountingNgrams, done, text.stream.len() as u64).await?;
        for part in
            parallel::map(slice.iter().cloned(), |firsts| count_range(text, firsts, least_count))
        {
            let offset = grams.bigrams.len() as u32;
            grams.trigrams.extend(
                part.trigrams
                    .into_iter()
                    .map(|gram| Gram { context: gram.context + offset, ..gram }),
            );
            grams.bigrams.extend(part.bigrams);
            let sums = grams.rarest.as_flattened_mut().iter_mut();
            sums.zip(part.rarest.as_flattened()).for_each(|(sum, count)| *sum += count);
        }
    }
    Ok(grams)
}

/// Each range costs a pass over the text, so a long text has larger ones.
fn ranges(counts: &[u64]) -> Vec<Range<u32>> {
    let full = SLICE_TOKENS.max(counts.iter().sum::<u64>() / 32);
    let (mut ranges, mut start, mut tokens) = (Vec::new(), 0, 0);
    for (end, count) in (1..).zip(counts) {
        tokens += count;
        if tokens >= full || end as usize == counts.len() {
            ranges.push(start..end);
            (start, tokens) = (end, 0);
        }
    }
    ranges
}

fn count_range(text: &Text, firsts: Range<u32>, least_count: usize) -> Grams {
    let mut triples = Vec::new();
    for (position, pair) in text.stream.windows(2).enumerate() {
        if firsts.contains(&pair[0]) {
            triples.push([
                pair[0],
                pair[1],
                text.stream.get(position + 2).copied().unwrap_or(NONE),
            ]);
        }
    }
    triples.sort_unstable_by_key(|&[a, b, c]| {
        u128::from(a) << 64 | u128::from(b) << 32 | u128::from(c)
    });

    let known = text.vocabulary.len() as u32;
    let is_word = |token: u32| token != NONE && (token >= known || text.is_target[token as usize]);
    let words = |triples: &[[u32; 3]], place: usize| {
        triples.iter().filter(|triple| is_word(triple[place])).count() as u32
    };
    let mut grams = Grams::default();
    let mut counts = |order: usize, token: u32, count: usize| {
        if let Some(rare) = grams.rarest[order].get_mut(count - 1) {
            *rare += 1;
        }
        token < known && count >= least_count
    };
    for same_first in triples.chunk_by(|a, b| a[0] == b[0]) {
        let context_count = words(same_first, 1);
        for same_two in same_first.chunk_by(|a, b| a[1] == b[1]) {
            let ([context, token, _], index) = (same_two[0], grams.bigrams.len() as u32);
            let has_bigram = counts(0, token, same_two.len());
            if has_bigram {
                grams.bigrams.push(Gram {
                    token,
                    context,
                    count: same_two.len() as u32,
                    context_count,
                    gain: 0.0,
                });
            }
            let context_count = if has_bigram { words(same_two, 2) } else { 0 };
            for same in same_two.chunk_by(|a, b| a[2] == b[2]) {
                let token = same[0][2];
                if counts(1, token, same.len()) && has_bigram && text.is_target[token as usize] {
                    grams.trigrams.push(Gram {
                        token,
                        context: index,
                        count: same.len() as u32,
                        context_count,
                        gain: 0.0,
                    });
                }
            }
        }
    }
    grams
}

/// For each trigram, the index of the bigram that ends it, which occurs at least as often.
fn find_endings(bigrams: &[Gram], trigrams: &[Gram]) -> Vec<usize> {
    let ending = |trigram: &Gram| {
        let pair = (bigrams[trigram.context as usize].token, trigram.token);
        bigrams.partition_point(|bigram| (bigram.context, bigram.token) < pair)
    };
    trigrams.iter().map(ending).collect()
}

/// Sets the gains. A bigram is worth as much as the best trigram that it starts.
fn weigh(
    text: &Text,
    bigrams: &mut [Gram],
    trigrams: &mut [Gram],
    endings: &[usize],
    discounts: [Discount; 2],
) {
    let gain = |gram: &Gram, discount: Discount, shorter: f32| {
        let count = discount.apply(gram.count);
        count * libm::log1pf(count / gram.context_count as f32 / shorter)
    };
    let words = text.word_counts().sum::<u64>() as f32;
    for bigram in bigrams.iter_mut() {
        let token = bigram.token as usize;
        bigram.gain = match text.is_target[token] {
            true => gain(bigram, discounts[0], text.counts[token] as f32 / words),
            false => f32::NEG_INFINITY,
        };
    }
    for (trigram, &ending) in trigrams.iter_mut().zip(endings) {
        let Gram { count, context_count, .. } = bigrams[ending];
        trigram.gain = gain(trigram, discounts[1], count as f32 / context_count as f32);
        let start = &mut bigrams[trigram.context as usize];
        start.gain = start.gain.max(trigram.gain);
    }
}

/// The gain that no more than `most` n-grams pass.
fn least_gain<'a>(grams: impl Iterator<Item = &'a Gram>, most: usize) -> f32 {
    let mut gains = Vec::from_iter(grams.map(|gram| gram.gain));
    if gains.len() <= most {
        return f32::NEG_INFINITY;
    }
    *gains.select_nth_unstable_by(most, |a, b| b.total_cmp(a)).1
}

/// `grams` are sorted by context, and each context is among `contexts`.
fn followers<'a>(
    text: &Text,
    contexts: impl Iterator<Item = u32>,
    grams: impl Iterator<Item = &'a Gram>,
    discount: Discount,
) -> Followers {
    let (mut followers, mut grams) = (Followers::default(), grams.peekable());
    for context in contexts {
        while let Some(gram) = grams.next_if(|gram| gram.context == context) {
            let share = || Share::new(discount.apply(gram.count) / gram.context_count as f32);
            followers.push(
                gram.token,
                if text.is_target[gram.token as usize] { share() } else { Share::default() },
            );
        }
        followers.end_context();
    }
    followers
}

/// What is taken off a count of 1. Counts of 2, and of 3 or more, lose a little more.
#[derive(Clone, Copy)]
struct Discount(f32);

impl Discount {
    fn new([once, twice]: [u64; 2]) -> Self {
        Self((once as f32 / (once + 2 * twice).max(1) as f32).clamp(0.1, 0.9))
    }

    fn apply(self, count: u32) -> f32 {
        count as f32 - self.0 * libm::sqrtf(count.min(3) as f32)
    }
}
