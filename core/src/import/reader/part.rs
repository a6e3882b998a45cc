//! One file, sheet or folder of an import: its rows become documents.

use alloc::boxed::Box;
use std::sync::{Mutex, OnceLock, PoisonError};

use super::{
    ImportError, Result,
    dates::{Orders, Readings, month_or_year},
    layout::{Layout, Store},
    names,
    roles::{Roles, shortened, token_offer},
    rows::{Row, Rows, SampleRow, is_blank},
};
use crate::{
    import::{Date, Document, Documents, ImportOptions, InputFormat, Preview, Role, UnreadDates},
    text::Normalized,
};

pub struct Part {
    layout: Layout,
    roles: Roles,
    /// As chosen, or as the whole column shows once a date turns out to be ambiguous.
    date_orders: OnceLock<Result<Orders>>,
    /// With the last one's line, so that a second reading doesn't count them again.
    unread_dates: Mutex<Option<(UnreadDates, u64)>>,
    exclusion_column: Option<usize>,
}

pub struct Reader<'a> {
    part: &'a Part,
    rows: Box<dyn Rows + 'a>,
}

impl Reader<'_> {
    /// Adds the next documents, and says whether more may follow.
    pub fn read(&mut self, batch: &mut Documents) -> Result<bool> {
        self.rows.read(&mut |row| self.part.add(&row, batch))
    }
}

impl Part {
    pub fn new(layout: Layout, options: &ImportOptions) -> Self {
        let date_orders =
            options.date_order.map_or_else(OnceLock::new, |order| Ok(Orders::only(order)).into());
        Self {
            roles: Roles::assign(&layout, &options.columns),
            date_orders,
            unread_dates: Mutex::default(),
            exclusion_column: layout.columns.iter().position(|name| names::is_for_exclusion(name)),
            layout,
        }
    }

    pub fn check(&self) -> Result<()> {
        self.roles.error.clone().map_or(Ok(()), Err)
    }

