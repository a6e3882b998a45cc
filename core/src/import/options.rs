//! What a user may choose about reading. The defaults find everything by themselves.

use alloc::string::String;
use core::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ImportOptions {
    pub columns: ByRole<Choice>,
    /// The text column holds comma-separated tokens, to be taken as they are.
    pub ready_tokens: bool,
    /// A label such as `cp949` or `utf-16le`.
    pub encoding: Option<String>,
    /// Whether a table has a row of column names.
    pub header: Option<bool>,
    pub date_order: Option<DateOrder>,
    /// A workbook's sheet, by name or by number from 1.
    pub sheet: Option<String>,
}

impl ImportOptions {
    /// Reads this column as ready tokens, in place of the text.
    pub fn use_tokens(&mut self, column: Choice) {
        self.columns[Role::Text] = column;
        self.ready_tokens = true;
    }
}

/// An input whose bytes lie among those of others, one after another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listed {
    pub name: String,
    pub origin: Origin,
    pub bytes: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    File,
    /// Unless it is a table, it is one document.
    Folder,
    Pasted,
}

/// The field of a document that a column fills.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Text,
    Title,
    Date,
    Group,
    Outlet,
    Page,
}

impl Role {
    pub const ALL: [Self; 6] =
        [Self::Text, Self::Title, Self::Date, Self::Group, Self::Outlet, Self::Page];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ByRole<T>([T; Role::ALL.len()]);

impl<T> Index<Role> for ByRole<T> {
    type Output = T;

    fn index(&self, role: Role) -> &T {
        &self.0[role as usize]
    }
}

impl<T> IndexMut<Role> for ByRole<T> {
    fn index_mut(&mut self, role: Role) -> &mut T {
        &mut self.0[role as usize]
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Choice {
    #[default]
    Automatic,
    Unused,
    /// As typed: a column's name, or else its number from 1.
    Named(String),
    /// As picked in a [`Preview`](super::Preview): an index into its columns.
    Index(usize),
}

/// How to read a date such as 03/04/21.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DateOrder {
    YearMonthDay,
    MonthDayYear,
    DayMonthYear,
}

/// The most bytes that a front end takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Of titles and bodies held in memory.
    pub text: u64,
    pub unpacked_workbook: u64,
}

impl Limits {
    pub const PAGE: Self = Self { text: 100_000_000, unpacked_workbook: 1_000_000_000 };
    pub const PROGRAM: Self = Self { text: u64::MAX, unpacked_workbook: 4_000_000_000 };
}
