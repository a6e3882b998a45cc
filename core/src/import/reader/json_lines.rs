//! JSON Lines: an object's keys are its columns.

use alloc::{
    borrow::Cow,
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::fmt;

use serde::de::{Deserialize, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::{
    ImportError, Result, names,
    rows::{Lines, Row, Rows, SampleRow, Visit},
};
use crate::import::Role;

/// Rows have a cell for each of `keys`, then one for each [`Role`], where a key that first appears
/// late in the file lands if it has a usual name.
pub struct JsonLines<'a> {
    pub file: &'a str,
    pub lines: Lines<'a>,
    pub keys: &'a [String],
}

impl Rows for JsonLines<'_> {
    fn read(&mut self, visit: Visit<'_>) -> Result<bool> {
        let Self { file, lines, keys } = self;
        lines.read(&mut |row| {
            let mut cells = alloc::vec![Cow::Borrowed(""); keys.len() + Role::ALL.len()];
            fields(file, row.line, &row.cells[0], |key, value| {
                if let Some(column) = column_of(keys, key) {
                    cells[column] = value;
                }
            })?;
            visit(Row::new(row.line, &cells))
        })
    }
}

fn column_of(keys: &[String], key: &str) -> Option<usize> {
    let usual = || names::role(key).map(|(role, _)| keys.len() + role as usize);
    keys.iter().position(|known| known == key).or_else(usual)
}

/// The keys in these lines, in the order in which they first come.
pub fn keys(file: &str, lines: &[SampleRow]) -> Result<Vec<String>> {
    let mut keys = crate::text::Interner::default();
    for row in lines {
        fields(file, row.line, row.cell(0), |key, _| _ = keys.intern(key))?;
    }
    Ok(keys.strings().iter().map(String::from).collect())
}

/// Visits each key and value of the line's object. A blank line has none.
fn fields<'t>(
    file: &str,
    line: u64,
    text: &'t str,
    visit: impl FnMut(&str, Cow<'t, str>),
) -> Result<()> {
    // Joined files have a byte-order mark at each seam.
    let text = text.trim_start_matches('\u{feff}').trim();
    if text.is_empty() {
        return Ok(());
    }
    let mut json = serde_json::Deserializer::from_str(text);
    json.deserialize_map(Object(visit)).and_then(|()| json.end()).map_err(|error| {
        let reason = error.to_string().replace("line 1 column", "byte");
        ImportError::BadJson { file: file.into(), line, reason }
    })
}

struct Object<F>(F);

impl<'t, F: FnMut(&str, Cow<'t, str>)> Visitor<'t> for Object<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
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
