//! Training on the study's bodies and titles. A front end drives the run, as it has the clock and
//! the place for checkpoints.

use alloc::{boxed::Box, string::String, vec::Vec};

use serde::{Deserialize, Serialize};

use super::{Writing, check_prose};
use crate::{
    compute::{Device, GpuError, Processor},
    container::{CorpusSize, Kind, Manifest},
    embedding::Precision,
    job::{Job, Stage},
    seq2seq::{
        Choices, Pieces, Seq2seqError, Settings, Vocabulary,
        train::{Checkpoint, Pairs, Round, State, Stop, Stream, Text, Trainer, learn_vocabulary},
    },
    study::{Error, Note, Study, models::Model, train::to_json},
};

const EPOCHS: u64 = 10;
/// Ten epochs of a short text are too few steps to learn from.
const FEWEST_STEPS: u64 = 1_000;
const FEWEST_PAIRS_TO_TRUST: usize = 5_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TrainSeq2seqRequest {
    pub choices: Choices,
    /// The run ends at the earlier of these two, or without either where its checkpoint's was to.
    pub steps: Option<u64>,
    pub epochs: Option<u64>,
    /// The pairs to keep for validation.
    pub hold_out: Option<usize>,
    /// Validates on the second source, and holds nothing out.
    pub has_validation_text: bool,
    pub device: Device,
    pub name: String,
    /// The bytes that the model may take, where that is known.
    pub memory: Option<u64>,
}

pub struct Training {
    pub trainer: Trainer,
    /// What to say before the first step.
    pub notes: Vec<Note>,
    last_step: u64,
}

impl Training {
    pub fn is_over(&self) -> bool {
        self.trainer.step() >= self.last_step || self.trainer.has_stalled()
    }

    pub async fn checkpoint(&mut self) -> Result<Vec<u8>, Error> {
        Ok(self.trainer.checkpoint(self.last_step).await?)
    }

    pub async fn advance(&mut self, job: Job<'_>) -> Result<Option<Round>, Error> {
        let [done, total] =
            [self.trainer.step(), self.last_step].map(|steps| self.trainer.pairs_in(steps));
        job.step(Stage::LearningPairs, done, total).await?;
        Ok(self.trainer.advance(self.last_step).await?)
    }
}

impl Study {
    /// Starts a run, or goes on from the file of a checkpoint.
    pub async fn start_seq2seq(
        &mut self,
        request: &TrainSeq2seqRequest,
        checkpoint: Option<Vec<u8>>,
        job: Job<'_>,
    ) -> Result<Training, Error> {
        // A GPU that isn't there is refused before the text is read.
        self.compute.gpu(request.device, 0.0).await?;
        let mut planned = None;
        let (state, text) = match checkpoint.map(|file| Checkpoint::read(&file, &request.choices)) {
            Some(checkpoint) => {
                let checkpoint = checkpoint?;
                planned = Some(checkpoint.last_step);
                let model = checkpoint.model();
                let text = self.pairs(request, &model.vocabulary, &model.settings, job).await?;
                (checkpoint.into_state(&text)?, text)
            }
            None => self.first_state(request, job).await?,
        };
        let (pairs, batch) = (text.training.len(), state.model.settings.batch);
        let last_step = request.last_step(pairs.div_ceil(batch) as u64, planned);
        let [read, written] = text.training.tokens();
        let epochs = last_step as f64 * batch.min(pairs) as f64 / pairs as f64;
        let seconds = 3.0 * epochs * state.model.thread_seconds(read, written);
        let gpu = self.compute.gpu(request.device, seconds).await?;

        let mut notes = notes_on(&text, &state, request);
        let trainer = Trainer::new(state, text, gpu.as_ref());
        let is_too_large = gpu.is_some() && trainer.processor() == Processor::Cpu;
        notes.extend(is_too_large.then_some(Note::GpuGaveWay(GpuError::TooLarge)));
        notes.push(Note::RanOn(trainer.processor()));
        Ok(Training { trainer, notes, last_step })
    }

    /// Makes the run's model the study's. Returns its last round, if that was cut short.
    pub async fn finish_seq2seq(&mut self, training: Training) -> Result<Option<Round>, Error> {
        let (model, round) = training.trainer.finish().await?;
        self.model = Some(Model::Writing(Box::new(Writing::new(model, Precision::F32))));
        Ok(round)
    }

    async fn first_state(
        &self,
        request: &TrainSeq2seqRequest,
        job: Job<'_>,
    ) -> Result<(State, Text), Error> {
        let settings = request.choices.over(&Settings::default())?;
        let vocabulary = learn_vocabulary::<Error>(self.source()?, &settings, job).await?;
        let text = self.pairs(request, &vocabulary, &settings, job).await?;
        let (documents, tokens) = (text.training.len() as u64, text.training.tokens().iter().sum());
        let manifest = Manifest {
            settings: to_json(&settings)?,
            seed: Some(settings.seed),
            corpus: Some(CorpusSize { documents, tokens }),
            ..Manifest::new(Kind::Seq2seq, &request.name)
        };
        Ok((State::new(manifest, settings, vocabulary, request.memory.unwrap_or(u64::MAX))?, text))
    }

    async fn pairs(
        &self,
        request: &TrainSeq2seqRequest,
        vocabulary: &Vocabulary,
        settings: &Settings,
        job: Job<'_>,
    ) -> Result<Text, Error> {
        let no_pairs = match settings.pieces {
            Pieces::Subwords => Seq2seqError::NoPairs,
            Pieces::Prefixes => Seq2seqError::NoPrefixes,
        };
        let read = async |source| {
            check_prose(source)?;
            let pairs = Pairs::read::<Error>(source, vocabulary, settings, job).await?;
            if pairs.is_empty() { Err(Error::from(no_pairs.clone())) } else { Ok(pairs) }
        };
        let mut training = read(self.source()?).await?;
        if request.has_validation_text {
            return Ok(Text { training, validation: read(self.second_source()?).await? });
        }
        Error::check_range("hold-out", request.hold_out.unwrap_or(0), 0, training.len() - 1)?;
        let validation =
            training.hold_out(request.hold_out, &mut Stream::HoldingOut.of(settings.seed));
        Ok(Text { training, validation })
    }
}

impl TrainSeq2seqRequest {
    fn last_step(&self, steps_in_an_epoch: u64, planned: Option<u64>) -> u64 {
        let by_epochs = self.epochs.map(|epochs| epochs.saturating_mul(steps_in_an_epoch));
        let usual = (EPOCHS * steps_in_an_epoch).max(FEWEST_STEPS);
        by_epochs.into_iter().chain(self.steps).min().or(planned).unwrap_or(usual)
    }
}

fn notes_on(
    Text { training, validation }: &Text,
    state: &State,
    request: &TrainSeq2seqRequest,
) -> Vec<Note> {
    let plan = Note::LearningPairs {
        pairs: training.len(),
        held_out: validation.len(),
        are_latest: validation.has_dates() && !request.has_validation_text,
        pieces: state.model.vocabulary.size(),
        parameters: state.model.parameters(),
    };
    let few = (training.len() < FEWEST_PAIRS_TO_TRUST).then_some(Note::FewPairs);
    [Note::unpaired(training.skipped), Some(plan), few].into_iter().flatten().collect()
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Seq2seq(error) => error.into(),
            Stop::Gpu(error) => error.into(),
            Stop::Model(error) => error.into(),
        }
    }
}
