//! Training topics on the study's text, and choosing how many.

use alloc::{rc::Rc, string::String, vec, vec::Vec};

use serde::{Deserialize, Serialize};

use super::{OpenTopics, ReadText, words::summary};
use crate::{
    compute::{Device, Processor},
    container::{CorpusSize, Kind, Manifest},
    job::Job,
    study::{Basis, Error, Note, Report, Study, train::to_json},
    table::Table,
    topics::{
        Inference, MOST_TOPICS, PRIORS, Settings, TopicError, TopicModel, Trial, coherence,
        hold_out, suggest,
        train::{Plan, Stop, Trained},
    },
};

/// The report is the summary of the new topics. If there are `candidates`, a table of `topics`,
/// `npmi`, `c_v`, `perplexity` and `suggested` (1 or 0) comes before it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TrainTopicsRequest {
    pub settings: Settings,
    /// Numbers of topics to try. The suggested one takes the place of that in `settings`.
    pub candidates: Vec<usize>,
    pub device: Device,
    pub name: String,
    pub licence: Option<String>,
    /// The bytes that the text's tokens and the tables may take, where that is known.
    pub memory: Option<u64>,
}

impl TrainTopicsRequest {
    /// With that number of topics, or with several to choose among.
    #[must_use]
    pub fn with_topics(mut self, numbers: &[usize]) -> Self {
        match *numbers {
            [only] => self.settings.topics = only,
            _ => self.candidates = numbers.into(),
        }
        self
    }
}

/// How topics were trained, so that asking for the same again keeps them and their names, even
/// when they are outdated.
pub struct Origin {
    pub request: TrainTopicsRequest,
    /// `None` once they are retired, as by another text.
    pub basis: Option<Basis>,
    /// Without the summary.
    pub report: Report,
}

/// A request's text and limits, and what its runs have had to say.
struct Training<'a> {
    request: &'a TrainTopicsRequest,
    documents: Vec<&'a [u32]>,
    vocabulary: usize,
    memory: u64,
    notes: Vec<Note>,
}

impl Study {
    pub(in crate::study) async fn train_topics(
        &mut self,
        request: &TrainTopicsRequest,
        job: Job<'_>,
    ) -> Result<Report, Error> {
        if let Some(OpenTopics { model, origin: Some(origin), .. }) = &self.topics
            && let Some(basis) = origin.basis.as_ref().filter(|_| origin.request == *request)
        {
            let note = (*basis != self.basis()).then_some(Note::Outdated);
            return Ok(origin.report.clone().with_table(summary(model)).with_note(note));
        }
        check(request)?;
        // A GPU that isn't there is refused before the text is read.
        self.compute.gpu(request.device, 0.0).await?;
        let (mut settings, corpus) = (request.settings, self.corpus(job).await?);
        let tokens = corpus.sequences.tokens();
        let mut training = Training {
            request,
            documents: (0..corpus.documents())
                .map(|document| corpus.sequences.document(document))
                .collect(),
            vocabulary: corpus.words_with_count(settings.min_count),
            memory: request.memory.unwrap_or(u64::MAX).saturating_sub(size_of_val(tokens) as u64),
            notes: Vec::new(),
        };
        let mut tables = Vec::new();
        if let Some(&topics) = request.candidates.iter().max() {
            // What the largest can't have is refused before the others are trained.
            training.plan(&training.documents, topics)?;
            let trials = self.try_candidates(&mut training, job).await?;
            settings.topics = suggest(&trials).unwrap_or(topics);
            tables.push(choice(&trials, settings.topics));
            training.notes.push(Note::SuggestedTopics { topics: settings.topics });
        }
        let plan = training.plan(&training.documents, settings.topics)?;
        let Trained { topics, curve } = self.sample(plan, &mut training, job).await?;

        let reading = self.fixed_reading(job).await?;
        let manifest = Manifest {
            licence: request.licence.clone(),
            settings: to_json(&settings)?,
            reading: to_json(&reading)?,
            seed: Some(settings.seed),
            corpus: Some(CorpusSize {
                documents: corpus.documents() as u64,
                tokens: tokens.len() as u64,
            }),
            curve,
            ..Manifest::new(Kind::Topics, &request.name)
        };
        let words = corpus.words.strings().iter().take(topics.words()).collect();
        let mut model = TopicModel {
            manifest,
            words,
            given_names: vec![String::new(); settings.topics],
            topics,
        };
        let documents = training.documents.iter().filter(|words| !words.is_empty()).count();
        let too_few =
            (documents < 2 * settings.topics).then_some(Note::FewDocumentsForTopics { documents });
        let empty = model.topics.totals().iter().filter(|&&total| total == 0).count();
        let report = Report { tables, notes: training.notes }
            .with_note(too_few)
            .with_note((empty > 0).then_some(Note::EmptyTopics { topics: empty }));
        let text = Some(ReadText { reading, corpus: corpus.clone(), shares: None });
        let origin =
            Origin { request: request.clone(), basis: Some(self.basis()), report: report.clone() };
        let labels = self.topics.as_ref().map(OpenTopics::labels).unwrap_or_default();
        let spare_names = super::names::hand_on(labels, &mut model);
        let report = report.with_table(summary(&model));
        self.topics =
            Some(OpenTopics { model: Rc::new(model), origin: Some(origin), text, spare_names });
        self.lessons += 1;
        Ok(report)
    }

