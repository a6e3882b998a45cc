//! Typed requests in, typed reports out: the one door for the page and the program.
//!
//! Defaults, validation and column names live here. Documents are numbered from 1.

mod complete;
mod context;
mod discovered;
mod documents;
mod embed;
mod error;
mod evaluate;
mod keywords;
mod lexicon;
mod map;
mod map_points;
mod matches;
mod model_reading;
mod models;
mod neighbors;
mod network;
mod note;
mod overview;
mod particles;
mod passage;
mod picture;
mod rank;
mod related;
mod report;
mod saved;
mod scope;
mod segment;
mod selection;
mod seq2seq;
mod sides;
mod similar;
mod state;
mod tagger;
#[cfg(test)]
mod tests;
mod tokenizing;
mod tokens;
mod topics;
mod train;
mod trends;
mod vocabulary;
mod words;

use alloc::{boxed::Box, string::String};

pub use complete::{CompleteRequest, KeystrokesRequest, TrainAutocompleteRequest};
pub use context::{ContextRequest, Matching};
pub use discovered::DiscoveredRequest;
pub use documents::DocumentsRequest;
pub use error::Error;
pub use evaluate::EvaluateRequest;
pub use keywords::KeywordsRequest;
pub use map::{MapMethod, MapPoints, MapRequest};
pub use models::{ModelFormat, PAGE_MODEL_LIMIT, Shared};
pub use neighbors::NeighborsRequest;
pub use network::{Clustering, NetworkListing, NetworkRequest, Threshold};
pub use note::Note;
pub use overview::CleanupsRequest;
pub use particles::ParticlesRequest;
pub use passage::PassageRequest;
pub use picture::PictureRequest;
pub use rank::{RankListing, RankRequest};
pub use related::{RelatedBy, RelatedRequest, TogetherRequest};
pub use report::Report;
pub use saved::{Analysis, KeptModel, Setup, StudyFile, StudyFileError, with_cluster_names};
pub use scope::Kept;
pub use segment::SegmentRequest;
pub use selection::SelectionError;
pub use seq2seq::{GenerateRequest, RougeRequest, TrainSeq2seqRequest, Training};
use serde::{Deserialize, Serialize};
pub use similar::{Against, HeatMapRequest, Measure, SimilarRequest};
pub use state::{Basis, Study};
pub use tagger::TrainTaggerRequest;
pub use tokens::TokensRequest;
pub use topics::{NameTopicsRequest, TopicTable, TopicsRequest, TrainTopicsRequest};
pub use train::TrainRequest;
pub use trends::{ContrastRequest, Field, TrendsRequest};
pub use words::{EntropyCurveRequest, WordsRequest};

use crate::{discover::segment::Method, import::Period, job::Job, wording::Language};

/// The page holds the code of every request, so a trainer that only the program offers is a method
/// of [`Study`] instead.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// One row: `documents`, `sentences`, `tokens`, `words`.
    Summary,
    /// Rows of `by` (date, group or outlet), `value`, `documents` and their `share`. By default the
    /// period is the shortest that gives a readable chart.
    Overview(Option<Period>),
    /// The same of the whole input, by day and by name, with a row for 경제 if there is 경제>부동산.
    FilterChoices,
    Cleanups(CleanupsRequest),
    /// One row of `text`: a paragraph on how the study was done.
    Methods(Box<Setup>, Language),
    Documents(DocumentsRequest),
    /// As [`Self::Documents`]: all of them, with the start of their text.
    AllDocuments,
    Tokens(TokensRequest),
    Passage(PassageRequest),
    Words(WordsRequest),
    Discovered(DiscoveredRequest),
    EntropyCurve(EntropyCurveRequest),
    Segment(SegmentRequest),
    /// As [`Self::Segment`], but only this many words from the start of the text.
    FirstSegments(Method, usize),
    Particles(ParticlesRequest),
    Keywords(KeywordsRequest),
    Trends(TrendsRequest),
    Contrast(ContrastRequest),
    Context(ContextRequest),
    Similar(SimilarRequest),
    HeatMap(HeatMapRequest),
    Picture(PictureRequest),
    Network(NetworkRequest),
    Rank(RankRequest),
    TrainTopics(TrainTopicsRequest),
    Topics(TopicsRequest),
    /// Turns from trained topics back to the open model's, and gives their summary.
    OpenTopics,
    NameTopics(NameTopicsRequest),
    /// Has the next [`Self::TrainTopics`] train anew, though its settings are the same.
    RetireTopics,
    Related(RelatedRequest),
    Together(TogetherRequest),
    TrainEmbeddings(TrainRequest),
    /// The open model as rows of `field` and `value`, then the table of [`Self::Curve`].
    Inspect,
    /// Rows of `progress`, from 0 to 1, `loss`, and for some models `validation`.
    Curve,
    /// Rows of `word`: the most frequent of the open vectors.
    ModelWords {
        top: usize,
    },
    Neighbors(NeighborsRequest),
    /// Rows of `doc`, then a column for each dimension: `d1`, `d2` and so on.
    Embed,
    Evaluate(EvaluateRequest),
    Map(MapRequest),
    Complete(CompleteRequest),
    /// The user's earlier writing, which completions adapt to in place of any before. One row: `words`.
    LearnWriting(String),
    Keystrokes(KeystrokesRequest),
    Generate(GenerateRequest),
    Rouge(RougeRequest),
}

