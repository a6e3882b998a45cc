//! Every token of a document, with its place in the original text.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use super::{Error, Report, Sink, Study};
use crate::{
    import::{Document, Documents, scan},
    job::{Job, Stage, parallel},
    table::{Table, TokenCell, Values},
    tokenize::{Session, Tokenizer},
};

/// Rows of `doc` and `tokens`, unfiltered.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TokensRequest {
    /// All if `None`.
    pub document: Option<usize>,
}

type Rows = Vec<Vec<TokenCell>>;

fn report(first_number: usize, rows: Rows) -> Report {
    let table = Table::new("tokens").with_integers("doc", first_number..first_number + rows.len());
    Report::new(table.with("tokens", Values::Tokens(rows)))
}

impl Study {
    pub(super) async fn tokens(
        &mut self,
        request: &TokensRequest,
        job: Job<'_>,
    ) -> Result<Report, Error> {
        let mut rows = Vec::new();
        let Some(number) = request.document else {
            let collect = |batch| {
                rows.extend(batch);
                Ok(())
            };
            self.scan_tokens(job, collect).await?;
            return Ok(report(1, rows));
        };
        let tokenizer = self.tokenizer(job).await?;
        let documents = self.visit_documents(|index, document| {
            if index + 1 != number {
                return ControlFlow::Continue(());
            }
            rows.push(cells(&tokenizer, &mut tokenizer.session(), &document));
            ControlFlow::Break(())
        })?;
        Error::check_document(number, documents)?;
        Ok(report(number, rows))
    }

    pub(super) async fn stream_tokens(
        &mut self,
        job: Job<'_>,
        sink: Sink<'_>,
    ) -> Result<(), Error> {
        let mut next_number = 1;
        self.scan_tokens(job, |rows| {
            next_number += rows.len();
            sink(report(next_number - rows.len(), rows))
        })
        .await
    }

    async fn scan_tokens(
        &mut self,
        job: Job<'_>,
        mut collect: impl FnMut(Rows) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let tokenizer = &*self.tokenizer(job).await?;
        let mut sessions: Vec<_> = (0..parallel::threads()).map(|_| tokenizer.session()).collect();
        let work = |session: &mut Session<'_>, batch: &Documents| {
            batch.iter().map(|document| cells(tokenizer, session, &document)).collect()
        };
        scan(self.source()?, (job, Stage::Tokenizing), &mut sessions, work, |_, rows| collect(rows))
            .await
    }
}

pub(super) fn cells(
    tokenizer: &Tokenizer,
    session: &mut Session<'_>,
    document: &Document<'_>,
) -> Vec<TokenCell> {
    let mut cells = Vec::new();
    let body_start = if document.title.is_empty() { 0 } else { document.title.chars().count() + 1 };
    for (part, first) in tokenizer.parts(document).into_iter().zip([0, body_start]) {
        let normalized = tokenizer.normalize(part);
        let mut cursor = Cursor { text: part, byte: 0, code_point: first };
        for sentence in tokenizer.sentences(normalized.as_str()) {
            session.tokenize(&normalized.as_str()[sentence.clone()], |token| {
                let span = normalized
                    .original(sentence.start + token.span.start..sentence.start + token.span.end);
                let (start, end) = (cursor.move_to(span.start), cursor.move_to(span.end));
                cells.push(TokenCell {
                    form: token.form.into(),
                    tag: token.tag.name().into(),
                    start,
                    end,
                });
            });
        }
    }
    cells
}

/// Turns byte offsets into code points, in time that grows with the distance moved.
struct Cursor<'a> {
    text: &'a str,
    byte: usize,
    code_point: usize,
}

impl Cursor<'_> {
    fn move_to(&mut self, byte: usize) -> usize {
        if byte >= self.byte {
            self.code_point += self.text[self.byte..byte].chars().count();
        } else {
            self.code_point -= self.text[byte..self.byte].chars().count();
        }
        self.byte = byte;
        self.code_point
    }
}
