//! An object for each row. The rows of every table but the first also name their `table`.

use alloc::vec::Vec;
use std::io::{self, Write};

use serde::{Serializer, ser::SerializeMap};

use super::{Encoder, Place};
use crate::table::{Table, Values};

#[derive(Default)]
pub struct JsonLines {
    is_past_first_table: bool,
}

impl Encoder for JsonLines {
    fn encode(&mut self, table: &Table, place: Place, output: &mut dyn Write) -> io::Result<()> {
        self.is_past_first_table |= place == Place::LaterTable;
        let mut line = Vec::new();
        for row in 0..table.rows() {
            line.clear();
            self.write_object(table, row, &mut line)?;
            line.push(b'\n');
            output.write_all(&line)?;
        }
        Ok(())
    }
}

impl JsonLines {
    fn write_object(
        &self,
        table: &Table,
        row: usize,
        line: &mut Vec<u8>,
    ) -> serde_json::Result<()> {
        let mut json = serde_json::Serializer::new(line);
        let mut object = json.serialize_map(None)?;
        if self.is_past_first_table {
            object.serialize_entry("table", &table.name)?;
        }
        for column in &table.columns {
            object.serialize_key(&column.name)?;
            match &column.values {
                Values::Text(cells) => object.serialize_value(&cells[row]),
                Values::Integer(cells) => object.serialize_value(&cells[row]),
                Values::Real(cells) => object.serialize_value(&cells[row]),
                Values::Words(cells) => object.serialize_value(&cells[row]),
                Values::Tokens(cells) => object.serialize_value(&cells[row]),
            }?;
        }
        object.end()
    }
}
