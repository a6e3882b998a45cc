//! The models that a study trains as it goes: its topics, and the vectors behind related words.

use alloc::{rc::Rc, vec::Vec};

use serde::Deserialize;
use serde_json::Value;

use super::{Analysis, Setup, StudyFileError};
use crate::{
    container::{Container, ContainerWriter, Kind, Manifest, ModelError, Tensor},
    embedding::Settings,
    job::Job,
    math::Matrix,
    study::{
        Basis, Error, Note, Report, Study, TrainTopicsRequest,
        related::TextVectors,
        topics::{OpenTopics, Origin, choice},
        train::to_json,
    },
    table::Table,
    topics::{Coherence, TopicModel, Trial},
};

const TOPICS: &str = "topics";
const TRIALS: &str = "trials";
const VECTORS: &str = "vectors";
const FIGURES: [&str; 3] = ["npmi", "c_v", "perplexity"];

impl Study {
    /// Changes whenever [`Self::learnt`] does.
    pub fn lessons(&self) -> u32 {
        self.lessons
    }

    /// Those models as bytes for [`Self::recall`]; none if there are none.
    pub fn learnt(&self) -> Result<Vec<u8>, Error> {
        let is_in_use =
            |open: &&OpenTopics| open.origin.as_ref().is_none_or(|it| it.basis.is_some());
        let topics = self.topics.as_ref().filter(is_in_use);
        let vectors =
            self.text_vectors.as_ref().and_then(|kept| Some((kept, kept.vectors.as_ref()?)));
        if topics.is_none() && vectors.is_none() {
            return Ok(Vec::new());
        }
        let (mut writer, mut about) = (ContainerWriter::default(), serde_json::Map::new());
        if let Some(topics) = topics {
            let file = topics.model.to_file()?;
            writer = writer.copy(TOPICS, &[file.len()], &file);
        }
        if let Some(Origin { request, basis, report }) = topics.and_then(|it| it.origin.as_ref()) {
            about.insert("request".into(), to_json(request)?);
            about.insert("topics_basis".into(), to_json(basis)?);
            let figures = report.tables.first().map(figures).unwrap_or_default();
            writer = writer.copy(TRIALS, &[figures.len() / FIGURES.len(), FIGURES.len()], &figures);
        }
        if let Some((kept, vectors)) = vectors {
            about.insert("settings".into(), to_json(&kept.settings)?);
            about.insert("vectors_basis".into(), to_json(&kept.basis)?);
            writer = writer.tensor(VECTORS, &[vectors.rows(), vectors.columns()], vectors.values());
        }
        Ok(writer
            .finish(&Manifest { settings: about.into(), ..Manifest::new(Kind::Study, "learnt") })?)
    }

    /// Takes back what a study of the same text had learnt.
    pub fn recall(&mut self, learnt: &[u8]) -> Result<(), Error> {
        if !learnt.is_empty() {
            (self.topics, self.text_vectors) = read(learnt).map_err(StudyFileError::from)?;
            self.lessons += 1;
        }
        Ok(())
    }

    /// Trains what the analyses need and the study lacks, so that a saved study has it.
    pub async fn catch_up(&mut self, setup: &Setup, job: Job<'_>) -> Result<(), Error> {
        let trains =
            |analysis: &&Analysis| matches!(analysis, Analysis::Related(_) | Analysis::Topics(_));
        for analysis in setup.analyses.iter().filter(trains) {
            if let Err(Error::Cancelled) = self.run(&analysis.request(), job).await {
                return Err(Error::Cancelled);
            }
        }
        Ok(())
    }
}

fn figures(choice: &Table) -> Vec<f64> {
    (0..choice.rows()).flat_map(|row| FIGURES.map(|name| choice.reals(name)[row])).collect()
}

fn field<'a, T: Deserialize<'a>>(about: &'a Value, name: &str) -> Result<T, ModelError> {
    T::deserialize(&about[name]).map_err(|_| ModelError::invalid(name))
}

fn read(learnt: &[u8]) -> Result<(Option<OpenTopics>, Option<TextVectors>), ModelError> {
    let file = Container::open_as(learnt, Kind::Study)?;
    let topics = file.holds(TOPICS).then(|| read_topics(&file)).transpose()?;
    Ok((topics, file.holds(VECTORS).then(|| read_vectors(&file)).transpose()?))
}

fn read_topics(file: &Container<'_>) -> Result<OpenTopics, ModelError> {
    let model = TopicModel::read(&Container::open(&file.list::<u8>(TOPICS)?)?)?;
    let (topics, mut open) = (model.topics.topics(), OpenTopics::new(Rc::new(model)));
    if !file.holds(TRIALS) {
        return Ok(open);
    }
    let about = &file.manifest.settings;
    let request: TrainTopicsRequest = field(about, "request")?;
    let Tensor { shape, values } = file.tensor::<f64, 2>(TRIALS)?;
    ModelError::require(shape == [request.candidates.len(), FIGURES.len()], TRIALS)?;
    let trial = |(&topics, &[npmi, c_v, perplexity]): (&usize, &[f64; 3])| Trial {
        topics,
        coherence: Coherence { npmi, c_v },
        c_v_error: 0.0,
        perplexity,
    };
    let trials = Vec::from_iter(request.candidates.iter().zip(values.as_chunks().0).map(trial));
    let report = match trials.is_empty() {
        true => Report { tables: Vec::new(), notes: Vec::new() },
        false => Report::new(choice(&trials, topics)).with_note(Note::SuggestedTopics { topics }),
    };
    open.origin = Some(Origin { request, basis: Some(field(about, "topics_basis")?), report });
    Ok(open)
}

fn read_vectors(file: &Container<'_>) -> Result<TextVectors, ModelError> {
    let about = &file.manifest.settings;
    let (basis, settings): (Basis, Settings) =
        (field(about, "vectors_basis")?, field(about, "settings")?);
    let Tensor { shape: [_, columns], values } = file.tensor::<f32, 2>(VECTORS)?;
    ModelError::require(columns > 0, VECTORS)?;
    Ok(TextVectors { basis, settings, vectors: Some(Rc::new(Matrix::new(values, columns))) })
}
