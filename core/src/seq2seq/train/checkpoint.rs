//! A run's whole state in a file. It is a model too: that of the average so far.

use alloc::{rc::Rc, string::ToString, vec::Vec};

use sha2::{Digest, Sha256};

use super::{State, Stop, Tally, Text, Trainer};
use crate::{
    container::{Container, Kind, ModelError},
    embedding::{Precision, VECTORS},
    seq2seq::{Choices, Seq2seq, Seq2seqError, model::read_weights},
};

/// The step, the tokens since the last round, the step at which the run was to end, and whether the average is
/// the best so far.
const COUNTS: &str = "run.counts";
const LOSS: &str = "run.loss";
const TEXT_DIGEST: &str = "run.text";
/// Before the names of the latest weights, and of Adam's moments.
const PREFIXES: [&str; 3] = ["run.weights.", "run.means.", "run.squares."];
const BEST: &str = "run.best.";

pub struct Checkpoint {
    state: State,
    text_digest: Vec<u8>,
    pub last_step: u64,
}

fn counts(file: &Container) -> Result<[u64; 4], Stop> {
    if !file.holds(COUNTS) {
        return Err(Seq2seqError::NotACheckpoint.into());
    }
    let counts = file.list::<u64>(COUNTS)?.try_into().ok();
    let is_sound = |counts: &[u64; 4]| counts[0] < 1 << 48 && counts[1] < 1 << 48;
    Ok(counts.filter(is_sound).ok_or_else(|| ModelError::invalid(COUNTS))?)
}

impl Checkpoint {
    /// Fails if a choice differs from the run's settings.
    pub fn read(file: &[u8], choices: &Choices) -> Result<Self, Stop> {
        let file = Container::open_as(file, Kind::Seq2seq)?;
        let [step, tokens, last_step, is_best] = counts(&file)?;
        let model = Seq2seq::read(&file)?;
        let chosen = serde_json::to_value(choices.over(&model.settings)?).unwrap_or_default();
        for (setting, value) in chosen.as_object().into_iter().flatten() {
            let was = &model.manifest.settings[setting];
            if was != value {
                let was = was.as_str().map_or_else(|| was.to_string(), Into::into);
                return Err(
                    Seq2seqError::OtherSetting { setting: setting.replace('_', "-"), was }.into()
                );
            }
        }
        let read = |prefix| read_weights(&file, &model.network, prefix);
        let best = match file.holds(&[BEST, VECTORS].concat()) {
            true => Some(read(BEST)?),
            false => (is_best == 1).then(|| model.weights.clone()),
        };
        let tally = Tally { step, tokens, loss: file.list::<f64>(LOSS)?.iter().sum(), best };
        let [weights, means, squares] = PREFIXES.map(read);
        let state = State { weights: weights?, moments: [means?, squares?], tally, model };
        Ok(Self { state, text_digest: file.list(TEXT_DIGEST)?, last_step })
    }

    pub fn model(&self) -> &Seq2seq {
        &self.state.model
    }

    /// Fails unless the run had this text.
    pub fn into_state(self, text: &Text) -> Result<State, Seq2seqError> {
        if self.text_digest == digest(text) { Ok(self.state) } else { Err(Seq2seqError::OtherText) }
    }
}

impl Trainer {
    pub async fn checkpoint(&mut self, last_step: u64) -> Result<Vec<u8>, Stop> {
        let (weights, [means, squares]) =
            (self.engine.weights().await?, self.engine.moments().await?);
        let (model, Tally { step, tokens, loss, best }) = (&self.model, &self.tally);
        let is_best = best.as_ref().is_some_and(|best| Rc::ptr_eq(best, &model.weights));
        let best = best.iter().filter(|_| !is_best).map(|best| (BEST, best));
        let file = (PREFIXES.into_iter().zip([&weights, &means, &squares]).chain(best))
            .fold(model.parts(Precision::F32), |file, (prefix, weights)| {
                model.with_weights(file, prefix, weights, Precision::F32)
            })
            .copy(COUNTS, &[4], &[*step, *tokens, last_step, is_best.into()])
            .copy(LOSS, &[1], &[*loss])
            .copy(TEXT_DIGEST, &[32], &digest(&self.text));
        Ok(file.finish(&model.manifest)?)
    }
}

fn digest(text: &Text) -> [u8; 32] {
    let mut digest = Sha256::new();
    text.training.add_to(&mut digest);
    text.validation.add_to(&mut digest);
    digest.finalize().into()
}
