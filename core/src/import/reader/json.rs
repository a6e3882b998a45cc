//! JSON: an object's keys are its columns.

use alloc::{
    borrow::Cow,
    boxed::Box,
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::fmt;

use serde::de::{Deserialize, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use super::{
    ImportError, Result,
    decode::Blocks,
    input::Promise,
    json_records::{Records, start_records},
    names,
    rows::{Lines, Row, Rows, SampleRow, Visit},
};
use crate::import::{Choice, Role};

/// How a file holds its objects.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Framing {
    Lines,
    /// In an array, or each on several lines.
    Records,
    /// In a list within another, as in `{"total": 2, "items": […]}`.
    Wrapped,
}

impl Framing {
    /// From a file's first lines. `None` if it isn't JSON.
    pub fn detect(file: &str, lines: &[SampleRow], promise: Promise) -> Option<Self> {
        let opens = |mark| lines.first().is_some_and(|row| row.cell(0).starts_with(mark));
        let is_object = || opens('{') && keys(file, &lines[..1]).is_ok_and(|keys| !keys.is_empty());
        if start_records(lines) || (promise == Promise::Json && opens('[')) {
            Some(Self::Records)
        } else {
            (promise == Promise::Json || is_object()).then_some(Self::Lines)
        }
    }

    pub fn records<'a>(self, file: &'a str, blocks: Blocks<'a>) -> Box<dyn Rows + 'a> {
        match self {
            Self::Lines => Box::new(Lines::new(blocks)),
            Self::Records => Box::new(Records::new(file, blocks)),
            Self::Wrapped => Box::new(Unwrapped(Records::new(file, blocks))),
        }
    }
}

/// Rows have a cell for each of `keys`, then one for each [`Role`], where a key that first appears
/// late in the file lands if it has a usual name.
pub struct Objects<'a> {
    pub file: &'a str,
    /// Each an object's text.
    pub records: Box<dyn Rows + 'a>,
    pub keys: &'a [String],
}

impl Rows for Objects<'_> {
    fn read(&mut self, visit: Visit<'_>) -> Result<bool> {
        let Self { file, records, keys } = self;
        records.read(&mut |row| {
            let mut cells = alloc::vec![Cow::Borrowed(""); keys.len() + Role::ALL.len()];
            fields(file, row.line, &row.cells[0], |key, value| {
                if let Some(column) = column_of(keys, key) {
                    cells[column] = value;
                }
            })?;
            visit(Row {
                is_explicit: !row.cells[0].trim_start().is_empty(),
                ..Row::new(row.line, &cells)
            })
        })
    }
}

struct Unwrapped<'a>(Records<'a>);

impl Rows for Unwrapped<'_> {
    fn read(&mut self, visit: Visit<'_>) -> Result<bool> {
        self.0.read(&mut |row| match longest_list(&row.cells[0]) {
            Some(list) => list
                .iter()
                .try_for_each(|item| visit(Row::new(row.line, &[item.to_string().into()]))),
            None => visit(row),
        })
    }
}

/// Whether there is only one record, with a list of objects in place of a text.
pub fn is_wrapper(records: &[SampleRow], keys: &[String], text: &Choice) -> bool {
    let has_text = match text {
        Choice::Named(name) => keys.contains(name),
        _ => keys.iter().any(|key| matches!(names::role(key), Some((Role::Text, _)))),
    };
    !has_text && matches!(records, [only] if longest_list(only.cell(0)).is_some())
}

fn longest_list(record: &str) -> Option<Vec<Value>> {
    let fields: Map<String, Value> = serde_json::from_str(&strict(record)).ok()?;
    let lists = fields.into_iter().filter_map(|(_, value)| match value {
        Value::Array(list) if list.first()?.is_object() => Some(list),
        _ => None,
    });
    lists.max_by_key(Vec::len)
}

fn column_of(keys: &[String], key: &str) -> Option<usize> {
    let usual = || names::role(key).map(|(role, _)| keys.len() + role as usize);
    keys.iter().position(|known| known == key).or_else(usual)
}

/// The keys in these records, in the order in which they first come.
pub fn keys(file: &str, records: &[SampleRow]) -> Result<Vec<String>> {
    let mut keys = crate::text::Interner::default();
    for row in records {
        fields(file, row.line, row.cell(0), |key, _| _ = keys.intern(key))?;
    }
    Ok(keys.strings().iter().map(String::from).collect())
}