    pub fn reader(&self) -> Result<Reader<'_>> {
        self.check()?;
        Ok(Reader { part: self, rows: self.layout.rows()? })
    }

    pub fn preview(&self) -> Preview {
        let layout = &self.layout;
        let width = layout.columns.len();
        let shown =
            |row: &SampleRow| (0..width).map(|column| shortened(row.cell(column), 120)).collect();
        let mut roles = self.roles.columns;
        for role in Role::ALL {
            roles[role].take_if(|column| *column >= width);
        }
        Preview {
            file: layout.file.clone(),
            format: layout.format(),
            encoding: match layout.store {
                Store::Text(_, encoding, _) => Some(encoding.name().into()),
                _ => None,
            },
            header_line: layout.header.as_ref().map(|header| header.line),
            columns: layout.columns.clone(),
            rows: layout.sample.iter().take(8).map(shown).collect(),
            roles,
            is_guessed: self.roles.is_guessed,
            token_offer: token_offer(layout, roles[Role::Text]),
            unread_dates: self.unread_dates.lock().ok().and_then(|unread| Some(unread.clone()?.0)),
            other_sheets: layout.other_sheets.clone(),
        }
    }

    /// The input's size, scaled by the share of its first rows that is title and text.
    pub fn text_bytes(&self) -> u64 {
        let sample = || self.layout.sample.iter();
        let columns =
            [Role::Text, Role::Title].into_iter().filter_map(|role| self.roles.columns[role]);
        let text: usize =
            columns.flat_map(|column| sample().map(move |row| row.cell(column).len())).sum();
        let all: usize = sample().flat_map(SampleRow::filled).map(str::len).sum();
        (self.layout.store.size() as f64 * text as f64 / all.max(1) as f64) as u64
    }

    fn add(&self, row: &Row<'_>, batch: &mut Documents) -> Result<()> {
        if !self.is_data(row) {
            return Ok(());
        }
        self.check_width(row)?;
        let cell = |role| row.cell(self.roles.columns[role]);
        let [group, outlet, page] =
            [Role::Group, Role::Outlet, Role::Page].map(|role| Normalized::as_given(cell(role)));
        batch.push(Document {
            title: cell(Role::Title),
            body: cell(Role::Text),
            date: self.date(cell(Role::Date), row.line)?,
            group: group.as_str().trim(),
            outlet: outlet.as_str().trim(),
            page: page.as_str().trim(),
            is_excluded: names::is_mark(row.cell(self.exclusion_column)),
        });
        Ok(())
    }

    /// A table's title, header and blank rows are not; nor is its header again, as in joined files.
    fn is_data(&self, row: &Row<'_>) -> bool {
        let is_header = |header: &SampleRow| {
            let cells = row.cells.iter().map(|cell| cell.trim_start_matches('\u{feff}'));
            row.line <= header.line || (header.cells.len() > 1 && cells.eq(&header.cells))
        };
        !self.layout.is_table()
            || !((is_blank(row.cells) && !row.is_explicit)
                || self.layout.header.as_ref().is_some_and(is_header)
                || self.is_margin(row))
    }

    /// A row without text that only frames the table: its title, its totals, or a chat's code fence.
    fn is_margin(&self, row: &Row<'_>) -> bool {
        let lacks = |role| row.cell(self.roles.columns[role]).is_empty();
        let label = row
            .cells
            .iter()
            .map(|cell| cell.trim())
            .find(|cell| !cell.is_empty())
            .unwrap_or_default();
        let is_fence = row.cells.len() == 1 && label.starts_with("```") && !label.contains('\n');
        is_fence
            || (lacks(Role::Text)
                && lacks(Role::Title)
                && (row.line < self.layout.first_full_line || names::is_total(label)))
    }

    /// A short row only lacks its last cells, but in these the cells have slipped.
    fn check_width(&self, row: &Row<'_>) -> Result<()> {
        let (cells, columns, line) = (row.cells.len(), self.layout.columns.len(), row.line);
        let file = || self.layout.file.clone();
        if cells == columns || !matches!(self.layout.format(), InputFormat::Delimited { .. }) {
            Ok(())
        } else if row.has_stray_quote {
            Err(ImportError::StrayQuote { file: file(), line })
        } else if cells > columns && !is_blank(&row.cells[columns..]) {
            Err(ImportError::LongRow { file: file(), line, cells, columns })
        } else {
            Ok(())
        }
    }

    /// A cell without a digit, such as “-” or “unknown”, is a missing date.
    fn date(&self, cell: &str, line: u64) -> Result<Option<Date>> {
        let cell = Normalized::new(cell);
        if !cell.as_str().contains(|c: char| c.is_ascii_digit()) {
            return Ok(None);
        }
        let readings = Readings::of(cell.as_str());
        if let Some(date) = readings.settled(Orders::ANY) {
            return Ok(Some(date));
        }
        let cell = cell.as_str().trim();
        if !readings.is_date() {
            let start = month_or_year(cell);
            if start.is_none() {
                self.note_unread(cell, line);
            }
            return Ok(start);
        }
        let orders = self.date_orders.get_or_init(|| self.scan_date_orders()).clone()?;
        let file = || self.layout.file.clone();
        let ambiguous =
            || ImportError::AmbiguousDate { file: file(), line, cell: shortened(cell, 40) };
        readings.settled(orders).map(Some).ok_or_else(ambiguous)
    }

    fn note_unread(&self, cell: &str, line: u64) {
        let first = || (UnreadDates { count: 0, cell: shortened(cell, 40), line }, 0);
        let mut noted = self.unread_dates.lock().unwrap_or_else(PoisonError::into_inner);
        let (unread, last_line) = noted.get_or_insert_with(first);
        unread.count += usize::from(line > *last_line);
        *last_line = line.max(*last_line);
    }

    fn scan_date_orders(&self) -> Result<Orders> {
        let (mut rows, mut orders) = (self.layout.rows()?, Orders::ANY);
        let mut narrow = |row: Row<'_>| {
            if self.is_data(&row) {
                orders.narrow(Readings::of(row.cell(self.roles.columns[Role::Date])));
            }
            Ok(())
        };
        while rows.read(&mut narrow)? {}
        Ok(orders)
    }
}
