//! CSV and TSV.
//!
//! Korean headlines often begin with a quotation, and crawlers often write them unescaped. The csv
//! crate would drop such marks, or silently take the following rows into the cell. Here a mark
//! opens a cell only if its partner ends one; any other is text.

use alloc::{borrow::Cow, string::String, vec::Vec};

use memchr::{memchr, memchr2, memrchr};

use super::{
    Result,
    decode::{Blocks, line_breaks},
    rows::{Row, Rows, Visit},
};

pub struct Delimited<'a> {
    blocks: Blocks<'a>,
    /// `\n` for a table of one column.
    separator: u8,
    /// The start of a row that runs on into the next block.
    pending: String,
    line: u64,
}

impl<'a> Delimited<'a> {
    pub fn new(blocks: Blocks<'a>, separator: Option<u8>) -> Self {
        Self { blocks, separator: separator.unwrap_or(b'\n'), pending: String::new(), line: 1 }
    }

    /// At least doubles what is pending, so that a huge cell is parsed in linear time.
    fn next_text(&mut self) -> Result<String> {
        let mut text = core::mem::take(&mut self.pending);
        let wanted = 2 * text.len();
        while text.len() <= wanted
            && let Some(block) = self.blocks.next().transpose()?
        {
            text = if text.is_empty() { block } else { text + &block };
        }
        Ok(text)
    }
}

impl Rows for Delimited<'_> {
    fn read(&mut self, visit: Visit<'_>) -> Result<bool> {
        let text = self.next_text()?;
        let parser =
            Parser { text: &text, separator: self.separator, is_whole: self.blocks.is_finished() };
        let (mut cells, mut start) = (Vec::new(), 0);
        while start < text.len()
            && let Some((end, has_stray_quote)) = parser.row(start, &mut cells)
        {
            let is_explicit = self.separator == b'\n' && &text[start..end] == "\"\"";
            visit(Row { line: self.line, cells: &cells, has_stray_quote, is_explicit })?;
            self.line += line_breaks(&text[start..end]) + 1;
            start = end + 1;
        }
        self.pending = text.get(start..).unwrap_or_default().into();
        Ok(!parser.is_whole)
    }
}

struct Parser<'t> {
    text: &'t str,
    separator: u8,
    /// No text follows.
    is_whole: bool,
}

enum Quoting<'t> {
    Plain,
    /// The cell, and where it ends.
    Quoted(Cow<'t, str>, usize),
    Stray,
}

impl<'t> Parser<'t> {
    /// Where the row ends and whether it has a stray quote, or `None` if it needs more text.
    fn row(&self, mut start: usize, cells: &mut Vec<Cow<'t, str>>) -> Option<(usize, bool)> {
        let bytes = self.text.as_bytes();
        let mut has_stray_quote = false;
        cells.clear();
        loop {
            let (cell, end) = match self.quoting(start)? {
                Quoting::Quoted(cell, end) => (cell, end),
                unquoted => {
                    let end = memchr2(self.separator, b'\n', &bytes[start..])
                        .map_or(bytes.len(), |at| start + at);
                    let cell = &self.text[start..end];
                    has_stray_quote |=
                        matches!(unquoted, Quoting::Stray) && cell.matches('"').count() % 2 == 1;
                    (cell.into(), end)
                }
            };
            cells.push(cell);
            if bytes.get(end).is_none_or(|&byte| byte == b'\n') {
                return Some((end, has_stray_quote));
            }
            start = end + 1;
        }
    }

    fn quoting(&self, start: usize) -> Option<Quoting<'t>> {
        let bytes = self.text.as_bytes();
        let open = self.after_spaces(start);
        if bytes.get(open) != Some(&b'"') {
            return Some(Quoting::Plain);
        }
        let (mut unescaped, mut from) = (String::new(), open + 1);
        let close = loop {
            let Some(found) = memchr(b'"', &bytes[from..]) else {
                return self.is_whole.then_some(Quoting::Stray);
            };
            if bytes.get(from + found + 1) != Some(&b'"') {
                break from + found;
            }
            unescaped.push_str(&self.text[from..=from + found]);
            from += found + 2;
        };
        let end = self.after_spaces(close + 1);
        let ends_cell = bytes.get(end).is_none_or(|&byte| byte == self.separator || byte == b'\n');
        if !ends_cell || self.spans_tabbed_rows(open, close) {
            return Some(Quoting::Stray);
        }
        let tail = &self.text[from..close];
        Some(Quoting::Quoted(
            if unescaped.is_empty() { tail.into() } else { (unescaped + tail).into() },
            end,
        ))
    }

    /// Whether two marks only happen to pair up, across lines that each have a row's tabs.
    fn spans_tabbed_rows(&self, open: usize, close: usize) -> bool {
        let (bytes, inside) = (self.text.as_bytes(), &self.text[open..close]);
        if self.separator != b'\t' || !inside.contains('\n') || !inside.contains('\t') {
            return false;
        }
        let start = memrchr(b'\n', &bytes[..open]).map_or(0, |at| at + 1);
        let end = memchr(b'\n', &bytes[close..]).map_or(bytes.len(), |at| close + at);
        let mut tabs = self.text[start..end].lines().map(|line| line.matches('\t').count());
        let first = tabs.next();
        tabs.all(|count| Some(count) == first)
    }

    fn after_spaces(&self, start: usize) -> usize {
        start + self.text.as_bytes()[start..].iter().take_while(|&&byte| byte == b' ').count()
    }
}
