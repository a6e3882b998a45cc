//! A study as it is kept: what was done, the file that holds it, and the tables that come of it.

mod book;
mod file;
mod learnt;
mod methods;
mod methods_of_analyses;

use alloc::{collections::BTreeMap, string::String, vec::Vec};
use core::mem::discriminant;

pub use book::with_cluster_names;
pub use file::{StudyFile, StudyFileError};
use serde::{Deserialize, Serialize};

use super::{
    Basis, ContrastRequest, KeywordsRequest, NeighborsRequest, NetworkRequest, RankListing,
    RankRequest, RelatedRequest, Request, SimilarRequest, TrainTopicsRequest, TrendsRequest,
    WordsRequest,
};
use crate::{
    corpus::scope::Scope,
    import::{ImportOptions, Listed},
    tokenize::Reading,
};

/// All of a study but its text and models. A file holds it as JSON, so a field that is added to it
/// or to anything in it needs a `serde(default)`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub inputs: Vec<Listed>,
    pub import: ImportOptions,
    pub scope: Scope,
    pub reading: Reading,
    pub analyses: Vec<Analysis>,
    /// What the user calls a network's clusters, by their first words.
    pub cluster_names: BTreeMap<String, String>,
    pub model: Option<KeptModel>,
    /// The fragment of the page's address, with its view and controls.
    pub address: String,
}

/// The model that was open.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeptModel {
    pub file_name: String,
    /// If it was trained in this study.
    pub basis: Option<Basis>,
}

/// A request whose result belongs to the study.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Analysis {
    Words(WordsRequest),
    Keywords(KeywordsRequest),
    Trends(TrendsRequest),
    Contrast(ContrastRequest),
    Related(RelatedRequest),
    Similar(SimilarRequest),
    Network(NetworkRequest),
    /// Those of the open model if `None`.
    Topics(Option<TrainTopicsRequest>),
    Neighbors(NeighborsRequest),
    News {
        published: bool,
    },
}

impl Analysis {
    pub fn request(&self) -> Request {
        match self.clone() {
            Self::Words(request) => Request::Words(request),
            Self::Keywords(request) => Request::Keywords(request),
            Self::Trends(request) => Request::Trends(request),
            Self::Contrast(request) => Request::Contrast(request),
            Self::Related(request) => Request::Related(request),
            Self::Similar(request) => Request::Similar(request),
            Self::Network(request) => Request::Network(request),
            Self::Topics(request) => request.map_or(Request::OpenTopics, Request::TrainTopics),
            Self::Neighbors(request) => Request::Neighbors(request),
            Self::News { published } => Request::Rank(RankRequest {
                listing: RankListing::Days,
                published,
                ..RankRequest::default()
            }),
        }
    }

    /// Takes the place of the analysis of its kind. Words, pairs and triples are kinds of their own.
    pub fn add_to(self, analyses: &mut Vec<Self>) {
        let is_alike = |other: &&mut Self| match (&self, &**other) {
            (Self::Keywords(own), Self::Keywords(other)) => {
                (own.ngram, own.per_document) == (other.ngram, other.per_document)
            }
            (own, other) => discriminant(own) == discriminant(other),
        };
        match analyses.iter_mut().find(is_alike) {
            Some(earlier) => *earlier = self,
            None => analyses.push(self),
        }
    }
}

impl Setup {
    /// Whether the open model is the study's own, or some result depends on it.
    pub fn needs_model(&self) -> bool {
        let uses_model = |analysis: &Analysis| match analysis {
            Analysis::Similar(request) => request.measure != super::Measure::Words,
            Analysis::Related(request) => request.uses_model,
            analysis => matches!(analysis, Analysis::Neighbors(_) | Analysis::Topics(None)),
        };
        let is_needed =
            |model: &KeptModel| model.basis.is_some() || self.analyses.iter().any(uses_model);
        self.model.as_ref().is_some_and(is_needed)
    }

    /// Its analyses, after the keywords that every study has.
    fn all_analyses(&self) -> Vec<Analysis> {
        let keywords = KeywordsRequest { top: Some(book::MOST_ROWS), ..KeywordsRequest::default() };
        let mut all = alloc::vec![Analysis::Keywords(keywords)];
        self.analyses.iter().for_each(|analysis| analysis.clone().add_to(&mut all));
        all
    }
}
