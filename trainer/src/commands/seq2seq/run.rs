//! A run against the clock: its reports, its checkpoints, and Ctrl-C.

use std::{
    cell::Cell,
    path::PathBuf,
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, Instant},
};

use natmal_core::{
    compute::Device,
    seq2seq::train::Round,
    study::{Error, Note, Study, TrainSeq2seqRequest, Training},
    wording::Worded,
};

use crate::{console::Console, failure::Failure, files::Target, input};

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub struct Session<'a> {
    pub console: &'a Console,
    pub checkpoint: Target,
    /// The checkpoint's.
    pub path: PathBuf,
    /// Whether the file there is of this run.
    pub has_checkpoint: Cell<bool>,
    pub deadline: Option<Instant>,
    /// Between checkpoints.
    pub period: Duration,
}

impl Session<'_> {
    /// A GPU that fails takes the weights with it, so the CPU goes on from the last checkpoint.
    pub async fn train(
        &self,
        study: &mut Study,
        request: TrainSeq2seqRequest,
        earlier: Option<Vec<u8>>,
    ) -> Result<(), Failure> {
        self.has_checkpoint.set(earlier.is_some());
        let training = self.start(study, &request, earlier).await?;
        ctrlc::set_handler(|| IS_INTERRUPTED.store(true, Ordering::Relaxed))?;
        match self.finish(study, training).await {
            Err(Failure::Study(Error::Gpu(error))) => self.console.note(&Note::GpuGaveWay(error)),
            outcome => return outcome,
        }
        let earlier = self.has_checkpoint.get().then(|| input::read_bytes(&self.path));
        let request = TrainSeq2seqRequest { device: Device::Cpu, ..request };
        let training = self.start(study, &request, earlier.transpose()?).await?;
        self.finish(study, training).await
    }

    async fn start(
        &self,
        study: &mut Study,
        request: &TrainSeq2seqRequest,
        earlier: Option<Vec<u8>>,
    ) -> Result<Training, Failure> {
        let training = study.start_seq2seq(request, earlier, self.console.job()).await;
        let training = training.map_err(|error| match error {
            Error::Model(_) => Failure::Model { path: self.path.clone(), error },
            error => error.into(),
        })?;
        training.notes.iter().for_each(|note| self.console.note(note));
        Ok(training)
    }

    async fn finish(&self, study: &mut Study, mut training: Training) -> Result<(), Failure> {
        let (console, mut saved, mut pace) = (self.console, Instant::now(), Pace::from(&training));
        if training.is_over() {
            console.say(console.pick(
                "The run has already reached its end; more --epochs or --steps may take it further.",
                "이미 끝까지 학습했습니다. 더 학습하려면 --epochs나 --steps를 늘려 주세요.",
            ));
        }
        while !training.is_over() {
            let round = training.advance(console.job()).await?;
            if let Some(round) = round {
                self.report(&round, pace.speed(&training));
                pace = Pace::from(&training);
            }
            if IS_INTERRUPTED.load(Ordering::Relaxed) {
                self.checkpoint.write_bytes(&training.checkpoint().await?)?;
                let (path, step) = (self.path.clone(), training.trainer.step());
                return Err(Failure::Interrupted { path, step });
            }
            if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                break;
            }
            if saved.elapsed() >= self.period {
                self.save(&mut training).await?;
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
        self.save(&mut training).await?;
        study.finish_seq2seq(training).await?.iter().for_each(|round| self.report(round, speed));
        Ok(())
    }

    /// A checkpoint that can't be written is no reason to lose the run, whose model is smaller.
    async fn save(&self, training: &mut Training) -> Result<(), Error> {
        match self.checkpoint.write_bytes(&training.checkpoint().await?) {
            Ok(()) => self.has_checkpoint.set(true),
            Err(failure) => self.console.say(&failure.worded(self.console.language)),
        }
        Ok(())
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
