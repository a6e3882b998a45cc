//! Fits the vectors by stochastic gradient descent, on every thread at once.

use alloc::{string::String, vec, vec::Vec};

use rand::RngExt;

use super::{
    Settings, Text,
    batch::{BATCH, Learner, Shared, WINDOW},
    text::first_by_count,
};
use crate::{
    complete::vectors::{DIM, PLACES, Places, Vectors, part_names, parts_of},
    compute::cpu::SharedRows,
    container::Curve,
    job::{Cancelled, Job, Stage, parallel},
    math::{AliasTable, random_stream},
    text::Interner,
};

const FIRST_RATE: f32 = 0.2;
/// A text of a few lines is one batch, and a few steps on it would teach nothing.
const FEWEST_BATCHES: u64 = 200;
/// In a shorter text every batch moves the same few rows, so full steps, or steps from several
/// threads at once, overshoot.
const SHORT_TEXT: usize = 4096;
/// For each thread between two reports of progress.
const SLICE_BATCHES: u64 = 512;
/// Rivals are drawn by their count to this power, so that rare words come up more often.
const RIVAL_POWER: f32 = 0.75;
/// Of the random numbers that W starts from.
const FIRST_SIZE: f32 = 0.3;

/// The vectors, and the loss through training.
pub async fn fit(
    text: &Text,
    settings: &Settings,
    job: Job<'_>,
) -> Result<(Vectors, Vec<f32>), Cancelled> {
    let names = commonest_parts(text, settings.parts);
    let shared = start(text, &names, settings.seed);
    let batches = ((text.stream.len() * settings.epochs / BATCH) as u64).max(FEWEST_BATCHES);
    let threads = if text.stream.len() < SHORT_TEXT { 1 } else { parallel::threads() };
    let first_rate =
        FIRST_RATE * libm::sqrtf(text.stream.len() as f32 / SHORT_TEXT as f32).min(1.0);
    let mut learners = Vec::from_iter((0..threads).map(|_| Learner::new(names.len())));
    let mut curve = Curve::new(batches);
    let slice = (SLICE_BATCHES * learners.len() as u64).min(curve.steps_in_a_point());
    for first in (0..batches).step_by(slice as usize) {
        job.step(Stage::Training, first * BATCH as u64, batches * BATCH as u64).await?;
        let rate = first_rate * (1.0 - first as f32 / batches as f32);
        let learn = |learner: &mut Learner, batch| {
            learner.learn(
                &shared,
                &window(&text.stream, batch),
                &mut random_stream(settings.seed, batch),
                rate,
            )
        };
        for (_, loss) in parallel::share(&mut learners, first..batches.min(first + slice), learn) {
            curve.add(first, loss);
        }
    }
    let mut places: Places = [[0.0; DIM]; _];
    places.as_flattened_mut().copy_from_slice(shared.places.into_matrix(0..PLACES + 1).values());
    let (inputs, outputs) =
        (shared.inputs.into_matrix(0..names.len()), shared.outputs.into_matrix(0..names.len()));
    Ok((Vectors { names, inputs, outputs, places }, curve.points()))
}

/// Their names, sorted, after the empty one.
fn commonest_parts(text: &Text, most: usize) -> Interner {
    let (mut names, mut counts, mut name) = (Interner::from_iter([""]), vec![0], String::new());
    for (token, count) in text.vocabulary.tokens().iter().zip(&text.counts) {
        let ids = part_names(token, &mut name, |name| names.intern(name));
        counts.resize(names.len(), 0);
        ids.into_iter().for_each(|id| counts[id as usize] += count);
    }
    let counted = counts.into_iter().zip(names.strings().iter()).skip(1);
    let mut kept = Vec::from_iter(first_by_count(counted, most).chain([""]));
    kept.sort_unstable();
    kept.into_iter().collect()
}

fn start<'a>(text: &'a Text, names: &Interner, seed: u64) -> Shared<'a> {
    let mut random = random_stream(seed, u64::MAX);
    let mut scatter = |values: &mut [f32], size: f32| {
        values.fill_with(|| size * (2.0 * random.random::<f32>() - 1.0))
    };
    let table = |rows, fill: &mut dyn FnMut(usize, &mut [f32])| {
        SharedRows::new(rows, DIM, fill).expect("a table of at most 13 MB")
    };
    let drawn = |count: u64| libm::powf(count as f32, RIVAL_POWER);
    Shared {
        inputs: table(names.len(), &mut |row, values| {
            scatter(values, if row == 0 { 0.0 } else { FIRST_SIZE })
        }),
        outputs: table(names.len(), &mut |_, _| ()),
        places: table(PLACES + 1, &mut |_, values| scatter(values, 1.0)),
        parts: parts_of(names, text.forms.iter()),
        is_target: &text.is_target,
        rivals: AliasTable::new(text.word_counts().map(|count| drawn(count).into()).collect()),
        corrections: text.word_counts().map(|count| count as f32 / drawn(count).max(1.0)).collect(),
    }
}

/// Batches start a golden section of the text apart, which covers it evenly and mixes its subjects.
fn window(stream: &[u32], batch: u64) -> [u32; WINDOW] {
    const GOLDEN_SECTION: u64 = 0x9e37_79b9_7f4a_7c15;
    let start =
        ((u128::from(batch.wrapping_mul(GOLDEN_SECTION)) * stream.len() as u128) >> 64) as usize;
    let mut tokens = stream[start..].iter().chain(stream.iter().cycle());
    core::array::from_fn(|_| tokens.next().copied().unwrap_or_default())
}
