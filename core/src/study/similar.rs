//! The documents most like a document, or like a typed sentence.

use alloc::{string::String, vec, vec::Vec};

use serde::{Deserialize, Serialize};

use super::{
    DocumentsRequest, Error, Note, Report, Study,
    keywords::why_empty,
    limit,
    matches::{numbers, with_measures, word_pairs},
    models::vectors_of,
    sides::Sides,
};
use crate::{
    compute::{Device, Processor, gpu::Gpu},
    corpus::Corpus,
    job::Job,
    similarity::{Nearest, Pair, Probe, Space},
    tokenize::Reading,
    weights::{Counts, Weighting, Weights},
};

/// Rows of `doc`, `other`, `score`, `cosine`, `euclidean` and `jaccard`. For a sentence, `doc` is
/// the document found, and its `title` takes the place of `other`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SimilarRequest {
    /// The one document to start from; each if `None`.
    pub document: Option<usize>,
    /// Starts from this text, and from no document.
    pub sentence: Option<String>,
    pub against: Against,
    pub measure: Measure,
    pub weighting: Weighting,
    pub min_count: u64,
    /// The nearest documents of each; by default 5, and 10 of a sentence.
    pub top: Option<usize>,
    /// Puts a table first with the pairs of words behind each match: its `doc`, `other` and
    /// `score`, then `word`, `other_word`, `similarity`, and the `part` that they add to the score.
    pub explain: bool,
    pub device: Device,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Against {
    #[default]
    EachOther,
    SecondSource,
    /// The second source's document of the same number.
    Partner,
}

/// What `score` goes by. With the open model, text is read as that model's was, and verbs count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Measure {
    /// The cosine of the documents' words.
    #[default]
    Words,
    /// Both overlap and the model's meaning.
    Meaning,
    /// Each word's axis is replaced by its vector, for `cosine` and `euclidean` too.
    Published,
}

/// Every pair of a few documents, as in [`SimilarRequest`], row by row of the picture; then a table
/// of those documents, as in [`DocumentsRequest`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HeatMapRequest {
    /// This document and those most like it; the first documents if `None`.
    pub around: Option<usize>,
    pub size: usize,
    pub measure: Measure,
    pub weighting: Weighting,
}

impl Default for HeatMapRequest {
    fn default() -> Self {
        Self { around: None, size: 24, measure: Measure::Words, weighting: Weighting::default() }
    }
}

const MOST_ROWS: u64 = if cfg!(target_pointer_width = "64") { 50_000_000 } else { 5_000_000 };
const LARGEST_HEAT_MAP: usize = 200;
const EXCERPT: usize = 80;

impl Study {
    pub(super) async fn similar(
        &mut self,
        request: &SimilarRequest,
        job: Job<'_>,
    ) -> Result<Report, Error> {
        let reading = self.reading_for(request.measure)?;
        let sides =
            self.while_reading(reading, async |study| study.sides(request, job).await).await?;
        let &Sides { ref corpus, ref queries, ref targets, is_search } = &sides;
        let weights = Weights::new(Counts::new(corpus, request.min_count), request.weighting);
        let space = self.space(request.measure, &weights, corpus)?;
        let space = space.as_ref();
        let (mut pairs, mut notes) = if request.against == Against::Partner && !is_search {
            let partners = queries.clone().map(|document| (document, targets.start + document));
            (compare(&weights, space, partners), Vec::new())
        } else {
            let top = limit(request.top, if is_search { 10 } else { 5 });
            let search = Nearest { queries: queries.clone(), targets: targets.clone(), top };
            self.nearest(&search, &weights, space, request.device, job).await?
        };
        pairs.retain(|pair| !is_search || pair.score > 0.0);
        notes.extend(why_empty(corpus, request.min_count).or(why_unlike(request, corpus, &pairs)));
        notes.extend(space.filter(|space| !space.has_meaning()).map(|_| Note::NoWordInModel));

        let mut matches = with_measures(numbers("similar", &sides, &pairs), &pairs);
        if is_search {
            matches = matches.with_text("title", self.titles(pairs.iter().map(|pair| pair.other))?);
        }
        let mut tables = vec![matches];
        if request.explain {
            tables.insert(0, word_pairs(&sides, &weights, space, &pairs, job).await?);
        }
        Ok(Report { tables, notes })
    }