/// Visits each key and value of the record's object. A blank line has none, and a string is a text.
fn fields<'t>(
    file: &str,
    line: u64,
    text: &'t str,
    mut visit: impl FnMut(&str, Cow<'t, str>),
) -> Result<()> {
    // Joined files have a byte-order mark at each seam.
    let text = text.trim_start_matches('\u{feff}').trim();
    if text.is_empty() {
        return Ok(());
    }
    let parsed = parse(text, &mut visit)
        .or_else(|_| parse(&strict(text), |key, value| visit(key, value.into_owned().into())));
    parsed.map_err(|error| {
        let reason = error.to_string().replace(&format!("line {} column", error.line()), "byte");
        let line = line + error.line().saturating_sub(1) as u64;
        ImportError::BadJson { file: file.into(), line, reason }
    })
}

fn parse<'t>(text: &'t str, visit: impl FnMut(&str, Cow<'t, str>)) -> serde_json::Result<()> {
    let mut json = serde_json::Deserializer::from_str(text);
    json.deserialize_any(Object(visit)).and_then(|()| json.end())
}

/// Python writes NaN for a missing value, and half of an emoji where a text was cut through one.
/// They become null and U+FFFD.
fn strict(mut text: &str) -> String {
    let surrogate = |text: &str| {
        let unit = u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok()?;
        (0xd800..0xe000).contains(&unit).then_some(unit)
    };
    let (mut strict, mut is_in_string) = (String::new(), false);
    while let Some(first) = text.chars().next() {
        let (length, replacement) = match (first, surrogate(text)) {
            (_, Some(..0xdc00)) if surrogate(&text[6..]) >= Some(0xdc00) => (12, None),
            (_, Some(_)) => (6, Some("\\ufffd")),
            ('\\', _) => (text.ceil_char_boundary(2), None),
            _ if !is_in_string && text.starts_with("NaN") => (3, Some("null")),
            _ => (first.len_utf8(), None),
        };
        is_in_string ^= first == '"';
        strict += replacement.unwrap_or(&text[..length]);
        text = &text[length..];
    }
    strict
}

struct Object<F>(F);

impl<'t, F: FnMut(&str, Cow<'t, str>)> Visitor<'t> for Object<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_str<E: Error>(mut self, text: &str) -> Parsed<(), E> {
        self.0("text", String::from(text).into());
        Ok(())
    }

    fn visit_map<A: MapAccess<'t>>(mut self, mut map: A) -> Parsed<(), A::Error> {
        while let Some((Cell(key), Cell(value))) = map.next_entry()? {
            self.0(&key, value);
        }
        Ok(())
    }
}

/// Any value as text. The values in a list or object are joined with commas.
struct Cell<'t>(Cow<'t, str>);

type Parsed<T, E> = core::result::Result<T, E>;

impl<'t> Deserialize<'t> for Cell<'t> {
    fn deserialize<D: Deserializer<'t>>(json: D) -> Parsed<Self, D::Error> {
        json.deserialize_any(AnyValue).map(Cell)
    }
}

struct AnyValue;

impl<'t> Visitor<'t> for AnyValue {
    type Value = Cow<'t, str>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_borrowed_str<E: Error>(self, text: &'t str) -> Parsed<Self::Value, E> {
        Ok(text.into())
    }

    fn visit_str<E: Error>(self, text: &str) -> Parsed<Self::Value, E> {
        Ok(String::from(text).into())
    }

    fn visit_unit<E: Error>(self) -> Parsed<Self::Value, E> {
        Ok("".into())
    }

    fn visit_bool<E: Error>(self, value: bool) -> Parsed<Self::Value, E> {
        Ok(format!("{value}").into())
    }

    fn visit_i64<E: Error>(self, value: i64) -> Parsed<Self::Value, E> {
        Ok(format!("{value}").into())
    }

    fn visit_u64<E: Error>(self, value: u64) -> Parsed<Self::Value, E> {
        Ok(format!("{value}").into())
    }

    fn visit_f64<E: Error>(self, value: f64) -> Parsed<Self::Value, E> {
        Ok(format!("{value}").into())
    }

    fn visit_seq<A: SeqAccess<'t>>(self, mut list: A) -> Parsed<Self::Value, A::Error> {
        joined(|| list.next_element())
    }

    fn visit_map<A: MapAccess<'t>>(self, mut map: A) -> Parsed<Self::Value, A::Error> {
        joined(|| Ok(map.next_entry()?.map(|(IgnoredAny, value)| value)))
    }
}

fn joined<'t, E>(mut next: impl FnMut() -> Parsed<Option<Cell<'t>>, E>) -> Parsed<Cow<'t, str>, E> {
    let mut text = String::new();
    while let Some(Cell(item)) = next()? {
        text.extend([if text.is_empty() { "" } else { ", " }, &item]);
    }
    Ok(text.into())
}
