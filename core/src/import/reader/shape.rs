//! Where a table's header is, if it has one, and how well its rows line up.

use alloc::{string::String, vec::Vec};

use super::{dates, names, rows::SampleRow};
use crate::{
    import::{Choice, ImportOptions, Role},
    math::Arrange,
};

pub struct Shape {
    /// An index into the sample. Rows above it are the table's title.
    pub header: Option<usize>,
    /// The index of the first row that fills most of the columns.
    pub first_full: usize,
    /// How many of the header's cells are usual or chosen names.
    pub known_names: usize,
    pub width: usize,
    /// The percentage of rows that have exactly that width.
    pub agreement: usize,
}

impl Shape {
    pub fn of(sample: &[SampleRow], options: &ImportOptions) -> Self {
        let filled = commonest(sample.iter().map(|row| row.filled().count()));
        let is_full = |row: &SampleRow| 2 * row.filled().count() > filled;
        let first = sample.iter().position(is_full).unwrap_or(0);
        let named = named_row(sample, first, filled, options);
        let header = match options.header {
            Some(false) => None,
            _ if sample.is_empty() => None,
            _ if named.is_some() => named.map(|(row, _)| row),
            Some(true) => Some(first),
            None => stands_out(&sample[first], &sample[first + 1..]).then_some(first),
        };
        let widths = sample[header.unwrap_or(first)..].iter().map(|row| row.cells.len());
        let width = header.map_or_else(|| commonest(widths.clone()), |row| sample[row].cells.len());
        let agreement =
            100 * widths.clone().filter(|&each| each == width).count() / widths.len().max(1);
        Self {
            header,
            first_full: first,
            known_names: named.map_or(0, |(_, count)| count),
            width,
            agreement,
        }
    }
}

/// The commonest count; of equally common ones, the largest.
fn commonest(counts: impl Iterator<Item = usize>) -> usize {
    let mut counts: Vec<_> = counts.collect();
    counts.arrange();
    counts.chunk_by(usize::eq).max_by_key(|run| run.len()).map_or(0, |run| run[0])
}

/// The row with the most known names, and their number.
fn named_row(
    sample: &[SampleRow],
    first: usize,
    filled: usize,
    options: &ImportOptions,
) -> Option<(usize, usize)> {
    const MOST_TITLE_ROWS: usize = 20;
    let chosen: Vec<String> = Role::ALL
        .iter()
        .filter_map(|&role| match &options.columns[role] {
            Choice::Named(name) if !is_figure(name) => Some(names::folded(name)),
            _ => None,
        })
        .collect();
    let is_known = |cell: &&str| {
        names::is_usual(cell) || (!chosen.is_empty() && chosen.contains(&names::folded(cell)))
    };
    let counts =
        sample.iter().take(MOST_TITLE_ROWS).map(|row| row.filled().filter(is_known).count());
    // A single name may be a word of the data, unless it stands where and as a header would.
    let is_header = |&(index, count): &(usize, usize)| {
        let row = &sample[index];
        let is_on_top = index == first || (filled == 1 && index <= 2);
        count > 1 || (count == 1 && is_on_top && row.filled().all(could_be_name))
    };
    counts.enumerate().filter(is_header).min_by_key(|&(_, count)| usize::MAX - count)
}

/// Whether a row of unknown names differs from the data: a word above figures, or above prose.
fn stands_out(row: &SampleRow, below: &[SampleRow]) -> bool {
    let differs = |column: usize| {
        let cells = below.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty());
        let (name, count) = (row.cell(column), cells.clone().count());
        let is_word_above_prose = || {
            count >= 3
                && !name.contains(' ')
                && cells.clone().all(|cell| cell.len() >= 4 * name.len())
        };
        !names::is_missing(name)
            && count > 0
            && (cells.clone().all(is_figure) || is_word_above_prose())
    };
    row.filled().all(could_be_name) && (0..row.cells.len()).any(differs)
}

fn could_be_name(cell: &str) -> bool {
    cell.chars().nth(80).is_none() && !is_figure(cell) && !cell.contains("://")
}

/// A number or a date.
pub fn is_figure(cell: &str) -> bool {
    let is_number = cell.contains(char::is_numeric) && !cell.contains(char::is_alphabetic);
    is_number || (cell.len() < 40 && dates::is_date(cell))
}
