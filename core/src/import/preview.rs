//! How an input was understood, for the user to check and correct.

use alloc::{format, string::String, vec::Vec};
use core::fmt;

use serde::{Deserialize, Serialize};

use super::ByRole;
use crate::wording::Worded;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Preview {
    pub file: String,
    pub format: InputFormat,
    /// `None` for a workbook or a folder.
    pub encoding: Option<String>,
    /// The line of the column names, from 1.
    pub header_line: Option<u64>,
    /// A column without a name has an empty one.
    pub columns: Vec<String>,
    /// The first rows, each as wide as `columns`, with long cells cut short.
    pub rows: Vec<Vec<String>>,
    /// Indexes into `columns`.
    pub roles: ByRole<Option<usize>>,
    /// The text column was told from its cells, for want of a usual name.
    pub is_guessed: bool,
    pub token_offer: Option<TokenOffer>,
    /// Among the rows that have been read so far.
    pub unread_dates: Option<UnreadDates>,
    /// The workbook's sheets that hold cells and aren't read.
    pub other_sheets: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum InputFormat {
    /// One document a line.
    Lines,
    /// One document a file.
    Files,
    /// CSV or TSV. A table of one column has no separator.
    Delimited {
        separator: Option<char>,
    },
    /// JSON Lines, or an array of objects.
    Json,
    Workbook,
}

/// A column of ready tokens, such as the 키워드 of a BIGKinds export.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TokenOffer {
    pub column: usize,
    pub name: String,
    /// The number of characters at which the text column is cut off, if it is.
    pub text_cut_at: Option<usize>,
}

impl fmt::Display for TokenOffer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = &self.name;
        match self.text_cut_at {
            Some(length) => write!(
                f,
                "The text is cut off at about {length} characters, while the column “{name}” holds \
                 the words of each whole article and can be read as ready tokens."
            ),
            None => write!(f, "The column “{name}” holds words that can be read as ready tokens."),
        }
    }
}

impl Worded for TokenOffer {
    fn korean(&self) -> String {
        let name = &self.name;
        match self.text_cut_at {
            Some(length) => format!(
                "본문이 약 {length}자에서 잘려 있습니다. ‘{name}’ 열에는 기사 전체의 낱말이 들어 있어 \
                 그대로 분석에 쓸 수 있습니다."
            ),
            None => {
                format!("‘{name}’ 열에 이미 나뉜 낱말이 들어 있어 그대로 분석에 쓸 수 있습니다.")
            }
        }
    }
}

/// Cells of the date column that hold digits but no date, such as “3시간 전”.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnreadDates {
    pub count: usize,
    /// The first, and its line.
    pub cell: String,
    pub line: u64,
}

impl fmt::Display for UnreadDates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { count, cell, line } = self;
        write!(
            f,
            "Dates that can't be read: {count}, such as “{cell}” in line {line}. \
             Those documents count as having no date."
        )
    }
}

impl Worded for UnreadDates {
    fn korean(&self) -> String {
        let Self { count, cell, line } = self;
        format!(
            "날짜로 읽을 수 없는 값이 {count}개 있습니다({line}행의 ‘{cell}’ 등). 그 문서는 날짜가 없는 것으로 봅니다."
        )
    }
}
