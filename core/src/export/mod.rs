//! Tables to bytes.

mod aligned;
mod cells;
mod delimited;
mod gexf;
mod json_lines;
mod package;
mod sheet;
#[cfg(test)]
mod tests;
mod workbook;

use alloc::{boxed::Box, string::String, vec::Vec};
use std::io::{self, BufWriter, Write};

pub use gexf::write_gexf;
use serde::{Deserialize, Serialize};
use strum::{EnumString, VariantNames};

use crate::table::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Format {
    /// Aligned text, for a terminal.
    Table,
    Csv,
    Jsonl,
    Xlsx,
}

/// Where some rows stand in the output.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    FirstTable,
    LaterTable,
    /// They continue the table that was written last.
    MoreRows,
}

trait Encoder {
    fn encode(&mut self, table: &Table, place: Place, output: &mut dyn Write) -> io::Result<()>;

    fn finish(&mut self, _output: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }
}

pub struct Writer<W: Write> {
    encoder: Box<dyn Encoder>,
    output: BufWriter<W>,
    /// The names of the last table and of its columns.
    last_names: Vec<String>,
}

impl<W: Write> Writer<W> {
    pub fn new(format: Format, output: W) -> Self {
        let encoder: Box<dyn Encoder> = match format {
            Format::Table => Box::new(aligned::Aligned::default()),
            Format::Csv => Box::new(delimited::Csv),
            Format::Jsonl => Box::new(json_lines::JsonLines::default()),
            Format::Xlsx => Box::new(workbook::Xlsx::default()),
        };
        Self { encoder, output: BufWriter::with_capacity(1 << 16, output), last_names: Vec::new() }
    }

    /// Adds rows to the last table if this has its name and columns, and otherwise starts a new
    /// section or sheet.
    pub fn write(&mut self, table: &Table) -> io::Result<()> {
        let columns = table.columns.iter().map(|column| &column.name);
        let names: Vec<_> = [&table.name].into_iter().chain(columns).cloned().collect();
        let place = match &self.last_names {
            last if last.is_empty() => Place::FirstTable,
            last if *last == names => Place::MoreRows,
            _ => Place::LaterTable,
        };
        self.last_names = names;
        self.encoder.encode(table, place, &mut self.output)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.encoder.finish(&mut self.output)?;
        self.output.flush()
    }
}
