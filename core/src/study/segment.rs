//! Unspaced text as words.

use alloc::{string::String, vec::Vec};
use core::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use super::{Error, Note, Report, Sink, Study};
use crate::{
    discover::segment::{Method, Runs, Scratch, Segmenter},
    import::{Document, Documents, scan},
    job::{Job, Stage, parallel},
    table::{Table, Values},
    text::Normalized,
};

/// Rows of `doc` and `words`, spelt as in the text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SegmentRequest {
    pub method: Method,
    /// Whether the second source adds to the statistics.
    pub learn_from_second: bool,
}

/// With less text than this, most words are too rare to be found.
const ENOUGH_CHARACTERS: usize = 100_000;

type Rows = Vec<Vec<String>>;

fn report(first_number: usize, rows: Rows) -> Report {
    let table =
        Table::new("segments").with_integers("doc", first_number..first_number + rows.len());
    Report::new(table.with("words", Values::Words(rows)))
}

impl Study {
    pub(super) async fn segment(
        &self,
        request: &SegmentRequest,
        job: Job<'_>,
    ) -> Result<Report, Error> {
        let mut rows = Vec::new();
        let collect = |batch| {
            rows.extend(batch);
            Ok(())
        };
        let note = self.scan_segments(request, job, collect).await?;
        Ok(report(1, rows).with_note(note))
    }

    pub(super) async fn stream_segments(
        &self,
        request: &SegmentRequest,
        job: Job<'_>,
        sink: Sink<'_>,
    ) -> Result<(), Error> {
        let mut next_number = 1;
        let collect = |rows: Rows| {
            next_number += rows.len();
            sink(report(next_number - rows.len(), rows))
        };
        let note = self.scan_segments(request, job, collect).await?;
        sink(report(next_number, Vec::new()).with_note(note))
    }

    pub(super) async fn first_segments(
        &self,
        method: Method,
        most: usize,
        job: Job<'_>,
    ) -> Result<Report, Error> {
        let request = SegmentRequest { method, ..SegmentRequest::default() };
        let (segmenter, note) = self.learn_segments(&request, job).await?;
        let (mut rows, mut scratch, mut left) = (Vec::new(), Scratch::default(), most);
        self.visit_documents(|_, document| {
            let mut words = words(&segmenter, &mut scratch, &document);
            words.truncate(left);
            left = left.saturating_sub(words.len().max(1));
            rows.push(words);
            if left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        Ok(report(1, rows).with_note(note))
    }

    async fn learn_segments(
        &self,
        request: &SegmentRequest,
        job: Job<'_>,
    ) -> Result<(Segmenter, Option<Note>), Error> {
        let second = request.learn_from_second.then(|| self.second_source()).transpose()?;
        let sources: Vec<_> = [self.source()?].into_iter().chain(second).collect();
        let runs = Runs::read::<Error>(&sources, job).await?;
        let characters = runs.characters();
        let segmenter = Segmenter::learn(runs, request.method, job).await?;
        Ok((
            segmenter,
            (characters < ENOUGH_CHARACTERS).then_some(Note::LittleToLearnFrom { characters }),
        ))
    }

    async fn scan_segments(
        &self,
        request: &SegmentRequest,
        job: Job<'_>,
        mut collect: impl FnMut(Rows) -> Result<(), Error>,
    ) -> Result<Option<Note>, Error> {
        let (segmenter, note) = self.learn_segments(request, job).await?;
        let mut scratches: Vec<_> = (0..parallel::threads()).map(|_| Scratch::default()).collect();
        let work = |scratch: &mut Scratch, batch: &Documents| {
            batch.iter().map(|document| words(&segmenter, scratch, &document)).collect()
        };
        scan(self.source()?, (job, Stage::Tokenizing), &mut scratches, work, |_, rows| {
            collect(rows)
        })
        .await?;
        Ok(note)
    }
}

fn words(segmenter: &Segmenter, scratch: &mut Scratch, document: &Document<'_>) -> Vec<String> {
    let mut words = Vec::new();
    for part in [document.title, document.body] {
        let normalized = Normalized::new(part);
        segmenter.split(normalized.as_str(), scratch, |word| {
            words.push(part[normalized.original(word)].into())
        });
    }
    words
}
