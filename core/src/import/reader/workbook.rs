//! The sheets of an xlsx file. They are held in memory, since unpacking again would be slow.

use alloc::{borrow::Cow, format, string::String, vec::Vec};
use std::io::{self, Cursor, Read, Seek, SeekFrom};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use zip::ZipArchive;

use super::{
    ImportError, Input, Result,
    rows::{Row, Rows, Visit},
};
use crate::{
    job::{Progress, Stage},
    text::Strings,
};

pub const SIGNATURE: &[u8] = b"PK\x03\x04";

pub struct Sheet {
    pub name: String,
    pub is_hidden: bool,
    cells: Strings,
    /// Each row's number and the index of its first cell.
    rows: Vec<(u64, usize)>,
}

pub fn sheets(input: &Input, limit: u64, watch: &dyn Fn(Progress)) -> Result<Vec<Sheet>> {
    let file = || input.name.clone();
    let within_limit = |bytes: u64| {
        if bytes > limit {
            Err(ImportError::WorkbookTooLarge { file: file(), bytes, limit })
        } else {
            Ok(())
        }
    };
    within_limit(input.size())?;
    let bytes = input.first_bytes(u64::MAX)?;
    let unsupported = |kind| ImportError::Unsupported { file: file(), kind: Some(kind) };
    if let Some(kind) = input.foreign_kind() {
        return Err(unsupported(kind));
    }
    let mut archive =
        ZipArchive::new(Cursor::new(&bytes)).map_err(|error| input.unreadable(error))?;
    if archive.index_for_name("[Content_Types].xml").is_none() {
        return Err(unsupported("ZIP".into()));
    }
    let sizes =
        (0..archive.len()).map(|index| archive.by_index_raw(index).map_or(0, |part| part.size()));
    within_limit(sizes.fold(0, u64::saturating_add))?;

    let mut workbook = Xlsx::new(Watched { file: Cursor::new(&bytes), done: 0, watch })
        .map_err(|error| input.unreadable(error))?;
    let (mut sheets, mut held) = (Vec::new(), 0);
    for about in workbook.sheets_metadata().to_vec() {
        if about.typ != SheetType::WorkSheet {
            continue;
        }
        // Cell by cell, as the size that a sheet declares can be wrong.
        let mut cells = workbook
            .worksheet_cells_reader(&about.name)
            .map_err(|error| input.unreadable(error))?;
        let is_hidden = about.visible != SheetVisible::Visible;
        let mut sheet =
            Sheet { name: about.name, is_hidden, cells: Strings::default(), rows: Vec::new() };
        while let Some(cell) = cells.next_cell().map_err(|error| input.unreadable(error))? {
            sheet.set(cell.get_position(), &cell_text(cell.get_value()));
            within_limit(held + sheet.size())?;
        }
        held += sheet.size();
        sheets.push(sheet);
    }
    Ok(sheets)
}

/// Tells how much of a file has been read, in whatever order.
struct Watched<'a> {
    file: Cursor<&'a [u8]>,
    done: u64,
    watch: &'a dyn Fn(Progress),
}

impl Read for Watched<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (count, total) = (self.file.read(buffer)?, self.file.get_ref().len() as u64);
        self.done = total.min(self.done + count as u64);
        (self.watch)(Progress { stage: Stage::Reading, done: self.done, total });
        Ok(count)
    }
}

impl Seek for Watched<'_> {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        self.file.seek(place)
    }
}

fn cell_text<'a>(value: &'a DataRef<'_>) -> Cow<'a, str> {
    match value {
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.into()
        }
        DataRef::SharedString(text) => (*text).into(),
        DataRef::Int(number) => format!("{number}").into(),
        DataRef::Float(number) => format!("{number}").into(),
        DataRef::Bool(value) => if *value { "TRUE" } else { "FALSE" }.into(),
        DataRef::DateTime(moment) => {
            let (year, month, day, ..) = moment.to_ymd_hms_milli();
            format!("{year:04}-{month:02}-{day:02}").into()
        }
        DataRef::Error(_) | DataRef::Empty => "".into(),
    }
}

impl Sheet {
    /// The memory that the cells take.
    pub fn size(&self) -> u64 {
        self.cells.bytes() as u64 + 8 * self.cells.len() as u64
    }

    pub fn rows(&self) -> impl Rows {
        SheetRows { sheet: self, done: 0 }
    }

    fn set(&mut self, (row, column): (u32, u32), text: &str) {
        const LAST_COLUMN: u32 = 16_383;
        if text.is_empty() {
            return;
        }
        let line = u64::from(row) + 1;
        if self.rows.last().is_none_or(|&(last, _)| last != line) {
            self.rows.push((line, self.cells.len()));
        }
        let first = self.rows[self.rows.len() - 1].1;
        while self.cells.len() < first + column.min(LAST_COLUMN) as usize {
            self.cells.push("");
        }
        self.cells.push(text);
    }
}

struct SheetRows<'a> {
    sheet: &'a Sheet,
    done: usize,
}

impl Rows for SheetRows<'_> {
    fn read(&mut self, visit: Visit<'_>) -> Result<bool> {
        let Sheet { cells, rows, .. } = self.sheet;
        let Some(&(line, first)) = rows.get(self.done) else { return Ok(false) };
        self.done += 1;
        let end = rows.get(self.done).map_or(cells.len(), |&(_, next)| next);
        let row: Vec<_> = (first..end).map(|index| Cow::from(&cells[index])).collect();
        visit(Row::new(line, &row))?;
        Ok(true)
    }
}
