//! The pauses at which a run measures its model, and early stopping.

use alloc::{string::String, vec::Vec};
use core::mem;

use super::{STEPS_BETWEEN_AVERAGES, Trainer, lessons};
use crate::{
    compute::{GpuError, dense::Engine},
    seq2seq::{Decoding, Output},
};

/// A round is an epoch, within these bounds.
const STEPS_IN_A_ROUND: [u64; 2] = [48, 512];
/// Rounds without a lower validation loss, after which training stops.
const PATIENCE: usize = 3;
const SAMPLES: usize = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct Round {
    pub step: u64,
    pub epochs: f64,
    /// In nats for each token, with dropout and sampling.
    pub loss: f32,
    pub validation: Option<f32>,
    /// A pair's own output, and the model's.
    pub samples: Vec<[String; 2]>,
}

impl Trainer {
    pub(super) fn steps_in_a_round(&self) -> u64 {
        let steps = self.steps_in_an_epoch().clamp(STEPS_IN_A_ROUND[0], STEPS_IN_A_ROUND[1]);
        steps.next_multiple_of(STEPS_BETWEEN_AVERAGES)
    }

    /// Whether the validation loss has stopped falling.
    pub fn has_stalled(&self) -> bool {
        rounds_since_best(&self.model.manifest.validation) >= PATIENCE
    }

    pub(super) async fn close_round(&mut self) -> Result<Round, GpuError> {
        let loss =
            (mem::take(&mut self.tally.loss) / mem::take(&mut self.tally.tokens) as f64) as f32;
        let mut engine = Engine::new(&self.model.weights, self.engine.gpu());
        let validation = self.validate(&mut engine).await?;
        let samples = self.samples(&mut engine).await?;
        self.model.manifest.curve.push(loss);
        self.model.manifest.validation.extend(validation);
        if validation.is_some() && rounds_since_best(&self.model.manifest.validation) == 0 {
            self.tally.best = Some(self.model.weights.clone());
        }
        let epochs = self.tally.step as f64 / self.steps_in_an_epoch() as f64;
        Ok(Round { step: self.tally.step, epochs, loss, validation, samples })
    }

    async fn validate(&self, engine: &mut Engine) -> Result<Option<f32>, GpuError> {
        let held_out = &self.text.validation;
        let mut pairs = Vec::from_iter(held_out.iter());
        pairs.sort_by_key(|pair| (pair.output.len(), pair.input.len()));
        for batch in pairs.chunks(self.model.settings.batch.max(32 * engine.lanes())) {
            lessons::run(engine, &self.model.network, batch, None);
        }
        let loss = engine.take_loss().await? / held_out.tokens()[1] as f64;
        Ok((!held_out.is_empty()).then_some(loss as f32))
    }

    /// Other pairs in each round.
    async fn samples(&self, engine: &mut Engine) -> Result<Vec<[String; 2]>, GpuError> {
        let Self { model, text, .. } = self;
        let pairs = if text.validation.is_empty() { &text.training } else { &text.validation };
        let first = model.manifest.curve.len() * SAMPLES;
        let shown =
            (first..first + SAMPLES.min(pairs.len())).map(|index| pairs.get(index % pairs.len()));
        let inputs = Vec::from_iter(shown.clone().map(|pair| pair.input));
        let decoding = Decoding { beam: 1, outputs: 1, allows_repeats: false };
        let written = model.write(engine, &inputs, decoding).await?.into_iter();
        let texts = written.map(|outputs| outputs.iter().map(Output::text).collect());
        Ok(shown
            .zip(texts)
            .map(|(pair, text)| [model.vocabulary.spell(pair.output), text])
            .collect())
    }
}

fn rounds_since_best(losses: &[f32]) -> usize {
    let lowest = losses.iter().enumerate().min_by(|a, b| a.1.total_cmp(b.1));
    lowest.map_or(0, |(round, _)| losses.len() - 1 - round)
}
