//! Documents, and the sources that hand them out a batch at a time.

use alloc::{borrow::Cow, boxed::Box, format, vec::Vec};
use core::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::ImportError;
use crate::text::Strings;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Date {
    pub year: u16,
    pub month: u8,
    pub day: u8,
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}-{:02}-{:02}", self.year, self.month, self.day)
    }
}

/// A day with its year first, as in 2021-03-30, 2021.3.30. or 20210330.
impl FromStr for Date {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, &'static str> {
        let runs = typed.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
        let read = |year: &str, month: &str, day: &str| {
            Some(Self {
                year: year.parse().ok()?,
                month: month.parse().ok()?,
                day: day.parse().ok()?,
            })
        };
        let date = match Vec::from_iter(runs)[..] {
            [year, month, day] if year.len() == 4 => read(year, month, day),
            [digits] if digits.len() == 8 => read(&digits[..4], &digits[4..6], &digits[6..]),
            _ => None,
        };
        date.filter(|date| date.on_calendar().is_some()).ok_or("write a day as 2021-03-30")
    }
}

/// One document as the user gave it. A field that the input lacks is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Document<'a> {
    pub title: &'a str,
    pub body: &'a str,
    pub date: Option<Date>,
    pub group: &'a str,
    pub outlet: &'a str,
    pub page: &'a str,
    /// BIGKinds marks it as one to leave out.
    pub is_excluded: bool,
}

impl<'a> Document<'a> {
    /// What analyses read and offsets count in: the title, a line break, and the body.
    pub fn text(&self) -> Cow<'a, str> {
        match (self.title, self.body) {
            (only, "") | ("", only) => only.into(),
            (title, body) => format!("{title}\n{body}").into(),
        }
    }
}

/// Consecutive documents, stored by column.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Documents {
    titles: Strings,
    bodies: Strings,
    dates: Vec<Option<Date>>,
    groups: Strings,
    outlets: Strings,
    pages: Strings,
    exclusions: Vec<bool>,
    holds_ready_tokens: bool,
}

impl Documents {
    /// The text at which a batch is full: enough to share between threads, and a short slice of a job.
    pub const BATCH_BYTES: usize = 1 << 20;

    pub fn new(holds_ready_tokens: bool) -> Self {
        Self { holds_ready_tokens, ..Self::default() }
    }

    pub fn push(&mut self, document: Document<'_>) {
        self.titles.push(document.title);
        self.bodies.push(document.body);
        self.dates.push(document.date);
        self.groups.push(document.group);
        self.outlets.push(document.outlet);
        self.pages.push(document.page);
        self.exclusions.push(document.is_excluded);
    }

    pub fn get(&self, index: usize) -> Document<'_> {
        Document {
            title: &self.titles[index],
            body: &self.bodies[index],
            date: self.dates[index],
            group: &self.groups[index],
            outlet: &self.outlets[index],
            page: &self.pages[index],
            is_excluded: self.exclusions[index],
        }
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Document<'_>> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    pub fn len(&self) -> usize {
        self.dates.len()
    }

    pub fn is_empty(&self) -> bool {
        self.dates.is_empty()
    }

    /// The length of all titles and bodies.
    pub fn bytes(&self) -> usize {
        self.titles.bytes() + self.bodies.bytes()
    }
}

impl<'a> FromIterator<Document<'a>> for Documents {
    fn from_iter<I: IntoIterator<Item = Document<'a>>>(documents: I) -> Self {
        let mut batch = Self::default();
        documents.into_iter().for_each(|document| batch.push(document));
        batch
    }
}

pub type Batch<'a> = Result<Cow<'a, Documents>, ImportError>;
pub type Batches<'a> = Box<dyn Iterator<Item = Batch<'a>> + Send + 'a>;

/// Documents that can be read again and again, so that the program never holds all of its text.
pub trait Source {
    /// Every document, in order.
    fn batches(&self) -> Batches<'_>;

    /// Roughly the bytes of text in all batches, for progress.
    fn bytes(&self) -> u64;

    /// Whether each body is a list of tokens between commas.
    fn holds_ready_tokens(&self) -> bool {
        false
    }
}

/// Batches held in memory, as the page holds them.
impl Source for Vec<Documents> {
    fn batches(&self) -> Batches<'_> {
        Box::new(self.iter().map(|batch| Ok(Cow::Borrowed(batch))))
    }

    fn bytes(&self) -> u64 {
        self.iter().map(|batch| batch.bytes() as u64).sum()
    }

    fn holds_ready_tokens(&self) -> bool {
        self.first().is_some_and(|batch| batch.holds_ready_tokens)
    }
}
