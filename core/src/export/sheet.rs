//! A worksheet's XML. Text past a cell's limit goes on in a further column.

use alloc::{format, string::String, vec::Vec};
use core::fmt::{self, Display, Write};

use super::{cells, package::SPREADSHEET};
use crate::table::Table;

/// In UTF-16 units.
const CELL_LENGTH: usize = 32_767;

pub struct Sheet {
    pub name: String,
    /// Each column's heading and width.
    columns: Vec<(String, usize)>,
    /// The XML of the rows under the headings.
    pub rows: String,
    /// Counted from 1, with the headings.
    pub last_row: u32,
    /// For each column after the table's own: the column that it continues, and which piece it holds.
    continuations: Vec<(usize, usize)>,
}

/// A column's index and a row's number, which are written as in `B7`.
struct Address(usize, u32);

impl Sheet {
    pub const CLOSING: &str = "</sheetData></worksheet>";

    pub fn new(name: String, table: &Table) -> Self {
        let width = |values| if cells::is_numeric(values) { 12 } else { 24 };
        let columns = table.columns.iter().map(|each| (each.name.clone(), width(&each.values)));
        Self {
            name,
            columns: columns.collect(),
            rows: String::new(),
            last_row: 1,
            continuations: Vec::new(),
        }
    }

    pub fn width(&self) -> usize {
        self.columns.len()
    }

    /// All that stands before [`Self::rows`]. The row of headings is bold and frozen.
    pub fn opening(&self) -> String {
        let corner = Address(self.width().saturating_sub(1), self.last_row);
        let mut xml = format!(
            r#"<worksheet xmlns="{SPREADSHEET}"><dimension ref="A1:{corner}"/><sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>"#
        );
        let size = |((_, width), number): (&(String, usize), usize)| {
            format!(r#"<col min="{number}" max="{number}" width="{width}" customWidth="1"/>"#)
        };
        if !self.columns.is_empty() {
            let sizes = String::from_iter(self.columns.iter().zip(1..).map(size));
            xml.extend(["<cols>", &sizes, "</cols>"]);
        }
        xml += r#"<sheetData><row r="1">"#;
        for (index, (heading, _)) in self.columns.iter().enumerate() {
            push_text(&mut xml, Address(index, 1), r#" s="1""#, heading);
        }
        xml + "</row>"
    }

    pub fn add_row(&mut self, table: &Table, row: usize, buffer: &mut String) {
        self.last_row += 1;
        let _ = write!(self.rows, r#"<row r="{}">"#, self.last_row);
        let mut overflow = Vec::<String>::new();
        for (index, column) in table.columns.iter().enumerate() {
            let address = Address(index, self.last_row);
            let text = cells::text(&column.values, row, buffer);
            if cells::is_numeric(&column.values) {
                let _ = write!(self.rows, r#"<c r="{address}"><v>{text}</v></c>"#);
                continue;
            }
            let mut pieces = pieces(text);
            push_text(&mut self.rows, address, "", pieces.next().unwrap_or_default());
            for (text, piece) in pieces.zip(2..) {
                let place = self.continuation(index, piece);
                overflow.resize(overflow.len().max(place + 1), String::new());
                overflow[place] = text.into();
            }
        }
        for (text, index) in overflow.iter().zip(table.columns.len()..) {
            push_text(&mut self.rows, Address(index, self.last_row), "", text);
        }
        self.rows += "</row>";
    }

    fn continuation(&mut self, column: usize, piece: usize) -> usize {
        let known = self.continuations.iter().position(|&each| each == (column, piece));
        known.unwrap_or_else(|| {
            self.columns.push((format!("{} ({piece})", self.columns[column].0), 24));
            self.continuations.push((column, piece));
            self.continuations.len() - 1
        })
    }
}

impl Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn letters(index: usize, out: &mut fmt::Formatter<'_>) -> fmt::Result {
            if index >= 26 {
                letters(index / 26 - 1, out)?;
            }
            out.write_char(char::from(b'A' + (index % 26) as u8))
        }
        letters(self.0, out)?;
        self.1.fmt(out)
    }
}

/// The text in parts that each fit a cell.
fn pieces(mut text: &str) -> impl Iterator<Item = &str> {
    core::iter::from_fn(move || {
        let mut units = 0;
        let overflows = |c: char| {
            units += c.len_utf16();
            units > CELL_LENGTH
        };
        let fitting;
        (fitting, text) = text.split_at(text.find(overflows).unwrap_or(text.len()));
        (!fitting.is_empty()).then_some(fitting)
    })
}

/// An inline string, which is never taken for a formula. What XML can't hold is written `_x001B_`.
fn push_text(xml: &mut String, address: Address, style: &str, text: &str) {
    if text.is_empty() {
        return;
    }
    let _ = write!(xml, r#"<c r="{address}"{style} t="inlineStr"><is><t xml:space="preserve">"#);
    for (at, c) in text.char_indices() {
        match c {
            '&' => *xml += "&amp;",
            '<' => *xml += "&lt;",
            '>' => *xml += "&gt;",
            '\t' | '\n' => xml.push(c),
            '_' if !starts_as_escape(&text[at..]) => xml.push(c),
            '_' | ..' ' | '\u{fffe}' | '\u{ffff}' => _ = write!(xml, "_x{:04X}_", u32::from(c)),
            _ => xml.push(c),
        }
    }
    *xml += "</t></is></c>";
}

fn starts_as_escape(text: &str) -> bool {
    let digits = text.strip_prefix("_x").and_then(|rest| rest.get(..4));
    digits.is_some_and(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()))
}
