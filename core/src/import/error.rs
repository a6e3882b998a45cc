use alloc::{format, string::String, vec::Vec};

use serde::{Deserialize, Serialize};

use crate::wording::Worded;

const ACCEPTED: &str = "natmal reads plain text, CSV, TSV, xlsx, JSON and JSON Lines";
const ACCEPTED_KOREAN: &str = "읽을 수 있는 형식은 텍스트, CSV, TSV, xlsx, JSON, JSON Lines입니다";

/// Lines count from 1. A `columns` field describes each column by its name or first cell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum ImportError {
    #[error("{file} can't be read: {reason}")]
    Unreadable { file: String, reason: String },
    #[error("{file} doesn't exist; {ACCEPTED}, or a folder of them")]
    Missing { file: String },
    #[error("{file} is empty; {ACCEPTED}")]
    Empty { file: String },
    #[error("{file} is in {} format; {ACCEPTED}", kind.as_deref().unwrap_or("an unknown"))]
    Unsupported { file: String, kind: Option<String> },
    #[error("“{label}” is not the name of an encoding")]
    UnknownEncoding { label: String },
    #[error("{file}, line {line}: some bytes are not valid {encoding}")]
    Malformed { file: String, line: u64, encoding: String },
    #[error("{file}, line {line}: a quotation mark opens a cell and doesn't close it")]
    StrayQuote { file: String, line: u64 },
    #[error(
        "{file}, line {line}: {cells} cells in a table of {columns} columns; \
         a cell that holds the separator needs quotation marks round it"
    )]
    LongRow { file: String, line: u64, cells: usize, columns: usize },
    #[error("{file}, line {line}: this is not a whole JSON object ({reason})")]
    BadJson { file: String, line: u64, reason: String },
    #[error("{file} has no sheet “{sheet}”. Its sheets are:{}", numbered(sheets))]
    UnknownSheet { file: String, sheet: String, sheets: Vec<String> },
    #[error("{file} has no column “{column}”. Its columns are:{}", numbered(columns))]
    UnknownColumn { file: String, column: String, columns: Vec<String> },
    #[error("it isn't clear which column of {file} holds the text:{}", numbered(columns))]
    NoTextColumn { file: String, columns: Vec<String> },
    #[error(
        "{file}, line {line}: the date “{cell}” is ambiguous, \
         and the other dates don't settle the order of day, month and year"
    )]
    AmbiguousDate { file: String, line: u64, cell: String },
    #[error("about {} MB of text is more than the limit of {} MB", megabytes(*bytes), megabytes(*limit))]
    TooMuchText { bytes: u64, limit: u64 },
    #[error("{file} unpacks to {} MB, more than the limit of {} MB", megabytes(*bytes), megabytes(*limit))]
    WorkbookTooLarge { file: String, bytes: u64, limit: u64 },
}

fn numbered(items: &[String]) -> String {
    items.iter().zip(1..).map(|(item, number)| format!("\n{number:>4}  {item}")).collect()
}

fn megabytes(bytes: u64) -> u64 {
    bytes.div_ceil(1_000_000)
}

impl Worded for ImportError {
    fn korean(&self) -> String {
        match self {
            Self::Unreadable { file, reason } => {
                format!("{file} 파일을 읽을 수 없습니다: {reason}")
            }
            Self::Missing { file } => {
                format!("{file}: 그런 파일이나 폴더가 없습니다. {ACCEPTED_KOREAN}")
            }
            Self::Empty { file } => format!("{file}: 내용이 비어 있습니다. {ACCEPTED_KOREAN}"),
            Self::Unsupported { file, kind } => {
                let kind = kind.as_deref().unwrap_or("알 수 없는");
                format!("{file}: {kind} 형식의 파일입니다. {ACCEPTED_KOREAN}")
            }
            Self::UnknownEncoding { label } => format!("알 수 없는 인코딩입니다: {label}"),
            Self::Malformed { file, line, encoding } => {
                format!("{file} {line}행: {encoding} 인코딩으로 읽을 수 없는 바이트가 있습니다")
            }
            Self::StrayQuote { file, line } => {
                format!("{file} {line}행: 칸을 여는 따옴표가 닫히지 않았습니다")
            }
            Self::LongRow { file, line, cells, columns } => format!(
                "{file} {line}행: 열은 {columns}개인데 칸이 {cells}개입니다. \
                 구분 기호가 들어 있는 칸은 큰따옴표로 감싸야 합니다"
            ),
            Self::BadJson { file, line, reason } => {
                format!("{file} {line}행: 온전한 JSON 객체가 아닙니다({reason})")
            }
            Self::UnknownSheet { file, sheet, sheets } => {
                format!("{file}에 ‘{sheet}’ 시트가 없습니다. 시트 목록:{}", numbered(sheets))
            }
            Self::UnknownColumn { file, column, columns } => {
                format!("{file}에 ‘{column}’ 열이 없습니다. 열 목록:{}", numbered(columns))
            }
            Self::NoTextColumn { file, columns } => {
                format!("{file}의 어느 열이 본문인지 알 수 없습니다. 열 목록:{}", numbered(columns))
            }
            Self::AmbiguousDate { file, line, cell } => {
                format!(
                    "{file} {line}행: 날짜 ‘{cell}’의 연, 월, 일 순서가 모호하고 다른 날짜로도 가릴 수 없습니다"
                )
            }
            Self::TooMuchText { bytes, limit } => {
                format!(
                    "텍스트가 약 {}MB로, 한도인 {}MB를 넘습니다",
                    megabytes(*bytes),
                    megabytes(*limit)
                )
            }
            Self::WorkbookTooLarge { file, bytes, limit } => {
                format!(
                    "{file}: 압축을 풀면 {}MB로, 한도인 {}MB를 넘습니다",
                    megabytes(*bytes),
                    megabytes(*limit)
                )
            }
        }
    }
}
