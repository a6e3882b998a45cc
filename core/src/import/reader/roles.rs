//! Which column fills which field: as chosen, else by its name, else by its cells.

use alloc::{format, string::String, vec::Vec};

use super::{ImportError, dates, layout::Layout, names, shape::is_figure};
use crate::import::{ByRole, Choice, InputFormat, Role, TokenOffer};

pub struct Roles {
    pub columns: ByRole<Option<usize>>,
    pub is_guessed: bool,
    /// Why the input can't be read with these roles.
    pub error: Option<ImportError>,
}

impl Roles {
    pub fn assign(layout: &Layout, choices: &ByRole<Choice>) -> Self {
        let mut roles = Self { columns: ByRole::default(), is_guessed: false, error: None };
        for role in Role::ALL {
            roles.take_choice(layout, role, &choices[role]);
        }
        let automatic = || Role::ALL.into_iter().filter(|&role| choices[role] == Choice::Automatic);
        for role in automatic() {
            let rank = |column: usize| {
                names::role(&layout.columns[column]).filter(|(usual, _)| *usual == role)
            };
            let named = roles.free(layout).filter_map(|column| Some((rank(column)?.1, column)));
            roles.columns[role] = named.min().map(|(_, column)| column);
        }
        for role in automatic() {
            if roles.columns[role].is_none() {
                roles.columns[role] = roles.guess(layout, role);
                let is_in_doubt = layout.columns.len() > 1 || layout.header.is_some();
                roles.is_guessed |=
                    role == Role::Text && roles.columns[role].is_some() && is_in_doubt;
            }
        }
        let has_text = roles.columns[Role::Text].or(roles.columns[Role::Title]).is_some();
        if !has_text && !layout.sample.is_empty() {
            let (file, columns) = (layout.file.clone(), described_columns(layout));
            roles.error.get_or_insert(ImportError::NoTextColumn { file, columns });
        }
        if layout.format() == InputFormat::Json {
            for role in automatic() {
                roles.columns[role].get_or_insert(layout.columns.len() + role as usize);
            }
        }
        roles
    }

    fn take_choice(&mut self, layout: &Layout, role: Role, choice: &Choice) {
        let (found, column) = match choice {
            Choice::Automatic | Choice::Unused => return,
            Choice::Named(name) => (names::find(&layout.columns, name), name.clone()),
            &Choice::Index(index) => {
                ((index < layout.columns.len()).then_some(index), format!("{}", index + 1))
            }
        };
        // Analyses read title and text, so one column in both would count twice.
        self.columns[role] =
            found.filter(|_| role != Role::Title || found != self.columns[Role::Text]);
        if found.is_none() {
            let (file, columns) = (layout.file.clone(), described_columns(layout));
            self.error.get_or_insert(ImportError::UnknownColumn { file, column, columns });
        }
    }

    fn free(&self, layout: &Layout) -> impl Iterator<Item = usize> + use<> {
        let taken = Role::ALL.map(|role| self.columns[role]);
        (0..layout.columns.len()).filter(move |&column| !taken.contains(&Some(column)))
    }

    fn guess(&self, layout: &Layout, role: Role) -> Option<usize> {
        let unnamed = self.free(layout).filter(|&column| layout.columns[column].is_empty());
        match role {
            Role::Text if layout.columns.len() == 1 => self.free(layout).next(),
            Role::Text => self.far_longest(layout),
            Role::Title if self.is_guessed => {
                only(unnamed.filter(|&column| holds_headlines(layout, column)))
            }
            Role::Date => only(unnamed.filter(|&column| holds_plain_dates(layout, column))),
            _ => None,
        }
    }

    /// The free column with at least twice the prose of any other, the title included.
    fn far_longest(&self, layout: &Layout) -> Option<usize> {
        let prose = |column: usize| -> usize {
            let is_link = |cell: &str| cell.starts_with("http") && !cell.contains(' ');
            cells(layout, column)
                .filter(|cell| !is_figure(cell) && !is_link(cell))
                .map(str::len)
                .sum()
        };
        let longest = self.free(layout).max_by_key(|&column| prose(column))?;
        let rivals =
            self.free(layout).chain(self.columns[Role::Title]).filter(|&column| column != longest);
        (prose(longest) > 2 * rivals.map(prose).max().unwrap_or(0)).then_some(longest)
    }
}

fn only(mut columns: impl Iterator<Item = usize>) -> Option<usize> {
    columns.next().filter(|_| columns.next().is_none())
}

/// The column's filled cells in the sample.
fn cells(layout: &Layout, column: usize) -> impl Iterator<Item = &str> {
    let rows = layout.sample.iter().filter(|row| row.line >= layout.first_full_line);
    rows.map(move |row| row.cell(column)).filter(|cell| !cell.is_empty())
}

fn mostly(layout: &Layout, column: usize, holds: impl Fn(&str) -> bool) -> bool {
    2 * cells(layout, column).filter(|cell| holds(cell)).count() > layout.sample.len()
}

fn holds_headlines(layout: &Layout, column: usize) -> bool {
    mostly(layout, column, |cell| cell.split(' ').nth(2).is_some() && !is_figure(cell))
}

/// Dates with the year first, which no column of other numbers would pass for.
fn holds_plain_dates(layout: &Layout, column: usize) -> bool {
    let is_plain = |cell: &str| {
        cell.len() >= 8
            && (cell.starts_with("19") || cell.starts_with("20"))
            && is_figure(cell)
            && dates::is_date(cell)
    };
    mostly(layout, column, is_plain) && cells(layout, column).all(is_plain)
}

pub fn token_offer(layout: &Layout, text: Option<usize>) -> Option<TokenOffer> {
    const FEWEST_TOKENS: usize = 10;
    let holds_tokens = |column: usize| {
        names::is_for_tokens(&layout.columns[column])
            && mostly(layout, column, |cell| cell.split(',').count() >= FEWEST_TOKENS)
    };
    let column =
        (0..layout.columns.len()).find(|&column| Some(column) != text && holds_tokens(column))?;
    let text_cut_at = text.and_then(|text| cut_length(layout, text));
    Some(TokenOffer { column, name: layout.columns[column].clone(), text_cut_at })
}

/// The round length at which most of the cells stop, if there is one.
fn cut_length(layout: &Layout, column: usize) -> Option<usize> {
    let longest = cells(layout, column).map(|cell| cell.chars().count()).max()?;
    let is_near_longest = |cell: &str| 10 * cell.chars().count() >= 9 * longest;
    (longest >= 100 && layout.sample.len() > 2 && mostly(layout, column, is_near_longest))
        .then_some((longest + 25) / 50 * 50)
}

fn described_columns(layout: &Layout) -> Vec<String> {
    let described = |(column, name): (usize, &String)| {
        let example = shortened(cells(layout, column).next().unwrap_or_default(), 30);
        if name.is_empty() { example } else { format!("{}: {example}", shortened(name, 30)) }
    };
    layout.columns.iter().enumerate().map(described).collect()
}

/// The start of a cell, on one line.
pub fn shortened(cell: &str, length: usize) -> String {
    let start = cell.chars().take(length).map(|c| if c.is_control() { ' ' } else { c });
    start.chain(cell.chars().nth(length).map(|_| '…')).collect()
}
