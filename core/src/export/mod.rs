//! Tables to bytes.

use std::io::{self, Write};

use strum::{EnumString, VariantNames};

use crate::table::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Format {
    Table,
    Csv,
    Jsonl,
    Xlsx,
}

pub struct Writer<W>(W);

impl<W: Write> Writer<W> {
    pub fn new(_: Format, out: W) -> Self {
        Self(out)
    }

    pub fn write(&mut self, table: &Table) -> io::Result<()> {
        writeln!(self.0, "{table:?}")
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }
}