/// Takes a report's rows in parts, and returns [`Error::Cancelled`] if it wants no more.
pub type Sink<'a> = &'a mut dyn FnMut(Report) -> Result<(), Error>;

impl Study {
    pub async fn run(&mut self, request: &Request, job: Job<'_>) -> Result<Report, Error> {
        let numbering = self.numbering();
        let report = self.answer(&*numbering.inward(request)?, job).await?;
        Ok(numbering.outward(request, report))
    }

    async fn answer(&mut self, request: &Request, job: Job<'_>) -> Result<Report, Error> {
        match request {
            Request::Summary => self.summary(job).await,
            &Request::Overview(period) => self.overview(period),
            Request::FilterChoices => self.filter_choices(),
            Request::Cleanups(request) => self.cleanups(request, job).await,
            Request::Methods(setup, language) => self.methods(setup, *language, job).await,
            Request::AllDocuments => self.all_documents(),
            Request::Documents(request) => self.documents(request),
            Request::Tokens(request) => self.tokens(request, job).await,
            Request::Passage(request) => self.passage(request, job).await,
            Request::Words(request) => self.words(request, job).await,
            Request::Discovered(request) => self.discovered(request, job).await,
            Request::EntropyCurve(request) => self.entropy_curve(request, job).await,
            &Request::FirstSegments(method, most) => self.first_segments(method, most, job).await,
            Request::Segment(request) => self.segment(request, job).await,
            Request::Particles(request) => self.particles(request, job).await,
            Request::Keywords(request) => self.keywords(request, job).await,
            Request::Trends(request) => self.trends(request, job).await,
            Request::Contrast(request) => self.contrast(request, job).await,
            Request::Context(request) => self.context(request, job).await,
            Request::Similar(request) => self.similar(request, job).await,
            Request::HeatMap(request) => self.heat_map(request, job).await,
            Request::Picture(request) => self.picture(request, job).await,
            Request::Network(request) => self.network(request, job).await,
            Request::Rank(request) => self.rank(request, job).await,
            Request::TrainTopics(request) => self.train_topics(request, job).await,
            Request::Topics(request) => self.topics(request, job).await,
            Request::OpenTopics => self.return_to_open_topics(),
            Request::NameTopics(request) => self.name_topics(request),
            Request::RetireTopics => self.retire_topics(),
            Request::Related(request) => self.related(request, job).await,
            Request::Together(request) => self.together(request, job).await,
            Request::TrainEmbeddings(request) => self.train_embeddings(request, job).await,
            Request::Inspect => self.inspect(),
            Request::Curve => self.curve().map(Report::new),
            Request::ModelWords { top } => self.model_words(limit(Some(*top), 0)),
            Request::Neighbors(request) => self.neighbors(request, job).await,
            Request::Embed => self.embed(job).await,
            Request::Evaluate(request) => self.evaluate(request, job).await,
            Request::Map(request) => self.map(request, job).await,
            Request::Complete(request) => self.complete(request),
            Request::LearnWriting(text) => self.learn_writing(text),
            Request::Keystrokes(request) => self.keystrokes(request, job).await,
            Request::Generate(request) => self.generate(request, job).await,
            Request::Rouge(request) => self.rouge(request, job).await,
        }
    }

    /// The keywords of a long text's first documents, to show while all of it is tokenized.
    /// `None` for other requests, and where the whole answer would come as soon.
    pub async fn glimpse(&self, request: &Request, job: Job<'_>) -> Result<Option<Report>, Error> {
        let Request::Keywords(keywords) = request else { return Ok(None) };
        let Some(mut opening) = self.opening()? else { return Ok(None) };
        let mut report = opening.keywords(keywords, job).await?;
        report.notes =
            alloc::vec![Note::Glimpse { documents: opening.corpus(job).await?.documents() }];
        Ok(Some(self.numbering().outward(request, report)))
    }

    /// Like [`Self::run`], but a result as large as the text comes in parts and is never held whole.
    pub async fn stream(
        &mut self,
        request: &Request,
        job: Job<'_>,
        sink: Sink<'_>,
    ) -> Result<(), Error> {
        let numbering = self.numbering();
        let sink: Sink<'_> = &mut |report| sink(numbering.outward(request, report));
        let request = &*numbering.inward(request)?;
        match request {
            Request::Tokens(TokensRequest { document: None }) => {
                self.stream_tokens(job, sink).await
            }
            Request::Segment(request) => self.stream_segments(request, job, sink).await,
            Request::Topics(request) => self.stream_topics(request, job, sink).await,
            _ => sink(self.answer(request, job).await?),
        }
    }
}

/// The rows that a ranking keeps: `default` unless asked, and all for 0.
fn limit(top: Option<usize>, default: usize) -> usize {
    match top.unwrap_or(default) {
        0 => usize::MAX,
        top => top,
    }
}
