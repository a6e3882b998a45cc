//! The documents themselves, and how many there are.

use alloc::{
    string::{String, ToString},
    vec::Vec,
};
use core::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use super::{Error, Note, Report, Study};
use crate::{
    import::{Document, Source},
    job::Job,
    math::Arrange,
    table::Table,
};

/// More would stall the page.
pub const MOST_LISTED: usize = 100_000;

/// Rows of `doc`, `title`, `date`, `group`, `outlet` and `text`, in the documents' order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DocumentsRequest {
    /// Their numbers; the first [`MOST_LISTED`] if `None`.
    pub documents: Option<Vec<usize>>,
    /// With a number, `text` is that many characters of the body. Otherwise it is the title and
    /// body, as the offsets of tokens count them.
    pub excerpt: Option<usize>,
}

/// Visits the documents with their indices until `visit` breaks, and says how many it saw.
pub(super) fn visit(
    source: &dyn Source,
    visit: &mut dyn FnMut(usize, Document<'_>) -> ControlFlow<()>,
) -> Result<usize, Error> {
    let mut seen = 0;
    for batch in source.batches() {
        for document in batch?.iter() {
            seen += 1;
            if visit(seen - 1, document).is_break() {
                return Ok(seen);
            }
        }
    }
    Ok(seen)
}

impl Study {
    /// As [`visit`], for the documents in scope.
    pub(super) fn visit_documents(
        &self,
        mut each: impl FnMut(usize, Document<'_>) -> ControlFlow<()>,
    ) -> Result<usize, Error> {
        visit(self.source()?, &mut each)
    }

    pub(super) fn documents(&self, request: &DocumentsRequest) -> Result<Report, Error> {
        self.list_documents(request, MOST_LISTED)
    }

    pub(super) fn all_documents(&self) -> Result<Report, Error> {
        self.list_documents(&DocumentsRequest { documents: None, excerpt: Some(80) }, usize::MAX)
    }

    fn list_documents(&self, request: &DocumentsRequest, most: usize) -> Result<Report, Error> {
        let mut wanted = request.documents.clone();
        wanted.iter_mut().for_each(|numbers| numbers.arrange());
        let mut numbers = Vec::new();
        let mut columns: [Vec<String>; 5] = Default::default();
        let documents = self.visit_documents(|index, document| {
            let is_wanted = |wanted: &Vec<_>| wanted.binary_search(&(index + 1)).is_ok();
            if wanted.as_ref().map_or(index < most, is_wanted) {
                let date = document.date.map(|date| date.to_string()).unwrap_or_default();
                let text = match request.excerpt {
                    Some(length) => document.body.chars().take(length).collect(),
                    None => document.text().into_owned(),
                };
                let cells = [
                    document.title.into(),
                    date,
                    document.group.into(),
                    document.outlet.into(),
                    text,
                ];
                columns.iter_mut().zip(cells).for_each(|(column, cell)| column.push(cell));
                numbers.push(index + 1);
            }
            ControlFlow::Continue(())
        })?;
        for &number in wanted.iter().flatten() {
            Error::check_document(number, documents)?;
        }
        let table = Table::new("documents").with_integers("doc", numbers);
        let named = ["title", "date", "group", "outlet", "text"].into_iter().zip(columns);
        let table = named.fold(table, |table, (name, cells)| table.with_text(name, cells));
        Ok(Report::new(table).with_note(Note::cut(most, documents).filter(|_| wanted.is_none())))
    }

    /// Adds `doc`, `title`, `date` and the start of the `text` of the documents with these indices.
    pub(super) fn with_documents(&self, table: Table, indices: &[usize]) -> Result<Table, Error> {
        const EXCERPT: usize = 120;
        let numbers: Vec<usize> = indices.iter().map(|index| index + 1).collect();
        let found = self.documents(&DocumentsRequest {
            documents: Some(numbers.clone()),
            excerpt: Some(EXCERPT),
        })?;
        let (found, table) = (found.table(), table.with_integers("doc", numbers.iter().copied()));
        let rows: Vec<_> = numbers
            .iter()
            .map(|&number| found.integers("doc").partition_point(|&doc| doc < number as i64))
            .collect();
        let add = |table: Table, name| {
            table.with_text(name, rows.iter().map(|&row| &found.text(name)[row]))
        };
        Ok(["title", "date", "text"].into_iter().fold(table, add))
    }

    pub(super) async fn summary(&mut self, job: Job<'_>) -> Result<Report, Error> {
        let corpus = self.corpus(job).await?;
        let sentences =
            (0..corpus.documents()).map(|document| corpus.sequences.sentences(document).count());
        let table = Table::new("summary")
            .with_integers("documents", [corpus.documents()])
            .with_integers("sentences", [sentences.sum::<usize>()])
            .with_integers("tokens", [corpus.sequences.tokens().len()])
            .with_integers("words", [corpus.words.len()]);
        Ok(Report::new(table).with_note(corpus.words.is_empty().then_some(Note::NoWords)))
    }
}
