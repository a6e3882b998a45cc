//! CSV for Excel, which reads it as UTF-8 only after a byte-order mark.

use alloc::{format, string::String};
use std::io::{self, Write};

use super::{Encoder, Place, cells};
use crate::table::Table;

pub struct Csv;

impl Encoder for Csv {
    fn encode(&mut self, table: &Table, place: Place, output: &mut dyn Write) -> io::Result<()> {
        match place {
            Place::FirstTable => output.write_all("\u{feff}".as_bytes())?,
            Place::LaterTable => output.write_all(b"\r\n")?,
            Place::MoreRows => {}
        }
        let mut csv =
            csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(output);
        write_rows(table, place, &mut csv).map_err(|error| match error.into_kind() {
            // Kept as it is, so that a closed pipe can be told from a failure.
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })?;
        csv.flush()
    }
}

fn write_rows(table: &Table, place: Place, csv: &mut csv::Writer<impl Write>) -> csv::Result<()> {
    let (mut record, mut buffer) = (csv::ByteRecord::new(), String::new());
    if place != Place::MoreRows {
        table.columns.iter().for_each(|column| push_text(&mut record, &column.name));
        csv.write_byte_record(&record)?;
    }
    for row in 0..table.rows() {
        record.clear();
        for column in &table.columns {
            push_text(&mut record, cells::text(&column.values, row, &mut buffer));
        }
        csv.write_byte_record(&record)?;
    }
    Ok(())
}

/// An apostrophe keeps a spreadsheet from running text as a formula.
fn push_text(record: &mut csv::ByteRecord, text: &str) {
    let is_formula = text.len() > 1
        && text.trim_start().starts_with(['=', '+', '-', '@'])
        && !text.parse().is_ok_and(f64::is_finite);
    if is_formula {
        record.push_field(format!("'{text}").as_bytes())
    } else {
        record.push_field(text.as_bytes())
    }
}
