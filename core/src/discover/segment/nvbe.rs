//! Normalised variation of branching entropy (Magistry and Sagot 2012), then a unigram model
//! estimated again and again from its own output.

use alloc::{vec, vec::Vec};

use super::{
    Runs, WordList,
    grams::{Grams, LEFT, NONE, RIGHT, SIDES, SLICE},
    words::{Path, Score, score},
};
use crate::job::{Cancelled, Job, Stage, parallel};

const LONGEST: usize = 4;
const ROUNDS: usize = 3;
/// The characters that make up most of a text are far above the mean of all characters, which the
/// many rare ones pull down. Without this the first round leaves too many alone.
const SINGLE_CHARACTER_HANDICAP: f32 = 3.0;
/// Added to each count, so that a word missed in one round can be found in the next.
const SMOOTHING: f32 = 0.5;

pub async fn learn(runs: Runs, job: Job<'_>) -> Result<WordList, Cancelled> {
    let grams = Grams::count(runs, LONGEST, job).await?;
    let (mut scores, mut total) = (autonomy(&grams), 1.0);
    for _ in 0..ROUNDS {
        let counts = count_words(&grams, &scores, job).await?;
        total = counts.iter().sum::<u32>().max(1) as f32;
        for (length, level) in grams.levels() {
            let unseen = unigram(0, total, length);
            for gram in level {
                scores[gram] =
                    if counts[gram] == 0 { unseen } else { unigram(counts[gram], total, length) };
            }
        }
    }
    Ok(WordList::new(&grams, &scores, unigram(0, total, 1)))
}

/// How much a string's outermost characters raise the entropy on their sides, times its length.
fn autonomy(grams: &Grams) -> Vec<Score> {
    let rises = SIDES.map(|side| {
        grams.standardised(|gram| {
            let shorter = grams.all.get(gram.shorter[side] as usize);
            gram.entropy[side] - shorter.map_or(0.0, |shorter| shorter.entropy[side])
        })
    });
    let mut scores = Vec::new();
    for (length, level) in grams.levels() {
        let handicap = if length == 1 { SINGLE_CHARACTER_HANDICAP } else { 0.0 };
        scores.extend(level.map(|gram| {
            score((rises[LEFT][gram] + rises[RIGHT][gram] - handicap) * length as f32)
        }));
    }
    scores
}

/// The penalty on length keeps frequent phrases from fusing.
fn unigram(count: u32, total: f32, length: usize) -> Score {
    score(libm::logf((count as f32 + SMOOTHING) / total) - (2 * (length - 1).pow(2)) as f32)
}

/// How often each gram is a word when the whole text is cut by these scores.
async fn count_words(grams: &Grams, scores: &[Score], job: Job<'_>) -> Result<Vec<u32>, Cancelled> {
    let mut counts = vec![0; scores.len()];
    let starts: Vec<_> = (0..grams.text.len()).step_by(SLICE).collect();
    for starts in starts.chunks(parallel::threads()) {
        job.step(Stage::Discovering, 0, 0).await?;
        for words in parallel::map(starts, |&start| words_of_slice(grams, scores, start)) {
            words.into_iter().for_each(|gram| counts[gram as usize] += 1);
        }
    }
    Ok(counts)
}

fn words_of_slice(grams: &Grams, scores: &[Score], first: usize) -> Vec<u32> {
    let length = SLICE.min(grams.text.len() - first);
    let at: [&[u32]; LONGEST] =
        core::array::from_fn(|level| &grams.at[level][first..first + length]);
    let gram = |word: &core::ops::Range<usize>| at[word.len() - 1][word.start];
    // Only a run's edge is a single character without a gram.
    let score = |word| scores.get(gram(&word) as usize).copied().or((word.len() == 1).then_some(0));
    Path::default()
        .best(length, LONGEST, score)
        .map(|word| gram(&word))
        .filter(|&gram| gram != NONE)
        .collect()
}
