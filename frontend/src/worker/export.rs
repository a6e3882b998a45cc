//! Tables as the bytes of a file.

use std::io;

use natmal_core::{
    export::{Format, Writer, write_gexf},
    table::Table,
};
use natmal_frontend::Export;

pub fn file(export: &Export) -> Vec<u8> {
    let mut bytes = Vec::new();
    let written = match export {
        Export::Csv(table) => write(Format::Csv, table, &mut bytes),
        Export::Xlsx(table) => write(Format::Xlsx, table, &mut bytes),
        Export::Gexf { nodes, edges } => write_gexf(nodes, edges, &mut bytes),
    };
    written.expect("memory takes any write, and a sheet holds a network's tables");
    bytes
}

fn write(format: Format, table: &Table, bytes: &mut Vec<u8>) -> io::Result<()> {
    let mut writer = Writer::new(format, bytes);
    writer.write(table)?;
    writer.finish()
}
