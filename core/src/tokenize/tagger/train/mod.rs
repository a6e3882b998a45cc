//! Training a tagger from tagged text.

mod align;
mod error;
mod format;
mod perceptron;
mod rules;
mod text;
mod variation;

use alloc::{string::String, vec::Vec};

pub use error::TaggedTextError;
use perceptron::Perceptron;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};
use text::Sentence;
pub use text::TaggedText;

use super::Tagger;
use crate::{
    job::{Cancelled, Job, Stage},
    math::random_stream,
};

/// Sentences between two reports of progress.
const SLICE: usize = 4096;
/// With the rules, this many weights make a file just under 2 MB.
const MOST_WEIGHTS: usize = 3_200_000;
const WEIGHTS_AN_EOJEOL: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TaggerSettings {
    pub epochs: usize,
    pub seed: u64,
}

impl Default for TaggerSettings {
    fn default() -> Self {
        Self { epochs: 8, seed: 1 }
    }
}

#[derive(Debug)]
pub struct TrainedTagger {
    pub tagger: Tagger,
    /// For each epoch, the share of syllables that weren't yet right by a safe margin.
    pub curve: Vec<f32>,
}

/// The same text and settings give the same model on every machine.
pub async fn train(
    text: &TaggedText,
    settings: TaggerSettings,
    job: Job<'_>,
) -> Result<TrainedTagger, Cancelled> {
    let mut chance = random_stream(settings.seed, 0);
    let size = (text.eojeols() as usize).saturating_mul(WEIGHTS_AN_EOJEOL).min(MOST_WEIGHTS);
    let mut perceptron = Perceptron::new(size);
    let mut rules = rules::Evidence::default();
    let mut order = Vec::from_iter(0..text.sentences());
    let (mut varied, mut curve) = (String::new(), Vec::new());
    let (mut done, total) = (0, text.eojeols() * settings.epochs as u64);
    for epoch in 0..settings.epochs {
        order.shuffle(&mut chance);
        for slice in order.chunks(SLICE) {
            for sentence in slice.iter().map(|&index| text.sentence(index)) {
                if epoch == 0 {
                    rules.count(&sentence);
                }
                let Sentence { text, labels, .. } = sentence;
                variation::respace(text, labels, &mut chance, &mut varied);
                perceptron.learn(&varied, labels);
                if let Some(labels) = variation::fragment(text, labels, &mut chance, &mut varied) {
                    perceptron.learn(&varied, labels);
                }
                done += text.split(' ').count() as u64;
            }
            job.step(Stage::Training, done, total).await?;
        }
        if epoch + 1 == settings.epochs / 4 {
            perceptron.restart_average();
        }
        curve.push(perceptron.take_error_rate());
    }
    let tagger = Tagger::new(perceptron.into_average(), rules.into_rules(text.analyses()));
    Ok(TrainedTagger { tagger, curve })
}
