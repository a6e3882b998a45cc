use alloc::{vec, vec::Vec};

use serde::{Deserialize, Serialize};

use super::Note;
use crate::table::Table;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// The result, then any tables that support it.
    pub tables: Vec<Table>,
    pub notes: Vec<Note>,
}

impl Report {
    pub(super) fn new(table: Table) -> Self {
        Self { tables: vec![table], notes: Vec::new() }
    }

    pub(super) fn with_table(mut self, table: Table) -> Self {
        self.tables.push(table);
        self
    }

    pub(super) fn with_note(mut self, note: impl Into<Option<Note>>) -> Self {
        self.notes.extend(note.into());
        self
    }

    pub fn table(&self) -> &Table {
        &self.tables[0]
    }
}
