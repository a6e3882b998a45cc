//! The start of one document, for reading.

use alloc::{string::ToString, vec};
use core::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use super::{Error, Note, Report, Study, documents::visit, tokens::cells};
use crate::{
    import::Document,
    job::Job,
    table::{Table, Values},
    tokenize::Tokenizer,
};

/// One row of `date`, `outlet`, `group`, `text` and that text's `tokens`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PassageRequest {
    pub document: usize,
    /// The most characters of the title, and of the body.
    pub characters: usize,
}

impl Study {
    pub(super) async fn passage(
        &mut self,
        request: &PassageRequest,
        job: Job<'_>,
    ) -> Result<Report, Error> {
        let (tokenizer, mut report) = (self.tokenizer(job).await?, None);
        // A document that is out of scope is shown as the input has it.
        let (source, place) = match self.numbering().place(request.document) {
            Ok(place) => (self.source()?, place),
            Err(_) => (&*self.text()?.whole, request.document),
        };
        let documents = visit(source, &mut |index, document| {
            if index + 1 != place {
                return ControlFlow::Continue(());
            }
            report = Some(opening(&tokenizer, document, request.characters));
            ControlFlow::Break(())
        })?;
        report.ok_or(Error::NoSuchDocument { number: request.document, documents })
    }
}

fn opening(tokenizer: &Tokenizer, whole: Document<'_>, characters: usize) -> Report {
    let [title, body] = [whole.title, whole.body]
        .map(|part| part.char_indices().nth(characters).map_or(part, |(end, _)| &part[..end]));
    let shown = Document { title, body, ..whole };
    let table = Table::new("passage")
        .with_text("date", [shown.date.map(|date| date.to_string()).unwrap_or_default()])
        .with_text("outlet", [shown.outlet])
        .with_text("group", [shown.group])
        .with_text("text", [shown.text()])
        .with("tokens", Values::Tokens(vec![cells(tokenizer, &mut tokenizer.session(), &shown)]));
    Report::new(table).with_note((shown != whole).then_some(Note::TextCut { characters }))
}
