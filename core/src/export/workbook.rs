//! An xlsx sheet for each table. Rows past a sheet's limit go on in another sheet, and text past a
//! cell's limit in a further column.

use alloc::{format, string::String, vec::Vec};
use std::io::{self, Write};

use rust_xlsxwriter::{Format, Workbook, Worksheet, XlsxError};

use super::{Encoder, Place, cells};
use crate::table::{Table, Values};

const SHEET_ROWS: u32 = 1 << 20;
/// In UTF-16 units.
const CELL_LENGTH: usize = 32_767;

pub struct Xlsx {
    sheets: Vec<Sheet>,
    pub(super) sheet_rows: u32,
}

struct Sheet {
    cells: Worksheet,
    next_row: u32,
    /// For each column after the table's own: the column that it continues, and which piece it holds.
    continuations: Vec<(usize, usize)>,
}

impl Default for Xlsx {
    fn default() -> Self {
        Self { sheets: Vec::new(), sheet_rows: SHEET_ROWS }
    }
}

impl Encoder for Xlsx {
    fn encode(&mut self, table: &Table, place: Place, _: &mut dyn Write) -> io::Result<()> {
        self.add_rows(table, place).map_err(io::Error::other)
    }

    fn finish(&mut self, output: &mut dyn Write) -> io::Result<()> {
        let mut workbook = Workbook::new();
        self.sheets.drain(..).for_each(|sheet| workbook.push_worksheet(sheet.cells));
        output.write_all(&workbook.save_to_buffer().map_err(io::Error::other)?)
    }
}

impl Xlsx {
    fn add_rows(&mut self, table: &Table, place: Place) -> Result<(), XlsxError> {
        if place != Place::MoreRows {
            self.add_sheet(table)?;
        }
        let mut buffer = String::new();
        for row in 0..table.rows() {
            if self.sheets.last().is_none_or(|sheet| sheet.next_row == self.sheet_rows) {
                self.add_sheet(table)?;
            }
            let last = self.sheets.len() - 1;
            self.sheets[last].add_row(table, row, &mut buffer)?;
        }
        Ok(())
    }

    fn add_sheet(&mut self, table: &Table) -> Result<(), XlsxError> {
        let mut sheet = Sheet { cells: Worksheet::new(), next_row: 1, continuations: Vec::new() };
        sheet.cells.set_name(self.free_name(&table.name))?.set_freeze_panes(1, 0)?;
        for (index, column) in table.columns.iter().enumerate() {
            sheet.add_heading(index, &column.name)?;
            let width = if cells::is_numeric(&column.values) { 12 } else { 24 };
            sheet.cells.set_column_width(column_number(index)?, width)?;
        }
        self.sheets.push(sheet);
        Ok(())
    }

    /// A name that Excel allows and no sheet has yet.
    fn free_name(&self, name: &str) -> String {
        let allowed: String = name.chars().filter(|c| !"[]:*?/\\'".contains(*c)).take(24).collect();
        let base = if allowed.is_empty() { "table" } else { &allowed };
        let (mut name, mut number) = (String::from(base), 1);
        while self
            .sheets
            .iter()
            .any(|sheet| sheet.cells.name().to_lowercase() == name.to_lowercase())
        {
            number += 1;
            name = format!("{base} ({number})");
        }
        name
    }
}

impl Sheet {
    fn add_heading(&mut self, column: usize, name: &str) -> Result<(), XlsxError> {
        self.cells
            .write_string_with_format(0, column_number(column)?, name, &Format::new().set_bold())
            .map(drop)
    }

    fn add_row(&mut self, table: &Table, row: usize, buffer: &mut String) -> Result<(), XlsxError> {
        for (index, column) in table.columns.iter().enumerate() {
            let (at, place) = (self.next_row, column_number(index)?);
            match &column.values {
                Values::Integer(cells) => {
                    _ = self.cells.write_number(at, place, cells[row] as f64)?
                }
                Values::Real(cells) => _ = self.cells.write_number(at, place, cells[row])?,
                values => self.add_text(table, index, cells::text(values, row, buffer))?,
            }
        }
        self.next_row += 1;
        Ok(())
    }

    fn add_text(&mut self, table: &Table, column: usize, mut text: &str) -> Result<(), XlsxError> {
        let mut piece = 1;
        while !text.is_empty() {
            let (fitting, rest) = text.split_at(fitting_bytes(text));
            let place = if piece == 1 { column } else { self.continuation(table, column, piece)? };
            self.cells.write_string(self.next_row, column_number(place)?, fitting)?;
            (text, piece) = (rest, piece + 1);
        }
        Ok(())
    }

    fn continuation(
        &mut self,
        table: &Table,
        column: usize,
        piece: usize,
    ) -> Result<usize, XlsxError> {
        let known = self.continuations.iter().position(|&each| each == (column, piece));
        let place = table.columns.len() + known.unwrap_or(self.continuations.len());
        if known.is_none() {
            self.continuations.push((column, piece));
            self.add_heading(place, &format!("{} ({piece})", table.columns[column].name))?;
        }
        Ok(place)
    }
}

fn column_number(index: usize) -> Result<u16, XlsxError> {
    index.try_into().map_err(|_| XlsxError::RowColumnLimitError)
}

fn fitting_bytes(text: &str) -> usize {
    let mut units = 0;
    let overflows = |c: char| {
        units += c.len_utf16();
        units > CELL_LENGTH
    };
    text.find(overflows).unwrap_or(text.len())
}
