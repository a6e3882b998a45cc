use alloc::{rc::Rc, vec, vec::Vec};
use core::ops::Range;

use serde::{Deserialize, Serialize};

use super::{DocumentsRequest, Error, Note, Report, Study, keywords::why_empty, limit};
use crate::{
    corpus::Corpus,
    job::{Job, Stage, parallel},
    similarity::{Index, Pair, Probe, Searcher},
    table::Table,
    weights::{Counts, Weighting, Weights},
};

/// Rows of `doc`, `other`, `score`, `cosine`, `euclidean` and `jaccard`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SimilarRequest {
    /// The one document to start from; each if `None`.
    pub document: Option<usize>,
    pub against: Against,
    pub weighting: Weighting,
    pub min_count: u64,
    /// The nearest documents of each; by default 5.
    pub top: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Against {
    #[default]
    EachOther,
    SecondSource,
    /// The second source's document of the same number.
    Partner,
}

/// Every pair of a few documents, as in [`SimilarRequest`], row by row of the picture; then a table
/// of those documents, as in [`DocumentsRequest`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HeatMapRequest {
    /// This document and those most like it; the first documents if `None`.
    pub around: Option<usize>,
    pub size: usize,
    pub weighting: Weighting,
}

impl Default for HeatMapRequest {
    fn default() -> Self {
        Self { around: None, size: 24, weighting: Weighting::default() }
    }
}

const MOST_ROWS: u64 = if cfg!(target_pointer_width = "64") { 50_000_000 } else { 5_000_000 };
const LARGEST_HEAT_MAP: usize = 200;

impl Study {
    pub(super) async fn similar(
        &mut self,
        request: &SimilarRequest,
        job: Job<'_>,
    ) -> Result<Report, Error> {
        let (corpus, own, targets) = self.both_sides(request.against, job).await?;
        let weights = Weights::new(Counts::new(&corpus, request.min_count), request.weighting);
        let queries = match request.document {
            Some(number) => Error::check_document(number, own)?..number,
            None => 0..own,
        };
        let pairs = if request.against == Against::Partner {
            if own != targets.len() {
                return Err(Error::Unpaired { left: own, right: targets.len() });
            }
            let mut probe = Probe::new(&weights);
            queries.map(|document| probe.compare(document, own + document)).collect()
        } else {
            nearest(&weights, queries, targets.clone(), limit(request.top, 5), job).await?
        };
        let note = why_empty(&corpus, request.min_count).or(match corpus.documents() {
            1 => Some(Note::OneDocument),
            _ => pairs.iter().all(|pair| pair.jaccard == 0.0).then_some(Note::NothingShared),
        });
        Ok(Report::new(table(&pairs, targets.start)).with_note(note))
    }

    pub(super) async fn heat_map(
        &mut self,
        request: &HeatMapRequest,
        job: Job<'_>,
    ) -> Result<Report, Error> {
        Error::check_range("size", request.size, 2, LARGEST_HEAT_MAP)?;
        let corpus = self.corpus(job).await?;
        let weights = Weights::new(Counts::new(&corpus, 1), request.weighting);
        let mut documents: Vec<_> = (0..corpus.documents().min(request.size)).collect();
        if let Some(number) = request.around {
            let centre = Error::check_document(number, corpus.documents())?;
            let near =
                nearest(&weights, centre..number, 0..corpus.documents(), request.size - 1, job)
                    .await?;
            documents = [centre].into_iter().chain(near.iter().map(|pair| pair.other)).collect();
        }
        let mut probe = Probe::new(&weights);
        let cells =
            documents.iter().flat_map(|&row| documents.iter().map(move |&column| (row, column)));
        let pairs: Vec<_> = cells.map(|(row, column)| probe.compare(row, column)).collect();
        let numbers = documents.iter().map(|document| document + 1).collect();
        let mut labels =
            self.documents(&DocumentsRequest { documents: Some(numbers), excerpt: Some(80) })?;
        let note = why_empty(&corpus, 1).or((corpus.documents() == 1).then_some(Note::OneDocument));
        Ok(Report::new(table(&pairs, 0)).with_table(labels.tables.remove(0)).with_note(note))
    }

    /// One corpus for both sides, the number of the study's own documents, and the others' place.
    async fn both_sides(
        &mut self,
        against: Against,
        job: Job<'_>,
    ) -> Result<(Rc<Corpus>, usize, Range<usize>), Error> {
        if against == Against::EachOther {
            let corpus = self.corpus(job).await?;
            let own = corpus.documents();
            return Ok((corpus, own, 0..own));
        }
        let mut morphemes = Rc::unwrap_or_clone(self.morphemes(job).await?);
        let own = morphemes.sequences.documents();
        let tokenizer = self.tokenizer(job).await?;
        morphemes.read::<Error>(self.second_source()?, &tokenizer, job).await?;
        let targets = own..morphemes.sequences.documents();
        Ok((Rc::new(Corpus::new(morphemes, &self.filter(job).await?)), own, targets))
    }
}

async fn nearest(
    weights: &Weights,
    queries: Range<usize>,
    targets: Range<usize>,
    top: usize,
    job: Job<'_>,
) -> Result<Vec<Pair>, Error> {
    const SLICE: usize = 256;
    let rows = queries.len() as u64 * top.min(targets.len()) as u64;
    if rows > MOST_ROWS {
        return Err(Error::TooManyRows { rows, most: MOST_ROWS });
    }
    let index = Index::new(weights, targets);
    let mut searchers: Vec<_> =
        (0..parallel::threads().min(queries.len())).map(|_| index.searcher()).collect();
    let search = |searcher: &mut Searcher<'_>, document| searcher.nearest(document, top);
    let (mut pairs, slice) = (vec![], SLICE * parallel::threads());
    for first in queries.clone().step_by(slice) {
        job.step(Stage::Comparing, (first - queries.start) as u64, queries.len() as u64).await?;
        let found = parallel::share(&mut searchers, first..queries.end.min(first + slice), search);
        pairs.extend(found.into_iter().flat_map(|(_, nearest)| nearest));
    }
    Ok(pairs)
}

fn table(pairs: &[Pair], first_other: usize) -> Table {
    Table::new("similar")
        .with_integers("doc", pairs.iter().map(|pair| pair.document + 1))
        .with_integers("other", pairs.iter().map(|pair| pair.other - first_other + 1))
        .with_reals("score", pairs.iter().map(|pair| pair.cosine))
        .with_reals("cosine", pairs.iter().map(|pair| pair.cosine))
        .with_reals("euclidean", pairs.iter().map(|pair| pair.euclidean))
        .with_reals("jaccard", pairs.iter().map(|pair| pair.jaccard))
}
