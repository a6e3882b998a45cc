//! Every format is read as rows of cells, a block at a time.

use alloc::{borrow::Cow, string::String, vec::Vec};

use super::{Result, decode::Blocks};

pub struct Row<'a> {
    /// Where the row starts, from 1.
    pub line: u64,
    pub cells: &'a [Cow<'a, str>],
    /// A cell starts with a quotation mark that nothing closes.
    pub has_stray_quote: bool,
    /// It is written out, as `{}` or `""`, and so is a document even if blank.
    pub is_explicit: bool,
}

impl<'a> Row<'a> {
    pub fn new(line: u64, cells: &'a [Cow<'a, str>]) -> Self {
        Self { line, cells, has_stray_quote: false, is_explicit: false }
    }

    pub fn cell(&self, column: Option<usize>) -> &'a str {
        column.and_then(|column| self.cells.get(column)).map_or("", |cell| cell)
    }
}

pub type Visit<'v> = &'v mut dyn FnMut(Row<'_>) -> Result<()>;

pub trait Rows: Send {
    /// Visits the next rows, and says whether more may follow.
    fn read(&mut self, visit: Visit<'_>) -> Result<bool>;
}

/// One of the first rows, from which a table's shape and roles are worked out.
#[derive(Clone)]
pub struct SampleRow {
    pub line: u64,
    pub cells: Vec<String>,
}

impl SampleRow {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(|cell| cell.trim()).filter(|cell| !cell.is_empty())
    }
}

/// The first rows that aren't blank.
pub fn sample(rows: &mut dyn Rows) -> Result<Vec<SampleRow>> {
    const ROWS: usize = 100;
    const BYTES: usize = 4 << 20;
    let (mut sample, mut bytes, mut has_more) = (Vec::new(), 0, true);
    while has_more && sample.len() < ROWS && bytes < BYTES {
        has_more = rows.read(&mut |row| {
            if sample.len() < ROWS && !is_blank(row.cells) {
                bytes += row.cells.iter().map(|cell| cell.len()).sum::<usize>();
                let cells = row.cells.iter().map(|cell| String::from(&**cell)).collect();
                sample.push(SampleRow { line: row.line, cells });
            }
            Ok(())
        })?;
    }
    Ok(sample)
}

pub fn is_blank(cells: &[Cow<'_, str>]) -> bool {
    cells.iter().all(|cell| cell.trim_start().is_empty())
}

/// Each line as a row of one cell, but for the blank lines that end the text.
pub struct Lines<'a> {
    blocks: Blocks<'a>,
    line: u64,
    last_visited: u64,
}

impl<'a> Lines<'a> {
    pub fn new(blocks: Blocks<'a>) -> Self {
        Self { blocks, line: 0, last_visited: 0 }
    }
}

impl Rows for Lines<'_> {
    fn read(&mut self, visit: Visit<'_>) -> Result<bool> {
        let Some(block) = self.blocks.next().transpose()? else { return Ok(false) };
        let unbroken_end = (!block.is_empty() && !block.ends_with('\n')).then_some(block.len());
        let mut start = 0;
        for end in memchr::memchr_iter(b'\n', block.as_bytes()).chain(unbroken_end) {
            self.line += 1;
            let cells = [block[start..end].into()];
            start = end + 1;
            if self.line == 1 || !is_blank(&cells) {
                (self.last_visited + 1..self.line)
                    .try_for_each(|blank| visit(Row::new(blank, &["".into()])))?;
                visit(Row::new(self.line, &cells))?;
                self.last_visited = self.line;
            }
        }
        Ok(true)
    }
}