    async fn try_candidates(
        &mut self,
        training: &mut Training<'_>,
        job: Job<'_>,
    ) -> Result<Vec<Trial>, Error> {
        let (kept, held) = hold_out(&training.documents);
        let mut trials = Vec::new();
        for &candidate in &training.request.candidates {
            let Trained { topics, .. } =
                self.sample(training.plan(&kept, candidate)?, training, job).await?;
            let was_seen = |word: u32| (topics.frequency(word as usize) > 0).then_some(word);
            let known: Vec<_> = (0..training.vocabulary as u32).map(was_seen).collect();
            let likelihood = Inference::new(&topics, &known).log_likelihood(&held, job).await?;
            let coherences = coherence(&topics, &known, &training.documents, job).await?;
            trials.push(Trial::new(&coherences, likelihood.ok_or(TopicError::NothingToPredict)?));
        }
        Ok(trials)
    }

    /// If a GPU fails, the CPU starts afresh and reaches the same topics.
    async fn sample(
        &mut self,
        plan: Plan,
        training: &mut Training<'_>,
        job: Job<'_>,
    ) -> Result<Trained, Error> {
        if let Some(gpu) =
            self.compute.gpu(training.request.device, plan.seconds_for_a_gpu()).await?
        {
            match plan.on_gpu(&gpu, job).await {
                Err(Stop::Gpu(error)) => training.note(Note::GpuGaveWay(error)),
                outcome => {
                    training.note(Note::RanOn(gpu.processor()));
                    return Ok(outcome?);
                }
            }
        }
        training.note(Note::RanOn(Processor::Cpu));
        Ok(plan.on_cpu(job).await?)
    }
}

impl Training<'_> {
    fn plan(&self, documents: &[&[u32]], topics: usize) -> Result<Plan, TopicError> {
        Plan::new(
            documents,
            self.vocabulary,
            &Settings { topics, ..self.request.settings },
            self.memory,
        )
    }

    fn note(&mut self, note: Note) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}

fn check(
    TrainTopicsRequest { settings, candidates, .. }: &TrainTopicsRequest,
) -> Result<(), Error> {
    for &topics in candidates.iter().chain([&settings.topics]) {
        Error::check_range("topics", topics, 1, MOST_TOPICS)?;
    }
    Error::check_range("iterations", settings.iterations, 1, 100_000)?;
    for (prior, value) in [("alpha", settings.alpha), ("eta", settings.eta)] {
        if let Some(value) = value.filter(|value| !PRIORS.contains(value)) {
            return Err(TopicError::BadPrior { prior: prior.into(), value }.into());
        }
    }
    Ok(())
}

pub fn choice(trials: &[Trial], suggested: usize) -> Table {
    Table::new("choice")
        .with_integers("topics", trials.iter().map(|trial| trial.topics))
        .with_reals("npmi", trials.iter().map(|trial| trial.coherence.npmi))
        .with_reals("c_v", trials.iter().map(|trial| trial.coherence.c_v))
        .with_reals("perplexity", trials.iter().map(|trial| trial.perplexity))
        .with_integers("suggested", trials.iter().map(|trial| trial.topics == suggested))
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Cancelled(_) => Self::Cancelled,
            Stop::Gpu(error) => error.into(),
        }
    }
}
