//! An xlsx sheet for each table. Rows past a sheet's limit go on in another sheet.

use alloc::{format, string::String, vec::Vec};
use std::io::{self, Write};

use super::{Encoder, Place, package, sheet::Sheet};
use crate::table::Table;

const SHEET_ROWS: u32 = 1 << 20;
const SHEET_COLUMNS: usize = 1 << 14;

pub struct Xlsx {
    sheets: Vec<Sheet>,
    pub(super) sheet_rows: u32,
}

impl Default for Xlsx {
    fn default() -> Self {
        Self { sheets: Vec::new(), sheet_rows: SHEET_ROWS }
    }
}

impl Encoder for Xlsx {
    fn encode(&mut self, table: &Table, place: Place, _: &mut dyn Write) -> io::Result<()> {
        if place != Place::MoreRows {
            self.add_sheet(table);
        }
        let mut buffer = String::new();
        for row in 0..table.rows() {
            if self.sheets.last().is_none_or(|sheet| sheet.last_row == self.sheet_rows) {
                self.add_sheet(table);
            }
            let last = self.sheets.len() - 1;
            self.sheets[last].add_row(table, row, &mut buffer);
        }
        Ok(())
    }

    fn finish(&mut self, output: &mut dyn Write) -> io::Result<()> {
        if self.sheets.iter().any(|sheet| sheet.width() > SHEET_COLUMNS) {
            return Err(io::Error::other(format!("a sheet holds at most {SHEET_COLUMNS} columns")));
        }
        // Excel opens no workbook without a sheet.
        if self.sheets.is_empty() {
            self.add_sheet(&Table::new(""));
        }
        package::write(&self.sheets, output)
    }
}

impl Xlsx {
    fn add_sheet(&mut self, table: &Table) {
        self.sheets.push(Sheet::new(self.free_name(&table.name), table));
    }

    /// A name that Excel allows and no sheet has yet.
    fn free_name(&self, name: &str) -> String {
        let is_allowed = |c: &char| (' '..'\u{fffe}').contains(c) && !"[]:*?/\\'".contains(*c);
        let allowed: String = name.chars().filter(is_allowed).take(24).collect();
        let base = if allowed.is_empty() { "table" } else { &allowed };
        let (mut name, mut number) = (String::from(base), 1);
        while self.sheets.iter().any(|sheet| sheet.name.to_lowercase() == name.to_lowercase()) {
            number += 1;
            name = format!("{base} ({number})");
        }
        name
    }
}
