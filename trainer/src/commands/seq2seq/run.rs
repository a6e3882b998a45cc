//! A run against the clock: its reports, its checkpoints, and Ctrl-C.

use std::{
    path::PathBuf,
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, Instant},
};

use natmal_core::{
    seq2seq::train::Round,
    study::{Error, Study, TrainSeq2seqRequest, Training},
};

use crate::{console::Console, failure::Failure, files::Target};

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub struct Session<'a> {
    pub console: &'a Console,
    pub checkpoint: Target,
    /// The checkpoint's.
    pub path: PathBuf,
    pub limit: Option<Duration>,
    /// Between checkpoints.
    pub period: Duration,
}

impl Session<'_> {
    pub async fn train(
        &self,
        study: &mut Study,
        request: TrainSeq2seqRequest,
        earlier: Option<Vec<u8>>,
    ) -> Result<(), Failure> {
        let (started, console) = (Instant::now(), self.console);
        let mut training = study.start_seq2seq(&request, earlier, console.job()).await.map_err(
            |error| match error {
                Error::Model(_) => Failure::Model { path: self.path.clone(), error },
                error => error.into(),
            },
        )?;
        training.notes.iter().for_each(|note| console.note(note));
        ctrlc::set_handler(|| IS_INTERRUPTED.store(true, Ordering::Relaxed))?;

        let (mut saved, mut pace) = (Instant::now(), Pace::from(&training));
        while !training.is_over() && self.limit.is_none_or(|limit| started.elapsed() < limit) {
            let speed = pace.speed(&training);
            if let Some(round) = training.advance(console.job()).await? {
                self.report(&round, speed);
                pace = Pace::from(&training);
            }
            if IS_INTERRUPTED.load(Ordering::Relaxed) {
                self.save(&mut training, false).await?;
                return Err(Failure::Interrupted {
                    path: self.path.clone(),
                    step: training.trainer.step(),
                });
            }
            if saved.elapsed() >= self.period {
                self.save(&mut training, false).await?;
                saved = Instant::now();
            }
        }

        let speed = pace.speed(&training);
        if training.trainer.has_stalled() {
            console.say(console.pick(
                "The validation loss has stopped falling, so training ends with its best model.",
                "검증 손실이 더 줄지 않아, 가장 좋았던 모델로 학습을 마칩니다.",
            ));
        }
        self.save(&mut training, true).await?;
        study.finish_seq2seq(training).await?.iter().for_each(|round| self.report(round, speed));
        Ok(())
    }

    async fn save(&self, training: &mut Training, has_ended: bool) -> Result<(), Failure> {
        self.checkpoint
            .write_bytes(&training.trainer.checkpoint(has_ended).await.map_err(Error::from)?)
    }

    fn report(&self, Round { step, epochs, loss, validation, samples }: &Round, speed: f64) {
        let console = self.console;
        let label = console.pick("validation", "검증");
        let validation = validation.map(|loss| format!(", {label} {loss:.4}")).unwrap_or_default();
        console.say(&console.pick(
            format!(
                "Step {step}, epoch {epochs:.2}: loss {loss:.4}{validation}, {speed:.0} pairs/s"
            ),
            format!("{step}단계, {epochs:.2}회: 손실 {loss:.4}{validation}, 초당 {speed:.0}쌍"),
        ));
        for [given, written] in samples {
            console.say(&console.pick(
                format!("  given    {given}\n  written  {written}"),
                format!("  원래  {given}\n  모델  {written}"),
            ));
        }
    }
}

/// The start of a round.
struct Pace {
    time: Instant,
    step: u64,
}

impl Pace {
    fn from(training: &Training) -> Self {
        Self { time: Instant::now(), step: training.trainer.step() }
    }

    /// In pairs a second.
    fn speed(&self, Training { trainer, .. }: &Training) -> f64 {
        trainer.pairs_in(trainer.step() - self.step) as f64 / self.time.elapsed().as_secs_f64()
    }
}