    pub(super) async fn heat_map(
        &mut self,
        request: &HeatMapRequest,
        job: Job<'_>,
    ) -> Result<Report, Error> {
        Error::check_range("size", request.size, 2, LARGEST_HEAT_MAP)?;
        let reading = self.reading_for(request.measure)?;
        let corpus = self.corpus_as(reading, job).await?;
        let weights = Weights::new(Counts::new(&corpus, 1), request.weighting);
        let space = self.space(request.measure, &weights, &corpus)?;
        let all = 0..corpus.documents();
        let mut documents: Vec<_> = all.clone().take(request.size).collect();
        if let Some(number) = request.around {
            let centre = Error::check_document(number, all.len())?;
            let search =
                Nearest { queries: centre..number, targets: all.clone(), top: request.size - 1 };
            let (near, _) =
                self.nearest(&search, &weights, space.as_ref(), Device::Cpu, job).await?;
            documents = [centre].into_iter().chain(near.iter().map(|pair| pair.other)).collect();
        }
        let cells =
            documents.iter().flat_map(|&row| documents.iter().map(move |&column| (row, column)));
        let pairs = compare(&weights, space.as_ref(), cells);
        let documents = Some(documents.iter().map(|document| document + 1).collect());
        let mut labels = self.documents(&DocumentsRequest { documents, excerpt: Some(EXCERPT) })?;
        let note = why_empty(&corpus, 1).or((all.len() == 1).then_some(Note::OneDocument));
        let sides = Sides { corpus, queries: all.clone(), targets: all, is_search: false };
        let table = with_measures(numbers("similar", &sides, &pairs), &pairs);
        Ok(Report::new(table).with_table(labels.tables.remove(0)).with_note(note))
    }

    fn reading_for(&mut self, measure: Measure) -> Result<Reading, Error> {
        if measure == Measure::Words {
            Ok(self.reading().clone())
        } else {
            self.reading_for_meaning()
        }
    }

    fn space<'a>(
        &mut self,
        measure: Measure,
        weights: &'a Weights,
        corpus: &Corpus,
    ) -> Result<Option<Space<'a>>, Error> {
        let make = match measure {
            Measure::Words => return Ok(None),
            Measure::Meaning => Space::new,
            Measure::Published => Space::published,
        };
        Ok(Some(make(weights, &corpus.words, &vectors_of(&mut self.model)?.embeddings)))
    }

    async fn nearest(
        &mut self,
        search: &Nearest,
        weights: &Weights,
        space: Option<&Space<'_>>,
        device: Device,
        job: Job<'_>,
    ) -> Result<(Vec<Pair>, Vec<Note>), Error> {
        let rows = search.queries.len() as u64 * search.top.min(search.targets.len()) as u64;
        if rows > MOST_ROWS {
            return Err(Error::TooManyRows { rows, most: MOST_ROWS });
        }
        let Some(space) = space else {
            return Ok((search.by_words(weights, job).await?, Vec::new()));
        };
        let gpu = self.compute.gpu(device, search.seconds_for_a_gpu(space)).await;
        let (gpu, refusal) = (gpu.clone().ok().flatten(), gpu.err());
        let processor = gpu.as_ref().map_or(Processor::Cpu, Gpu::processor);
        let (pairs, failure) = search.in_space(space, gpu, job).await?;
        Ok((pairs, vec![refusal.or(failure).map_or(Note::RanOn(processor), Note::GpuGaveWay)]))
    }

    /// Each document's title, or else the start of its text.
    pub(super) fn titles(
        &self,
        documents: impl Iterator<Item = usize>,
    ) -> Result<Vec<String>, Error> {
        let wanted: Vec<_> = documents.map(|document| document + 1).collect();
        let request = DocumentsRequest { documents: Some(wanted.clone()), excerpt: Some(EXCERPT) };
        let report = self.documents(&request)?;
        let (table, numbers) = (report.table(), report.table().integers("doc"));
        let title = |number: usize| {
            let row = numbers.partition_point(|&other| other < number as i64);
            let title = &table.text("title")[row];
            if title.is_empty() { &table.text("text")[row] } else { title }.clone()
        };
        Ok(wanted.into_iter().map(title).collect())
    }
}

fn compare(
    weights: &Weights,
    space: Option<&Space<'_>>,
    pairs: impl Iterator<Item = (usize, usize)>,
) -> Vec<Pair> {
    let (mut probe, mut scorer) = (Probe::new(weights), space.map(Space::scorer));
    let compare = |(document, other)| match &mut scorer {
        Some(scorer) => scorer.compare(document, other),
        None => probe.compare(document, other),
    };
    pairs.map(compare).collect()
}

fn why_unlike(request: &SimilarRequest, corpus: &Corpus, pairs: &[Pair]) -> Option<Note> {
    let are_unlike = pairs.iter().all(|pair| pair.score == 0.0 && pair.jaccard == 0.0);
    match corpus.documents() {
        _ if request.sentence.is_some() => are_unlike.then_some(Note::NothingLikeSentence),
        1 => Some(Note::OneDocument),
        _ => are_unlike.then_some(Note::NothingShared),
    }
}
