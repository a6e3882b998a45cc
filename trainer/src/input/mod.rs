//! Files, folders and standard input as sources of documents.

mod hint;
mod notes;
mod paths;
mod scope;

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
pub use hint::hint;
use natmal_core::import::{
    Choice, DateOrder, Import, ImportError, ImportOptions, Limits, Preview, Role, Source,
};
pub use paths::file;
pub use scope::{ScopeOptions, narrow};

use crate::console::Console;

#[derive(Args)]
#[command(next_help_heading = "Input (COL is a column's name, its number from 1, or `none`)")]
pub struct ColumnOptions {
    /// Column of the text [default: found by its usual name, as are the others]
    #[arg(long, id = "text_column", value_name = "COL")]
    text: Option<String>,
    /// Column of titles, which are analysed with the text
    #[arg(long, value_name = "COL")]
    title: Option<String>,
    /// Column of dates
    #[arg(long, value_name = "COL")]
    date: Option<String>,
    /// Column of groups, such as sections
    #[arg(long, value_name = "COL")]
    group: Option<String>,
    /// Column of outlets
    #[arg(long, value_name = "COL")]
    outlet: Option<String>,
    /// Column of page numbers
    #[arg(long, value_name = "COL")]
    page: Option<String>,
    /// Column of ready tokens between commas, read in place of the text
    #[arg(long, value_name = "COL", conflicts_with = "text_column")]
    tokens: Option<String>,
    /// Encoding of files without a byte-order mark, such as cp949 [default: detected]
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<String>,
    /// Whether a table has a row of column names [default: detected]
    #[arg(long, value_name = "yes|no", value_parser = clap::builder::BoolishValueParser::new(), hide_possible_values = true)]
    header: Option<bool>,
    /// How to read dates such as 03/04/21
    #[arg(long, value_name = "ORDER")]
    date_order: Option<Order>,
    /// Sheet of a workbook, by name or number
    #[arg(long, value_name = "SHEET")]
    sheet: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Order {
    Ymd,
    Mdy,
    Dmy,
}

impl ColumnOptions {
    fn for_import(&self) -> ImportOptions {
        let mut options = ImportOptions {
            encoding: self.encoding.clone(),
            header: self.header,
            date_order: self.date_order.map(|order| match order {
                Order::Ymd => DateOrder::YearMonthDay,
                Order::Mdy => DateOrder::MonthDayYear,
                Order::Dmy => DateOrder::DayMonthYear,
            }),
            sheet: self.sheet.clone(),
            ..ImportOptions::default()
        };
        let columns = [&self.text, &self.title, &self.date, &self.group, &self.outlet, &self.page];
        for (role, column) in Role::ALL.into_iter().zip(columns) {
            options.columns[role] = column.as_deref().map_or(Choice::Automatic, choice);
        }
        if let Some(column) = &self.tokens {
            options.use_tokens(choice(column));
        }
        options
    }
}

fn choice(typed: &str) -> Choice {
    if typed == "none" { Choice::Unused } else { Choice::Named(typed.into()) }
}

/// The inputs joined in order. `-` is standard input.
pub fn open(paths: &[PathBuf], options: &ColumnOptions) -> Result<Box<dyn Source>, ImportError> {
    Ok(open_like_model(paths, options, None)?.0)
}

/// Likewise, with the name of the column of ready tokens that is read. Unless the options choose
/// the text, that is the `models_tokens` wherever all inputs have it.
pub fn open_like_model(
    paths: &[PathBuf],
    options: &ColumnOptions,
    models_tokens: Option<&str>,
) -> Result<(Box<dyn Source>, Option<String>), ImportError> {
    let mut inputs = Vec::new();
    for path in paths {
        if path.is_dir() {
            inputs.extend(paths::folder(path)?);
        } else {
            inputs.push(paths::file(path)?);
        }
    }
    let (mut chosen, console) = (options.for_import(), Console::new());
    let mut import = Import::open(&inputs, &chosen, Limits::PROGRAM)?;
    if let (Some(name), None, None) = (models_tokens, &options.text, &options.tokens) {
        let has_it = |preview: &Preview| preview.columns.iter().any(|column| column == name);
        let is_there = import.previews().iter().all(has_it);
        if is_there {
            chosen.use_tokens(Choice::Named(name.into()));
            import = Import::open(&inputs, &chosen, Limits::PROGRAM)?;
        }
        notes::tell_models_tokens(name, is_there, &console);
    }
    import.check()?;
    let previews = import.previews();
    previews.iter().for_each(|preview| notes::tell(preview, &console));
    let tokens = previews.first().filter(|_| chosen.ready_tokens).and_then(text_column);
    Ok((Box::new(notes::Watched(import)), tokens))
}

fn text_column(preview: &Preview) -> Option<String> {
    Some(preview.columns[preview.roles[Role::Text]?].clone()).filter(|name| !name.is_empty())
}

/// All of a small file, such as a dictionary, with `\n` for line breaks.
pub fn read_text(path: &Path, encoding: Option<&str>) -> Result<String, ImportError> {
    paths::file(path)?.text(encoding)
}

/// All of a binary file, such as a model.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, ImportError> {
    std::fs::read(path).map_err(|reason| ImportError::Unreadable {
        file: path.display().to_string(),
        reason: reason.to_string(),
    })
}
