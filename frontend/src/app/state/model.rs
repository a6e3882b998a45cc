//! The open model, and the steps by which another takes its place.

use natmal_core::{
    container::Kind,
    study::{Error, PAGE_MODEL_LIMIT},
};
use natmal_frontend::{Outcome, Task};
use web_sys::{Blob, File};
use yew::Callback;

use super::{
    Shared,
    input::bundled,
    link::Link,
    training::{Trained, Training},
};
use crate::{
    browser::download::{self, Received},
    engine,
    failure::Failure,
};

#[derive(Clone, PartialEq)]
pub enum Source {
    Link(Link),
    /// Never open: it gives way to what is learnt from it.
    Text(Shared<Training>),
    Trained(Shared<Trained>),
    File(File),
    /// The Korean vectors that come with the page.
    Bundled,
}

#[derive(Clone, PartialEq)]
pub enum Step {
    /// Whether to fetch from another origin.
    Asking,
    Downloading(Received),
    Training,
    Opening,
    Failed(Failure),
}

#[derive(Clone, PartialEq)]
pub struct Attempt {
    pub source: Source,
    is_allowed: bool,
    number: u32,
}

#[derive(Clone, Default, PartialEq)]
pub struct Model {
    pub open: Option<Source>,
    pub kind: Option<Kind>,
    pub attempt: Option<Attempt>,
    pub step: Option<Step>,
    /// Counts the models that have been opened.
    pub revision: u32,
}

pub enum Change {
    Want(Result<Source, Failure>),
    /// Allows the download, or tries it again.
    Proceed,
    Reach(Step),
    Opened(Kind),
    Dismiss,
}

impl Source {
    pub fn file_name(&self) -> String {
        match self {
            Self::Link(link) => link.file_name.clone(),
            Self::Text(training) => format!("{}.natmal", training.request.name),
            Self::Trained(trained) => format!("{}.natmal", trained.name),
            Self::File(file) => file.name(),
            Self::Bundled => "ko-vectors.natmal".into(),
        }
    }
}

pub fn is_model(file_name: &str) -> bool {
    [".natmal", ".vec", ".bin"]
        .iter()
        .any(|ending| file_name.to_ascii_lowercase().ends_with(ending))
}

impl Model {
    pub(super) fn apply(&mut self, change: Change) {
        // An opening that is broken off may have finished in the worker all the same, and its
        // results must not stand under the earlier model's name.
        let cancelled = Step::Failed(Failure::Study(Error::Cancelled));
        let breaks_off = match &change {
            Change::Reach(step) => *step == cancelled,
            change => matches!(change, Change::Want(_)),
        };
        if breaks_off && self.step == Some(Step::Opening) {
            self.open = None;
        }
        match change {
            Change::Want(Ok(source)) => {
                let number = self.attempt.as_ref().map_or(0, |attempt| attempt.number + 1);
                self.attempt = Some(Attempt { source, is_allowed: false, number });
                self.step = Some(Step::Opening);
            }
            Change::Want(Err(failure)) => {
                (self.attempt, self.step) = (None, Some(Step::Failed(failure)))
            }
            Change::Proceed => {
                if let Some(attempt) = &mut self.attempt {
                    (attempt.is_allowed, attempt.number) = (true, attempt.number + 1);
                    self.step = Some(Step::Opening);
                }
            }
            Change::Reach(step) => self.step = Some(step),
            Change::Opened(kind) => {
                self.kind = Some(kind);
                (self.open, self.step) = (self.attempt.take().map(|attempt| attempt.source), None);
                self.revision += 1;
            }
            Change::Dismiss => (self.attempt, self.step) = (None, None),
        }
    }
}

impl Attempt {
    pub(super) async fn make(&self, tell: Callback<Change>) {
        let outcome = match &self.source {
            Source::Text(training) => {
                tell.emit(Change::Reach(Step::Training));
                let trained = training.run().await;
                trained.map(|trained| Change::Want(Ok(Source::Trained(trained.into()))))
            }
            Source::Trained(trained) => self.open(&trained.file, None).await.map(Change::Opened),
            Source::File(file) => self.open(file, None).await.map(Change::Opened),
            Source::Link(link) => self.follow(link, &tell).await,
            Source::Bundled => self.fetch_bundled().await.map(Change::Opened),
        };
        tell.emit(outcome.unwrap_or_else(|failure| Change::Reach(Step::Failed(failure))));
    }

    async fn fetch_bundled(&self) -> Result<Kind, Failure> {
        self.open(&bundled(&self.source.file_name()).await?, None).await
    }

    async fn follow(&self, link: &Link, tell: &Callback<Change>) -> Result<Change, Failure> {
        // A kept copy needs no request, and so no permission.
        if let Some(file) = download::cached(&link.sha256).await
            && let Ok(kind) = self.open(&file, Some(link)).await
        {
            return Ok(Change::Opened(kind));
        }
        if link.is_foreign && !self.is_allowed {
            return Ok(Change::Reach(Step::Asking));
        }
        let progress = |received| tell.emit(Change::Reach(Step::Downloading(received)));
        progress(Received::default());
        let file = download::linked(&link.url, PAGE_MODEL_LIMIT as f64, &progress).await;
        let file = file.map_err(|error| Failure::Download { url: link.url.clone(), error })?;
        tell.emit(Change::Reach(Step::Opening));
        let kind = self.open(&file, Some(link)).await?;
        download::keep(&link.sha256, &file).await;
        Ok(Change::Opened(kind))
    }

    async fn open(&self, file: &Blob, link: Option<&Link>) -> Result<Kind, Failure> {
        let task = Task::OpenModel {
            name: self.source.file_name(),
            sha256: link.map(|link| link.sha256.clone()),
        };
        match engine::perform(task, vec![file.clone()], &drop).await? {
            Outcome::OpenedModel(kind) => Ok(kind),
            _ => Err(Failure::OtherDigest),
        }
    }
}
