//! Opens inputs, works out how each is laid out, and streams their documents.

mod dates;
mod decode;
mod delimited;
mod folder;
mod input;
mod json;
mod json_records;
mod layout;
mod names;
mod part;
mod roles;
mod rows;
mod shape;
#[cfg(test)]
mod tests;
mod workbook;

use alloc::{borrow::Cow, boxed::Box, vec::Vec};
use core::iter;

pub use input::{Content, Input};

use self::{layout::Layout, part::Part};
use super::{Batches, Documents, ImportError, ImportOptions, Limits, Preview, Source};
use crate::job::Progress;

type Result<T> = core::result::Result<T, ImportError>;

/// Inputs joined into one [`Source`].
pub struct Import {
    parts: Vec<Part>,
    ready_tokens: bool,
    limits: Limits,
}

impl Import {
    /// Looks at the start of each input. Trouble with the choice of columns is left for
    /// [`check`](Self::check) or reading to report, so that there are previews to choose in.
    pub fn open(inputs: &[Input], options: &ImportOptions, limits: Limits) -> Result<Self> {
        Self::open_watched(inputs, options, limits, &|_| ())
    }

    /// A workbook is unpacked here and now, which `watch` is told the progress of.
    pub fn open_watched(
        inputs: &[Input],
        options: &ImportOptions,
        limits: Limits,
        watch: &dyn Fn(Progress),
    ) -> Result<Self> {
        let mut layouts = Vec::new();
        for run in inputs.chunk_by(|first, second| first.is_document() && second.is_document()) {
            if run[0].is_document() {
                layouts.push(Layout::of_files(run, options)?);
            } else {
                layouts.extend(Layout::detect(&run[0], options, limits, watch)?);
            }
        }
        // Among tables, plain text isn't expected to have the chosen columns.
        let has_table = layouts.iter().any(Layout::is_table);
        let automatic = ImportOptions::default();
        let parts = layouts.into_iter().map(|layout| {
            let options = if has_table && !layout.is_table() { &automatic } else { options };
            Part::new(layout, options)
        });
        Ok(Self { parts: parts.collect(), ready_tokens: options.ready_tokens, limits })
    }

    /// One for each file, sheet, or folder of documents.
    pub fn previews(&self) -> Vec<Preview> {
        self.parts.iter().map(Part::preview).collect()
    }

    /// Whether every input has the columns that it needs.
    pub fn check(&self) -> Result<()> {
        self.parts.iter().try_for_each(Part::check)
    }
}

impl Source for Import {
    fn batches(&self) -> Batches<'_> {
        /// Bounds a batch of empty or tiny documents.
        const MOST_DOCUMENTS: usize = 1 << 15;
        let mut readers = self.parts.iter().map(Part::reader).peekable();
        let (limit, mut held) = (self.limits.text, 0);
        let mut fill = move || {
            let mut batch = Documents::new(self.ready_tokens);
            while batch.bytes() < Documents::BATCH_BYTES
                && batch.len() < MOST_DOCUMENTS
                && let Some(reader) = readers.peek_mut()
            {
                if !reader.as_mut().map_err(|error| error.clone())?.read(&mut batch)? {
                    readers.next();
                }
            }
            held += batch.bytes() as u64;
            if held > limit {
                return Err(ImportError::TooMuchText { bytes: held.max(self.bytes()), limit });
            }
            Ok((!batch.is_empty()).then_some(Cow::Owned(batch)))
        };
        let mut has_failed = false;
        Box::new(iter::from_fn(move || {
            let batch = if has_failed { Ok(None) } else { fill() };
            has_failed |= batch.is_err();
            batch.transpose()
        }))
    }

    fn bytes(&self) -> u64 {
        self.parts.iter().map(Part::text_bytes).sum()
    }

    fn holds_ready_tokens(&self) -> bool {
        self.ready_tokens
    }
}
