//! The study's topics, which it trained or opened, and what can be asked of them.

mod documents;
mod names;
mod train;
mod words;

use alloc::{boxed::Box, collections::BTreeMap, rc::Rc, string::String, vec::Vec};

use documents::ReadText;
use serde::{Deserialize, Serialize};
pub use train::TrainTopicsRequest;
pub(super) use train::{Origin, choice};

use super::{Error, Field, Report, Sink, Study, models::Model};
use crate::{
    container::{Kind, ModelError},
    import::Period,
    job::Job,
    tokenize::Reading,
    topics::{TopicError, TopicModel},
};

/// Topics are numbered from 1, from the largest to the smallest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TopicsRequest {
    pub show: TopicTable,
    /// Keeps one topic's rows of a ranking.
    pub topic: Option<usize>,
    /// For each topic; by default 10.
    pub top: Option<usize>,
    /// How the text is read; as the model's was if `None`.
    pub reading: Option<Box<Reading>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TopicTable {
    /// `topic`, `name`, `share` of all tokens, `alpha`, `x` and `y` on the map, and `words`.
    Summary,
    /// `topic`, `word`, `probability`, `relevance`, `count` in the topic and `total` in all.
    /// `relevance` is the weight λ of probability against exclusiveness.
    Words { relevance: f64 },
    /// `word`, `saliency` and `total`.
    Salient,
    /// `topic`, and its `share` of the word's tokens.
    Word(String),
    /// The text's `doc`, `topic` and `share`.
    Mixtures,
    /// One document's `topic`, `name` and `share`; then its `doc`, `title`, `date` and `text`.
    Mixture { document: usize },
    /// `topic`, `share`, `doc`, `title`, `date` and `text` of each topic's most typical documents.
    Typical,
    /// `date`, `group` or `outlet`, then `topic`, `name`, mean `share` and `docs`. By default the
    /// period is the shortest that gives a readable chart.
    Shares { by: Field, period: Option<Period> },
    /// `topic`, `name`, and `npmi` and `c_v` in the text.
    Coherence,
    /// One row: the text's `log_likelihood` for a word, and its `perplexity`.
    Perplexity,
}

impl From<TopicTable> for TopicsRequest {
    fn from(show: TopicTable) -> Self {
        Self { show, topic: None, top: None, reading: None }
    }
}

/// Names by topic. An empty one brings back the name that is made of the topic's words. The report
/// is the summary.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NameTopicsRequest {
    pub names: BTreeMap<usize, String>,
}

/// They stay while models of other kinds are opened.
pub(super) struct OpenTopics {
    pub model: Rc<TopicModel>,
    /// `None` for those of a file.
    pub origin: Option<Origin>,
    text: Option<ReadText>,
    /// Names that fit none of these topics, but may fit those of a later training.
    spare_names: Vec<names::Label>,
}

impl OpenTopics {
    pub fn new(model: Rc<TopicModel>) -> Self {
        Self { model, origin: None, text: None, spare_names: Vec::new() }
    }

    fn labels(&self) -> Vec<names::Label> {
        [names::labels(&self.model), self.spare_names.clone()].concat()
    }

    pub fn forget_text(&mut self) {
        self.text = None;
    }

    pub fn retire(&mut self) {
        self.origin.iter_mut().for_each(|origin| origin.basis = None);
    }
}

impl Study {
    /// The file of the study's topics, with the names that they have been given.
    pub fn topics_file(&mut self) -> Result<Vec<u8>, Error> {
        Ok(self.open_topics()?.model.to_file()?)
    }

    fn open_topics(&mut self) -> Result<&mut OpenTopics, Error> {
        let found = self.model_kind();
        let other_kind = |found| ModelError::OtherKind { expected: Kind::Topics, found }.into();
        self.topics.as_mut().ok_or_else(|| found.map_or_else(|error| error, other_kind))
    }

    pub(super) async fn topics(
        &mut self,
        request: &TopicsRequest,
        job: Job<'_>,
    ) -> Result<Report, Error> {
        let model = self.open_topics()?.model.clone();
        let chosen = match request.topic {
            Some(number) => index_of(&model, number)?..number,
            None => 0..model.topics.topics(),
        };
        let top = super::limit(request.top, 10);
        match &request.show {
            TopicTable::Summary => Ok(Report::new(words::summary(&model))),
            &TopicTable::Words { relevance } => {
                words::relevant(&model, chosen, relevance, top).map(Report::new)
            }
            TopicTable::Salient => Ok(Report::new(words::salient(&model, top))),
            TopicTable::Word(word) => words::spread(&model, word).map(Report::new),
            TopicTable::Mixtures => {
                let text = self.read_text(request, job).await?;
                text.mixtures(0..text.documents(), chosen, job)
                    .await
                    .map(|table| text.report(table))
            }
            &TopicTable::Mixture { document } => self.mixture(request, document, job).await,
            TopicTable::Typical => self.typical_documents(request, chosen, top, job).await,
            &TopicTable::Shares { by, period } => {
                self.topic_shares(request, chosen, (by, period), job).await
            }
            TopicTable::Coherence => {
                self.read_text(request, job).await?.coherence(chosen, job).await
            }
            TopicTable::Perplexity => self.read_text(request, job).await?.perplexity(job).await,
        }
    }

    /// Mixtures, which have a row for every document and topic, come in parts.
    pub(super) async fn stream_topics(
        &mut self,
        request: &TopicsRequest,
        job: Job<'_>,
        sink: Sink<'_>,
    ) -> Result<(), Error> {
        const ROWS_IN_A_PART: usize = 1 << 20;
        if request.show != TopicTable::Mixtures || request.topic.is_some() {
            return sink(self.topics(request, job).await?);
        }
        let text = self.read_text(request, job).await?;
        let (documents, topics) = (text.documents(), self.open_topics()?.model.topics.topics());
        for first in (0..documents.max(1)).step_by(ROWS_IN_A_PART / topics) {
            let part = first..documents.min(first + ROWS_IN_A_PART / topics);
            let table = text.mixtures(part, 0..topics, job).await?;
            sink(if first == 0 { text.report(table) } else { Report::new(table) })?;
        }
        Ok(())
    }

    pub(super) fn name_topics(&mut self, request: &NameTopicsRequest) -> Result<Report, Error> {
        let model = &mut self.open_topics()?.model;
        for (&topic, name) in &request.names {
            let index = index_of(model, topic)?;
            Rc::make_mut(model).given_names[index] = name.trim().into();
        }
        let summary = words::summary(model);
        self.lessons += 1;
        Ok(Report::new(summary))
    }

    pub(super) fn retire_topics(&mut self) -> Result<Report, Error> {
        let topics = self.open_topics()?;
        topics.retire();
        Ok(Report::new(words::summary(&topics.model)))
    }

    pub(super) fn return_to_open_topics(&mut self) -> Result<Report, Error> {
        if let Some(Model::Topics(model)) = &self.model
            && self.topics.as_ref().is_some_and(|topics| topics.origin.is_some())
        {
            self.topics = Some(OpenTopics::new(model.clone()));
            self.lessons += 1;
        }
        Ok(Report::new(words::summary(&self.open_topics()?.model)))
    }
}

fn index_of(model: &TopicModel, number: usize) -> Result<usize, TopicError> {
    let topics = model.topics.topics();
    number
        .checked_sub(1)
        .filter(|&index| index < topics)
        .ok_or(TopicError::NoSuchTopic { number, topics })
}
