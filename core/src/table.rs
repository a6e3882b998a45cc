//! Typed result tables, stored by column, from which every writer and view works.

use alloc::{string::String, vec::Vec};

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub name: String,
    pub columns: Vec<Column>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub name: String,
    pub values: Values,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Values {
    Text(Vec<String>),
    Integer(Vec<i64>),
    /// Always finite.
    Real(Vec<f64>),
    Words(Vec<Vec<String>>),
    Tokens(Vec<Vec<TokenCell>>),
}

/// A token, with its place in the document's original text in code points.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TokenCell {
    pub form: String,
    pub tag: String,
    pub start: usize,
    pub end: usize,
}

impl Values {
    pub fn len(&self) -> usize {
        match self {
            Self::Text(cells) => cells.len(),
            Self::Integer(cells) => cells.len(),
            Self::Real(cells) => cells.len(),
            Self::Words(cells) => cells.len(),
            Self::Tokens(cells) => cells.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    fn picked(&self, rows: &[u32]) -> Self {
        fn pick<T: Clone>(cells: &[T], rows: &[u32]) -> Vec<T> {
            rows.iter().map(|&row| cells[row as usize].clone()).collect()
        }
        match self {
            Self::Text(cells) => Self::Text(pick(cells, rows)),
            Self::Integer(cells) => Self::Integer(pick(cells, rows)),
            Self::Real(cells) => Self::Real(pick(cells, rows)),
            Self::Words(cells) => Self::Words(pick(cells, rows)),
            Self::Tokens(cells) => Self::Tokens(pick(cells, rows)),
        }
    }

    /// A cell of either numeric type.
    pub fn number(&self, row: usize) -> Option<f64> {
        match self {
            Self::Integer(cells) => Some(cells[row] as f64),
            Self::Real(cells) => Some(cells[row]),
            _ => None,
        }
    }
}

impl Table {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), columns: Vec::new() }
    }

    /// Adds a column, which must be as long as the others.
    #[must_use]
    pub fn with(mut self, name: &str, values: Values) -> Self {
        assert!(self.columns.is_empty() || values.len() == self.rows(), "ragged column {name}");
        self.columns.push(Column { name: name.into(), values });
        self
    }

    #[must_use]
    pub fn with_text(self, name: &str, cells: impl IntoIterator<Item: Into<String>>) -> Self {
        self.with(name, Values::Text(cells.into_iter().map(Into::into).collect()))
    }

    #[must_use]
    pub fn with_integers(self, name: &str, cells: impl IntoIterator<Item: TryInto<i64>>) -> Self {
        let cells = cells.into_iter().map(|cell| cell.try_into().unwrap_or(i64::MAX));
        self.with(name, Values::Integer(cells.collect()))
    }

    #[must_use]
    pub fn with_reals(self, name: &str, cells: impl IntoIterator<Item: Into<f64>>) -> Self {
        self.with(name, Values::Real(cells.into_iter().map(Into::into).collect()))
    }

    /// These rows, in this order.
    #[must_use]
    pub fn picked(&self, rows: &[u32]) -> Self {
        let add =
            |table: Self, Column { name, values }: &Column| table.with(name, values.picked(rows));
        self.columns.iter().fold(Self::new(&self.name), add)
    }

    pub fn rows(&self) -> usize {
        self.columns.first().map_or(0, |column| column.values.len())
    }

    pub fn column(&self, name: &str) -> Option<&Values> {
        self.columns.iter().find(|column| column.name == name).map(|column| &column.values)
    }

    /// The named text column; empty if there is none. Likewise for the other types.
    pub fn text(&self, name: &str) -> &[String] {
        if let Some(Values::Text(cells)) = self.column(name) { cells } else { &[] }
    }

    pub fn integers(&self, name: &str) -> &[i64] {
        if let Some(Values::Integer(cells)) = self.column(name) { cells } else { &[] }
    }

    pub fn reals(&self, name: &str) -> &[f64] {
        if let Some(Values::Real(cells)) = self.column(name) { cells } else { &[] }
    }

    pub fn words(&self, name: &str) -> &[Vec<String>] {
        if let Some(Values::Words(cells)) = self.column(name) { cells } else { &[] }
    }

    pub fn tokens(&self, name: &str) -> &[Vec<TokenCell>] {
        if let Some(Values::Tokens(cells)) = self.column(name) { cells } else { &[] }
    }
}
