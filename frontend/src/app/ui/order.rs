//! Which rows of a table are shown, and in what order.

use natmal_core::{
    math::Arrange,
    table::{Table, Values},
};

#[derive(Clone, Copy, PartialEq)]
pub struct Sort {
    pub column: usize,
    pub descending: bool,
}

impl Sort {
    /// The order after a click on a column's header: first the likelier direction, then the other.
    pub fn after_click(before: Option<Self>, table: &Table, column: usize) -> Self {
        let descending = match before {
            Some(before) if before.column == column => !before.descending,
            _ => !matches!(table.columns[column].values, Values::Text(_)),
        };
        Self { column, descending }
    }
}

/// The rows with a text cell that holds `filter`. Ties keep the table's own order.
pub fn shown_rows(table: &Table, sort: Option<Sort>, filter: &str) -> Vec<u32> {
    let holds_filter = |row: &u32| {
        table.columns.iter().any(|column| match &column.values {
            Values::Text(cells) => holds(&cells[*row as usize], filter),
            _ => false,
        })
    };
    let mut rows: Vec<u32> = (0..table.rows() as u32).collect();
    if !filter.is_empty() {
        rows.retain(holds_filter);
    }
    if let Some(Sort { column, descending }) = sort {
        let values = &table.columns[column].values;
        rows.arrange_by(|&a, &b| {
            let (a, b) = if descending { (b, a) } else { (a, b) };
            let (a, b) = (a as usize, b as usize);
            match values {
                Values::Text(cells) => cells[a].cmp(&cells[b]),
                Values::Integer(cells) => cells[a].cmp(&cells[b]),
                Values::Real(cells) => cells[a].total_cmp(&cells[b]),
                Values::Words(cells) => cells[a].len().cmp(&cells[b].len()),
                Values::Tokens(cells) => cells[a].len().cmp(&cells[b].len()),
            }
        });
    }
    rows
}

fn holds(cell: &str, filter: &str) -> bool {
    let mut windows = cell.as_bytes().windows(filter.len());
    windows.any(|window| window.eq_ignore_ascii_case(filter.as_bytes()))
}
