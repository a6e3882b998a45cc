//! Columns lined up for a terminal, where Hangul is two places wide.

use alloc::{format, string::String, vec, vec::Vec};
use core::iter;
use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::{Encoder, Place, cells};
use crate::{
    table::{Column, Table, Values},
    text::Strings,
};

/// A longer cell is written whole and pushes its own row out of line, so that it pads no others.
const WIDEST_COLUMN: usize = 100;

#[derive(Default)]
pub struct Aligned {
    /// Only ever grow within a table, whose rows may come in several parts.
    widths: Vec<usize>,
}

impl Encoder for Aligned {
    fn encode(&mut self, table: &Table, place: Place, output: &mut dyn Write) -> io::Result<()> {
        if place != Place::MoreRows {
            self.widths = vec![0; table.columns.len()];
        }
        if place == Place::LaterTable {
            writeln!(output, "\n[{}]", table.name)?;
        }
        let columns: Vec<_> = table.columns.iter().map(shown).collect();
        // Text at a line's end needs no padding, and so no measuring.
        let padded = columns.len()
            - usize::from(table.columns.last().is_some_and(|last| !is_flush_right(last)));
        for (width, cells) in self.widths.iter_mut().zip(&columns).take(padded) {
            *width = cells
                .iter()
                .map(str::width)
                .filter(|&each| each <= WIDEST_COLUMN)
                .fold(*width, usize::max);
        }
        let mut line = String::new();
        for row in usize::from(place == Place::MoreRows)..=table.rows() {
            line.clear();
            for ((column, cells), &width) in table.columns.iter().zip(&columns).zip(&self.widths) {
                let cell = &cells[row];
                let gap = if width == 0 { 0 } else { width.saturating_sub(cell.width()) };
                let before = if is_flush_right(column) { gap } else { 0 };
                line.extend(iter::repeat_n(' ', before));
                line.push_str(cell);
                line.extend(iter::repeat_n(' ', gap - before + 2));
            }
            writeln!(output, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

/// Numbers are, and the context to the left of a word, so that it runs on into the word.
fn is_flush_right(column: &Column) -> bool {
    cells::is_numeric(&column.values) || column.name == "left"
}

/// The column's name, then its cells.
fn shown(column: &Column) -> Strings {
    let (mut shown, mut buffer) = (Strings::default(), String::new());
    push_inert(&mut shown, &column.name);
    for row in 0..column.values.len() {
        match &column.values {
            Values::Real(cells) => shown.push(&rounded(cells[row])),
            values => push_inert(&mut shown, cells::text(values, row, &mut buffer)),
        }
    }
    shown
}

fn rounded(number: f64) -> String {
    if number != 0.0 && number.abs() < 1e-4 {
        format!("{number:.1e}")
    } else {
        format!("{number:.4}")
    }
}

/// Blanks what a terminal would obey: escapes, line breaks and changes of direction.
fn push_inert(shown: &mut Strings, cell: &str) {
    let is_obeyed =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if cell.contains(is_obeyed) {
        shown.push(&cell.replace(is_obeyed, " "))
    } else {
        shown.push(cell)
    }
}
