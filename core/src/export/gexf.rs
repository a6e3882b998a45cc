//! A graph in GEXF 1.2, for Gephi and networkx.

use alloc::string::String;
use std::io::{self, Write};

use quick_xml::{
    Writer,
    events::{BytesDecl, Event},
};

use super::cells;
use crate::table::{Column, Table, Values};

/// Gephi draws in units of about a pixel.
const CANVAS: f64 = 1000.0;

/// Writes nodes, named by their first column and placed by `x` and `y`, with their other columns as
/// attributes; and edges of `source`, `target` and `weight`.
pub fn write_gexf(nodes: &Table, edges: &Table, output: impl Write) -> io::Result<()> {
    let mut xml = Writer::new_with_indent(output, b' ', 1);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let root = [
        ("xmlns", "http://www.gexf.net/1.2draft"),
        ("xmlns:viz", "http://www.gexf.net/1.2draft/viz"),
        ("version", "1.2"),
    ];
    xml.create_element("gexf").with_attributes(root).write_inner_content(|xml| {
        let graph = xml.create_element("graph").with_attribute(("defaultedgetype", "undirected"));
        graph
            .write_inner_content(|xml| {
                xml.create_element("attributes")
                    .with_attribute(("class", "node"))
                    .write_inner_content(|xml| {
                        attributes(nodes).try_for_each(|column| declare(xml, column))
                    })?;
                xml.create_element("nodes").write_inner_content(|xml| {
                    (0..nodes.rows()).try_for_each(|row| node(xml, nodes, row))
                })?;
                xml.create_element("edges").write_inner_content(|xml| {
                    (0..edges.rows()).try_for_each(|row| edge(xml, edges, row))
                })?;
                Ok(())
            })
            .map(drop)
    })?;
    xml.into_inner().flush()
}

fn attributes(nodes: &Table) -> impl Iterator<Item = &Column> {
    nodes.columns.iter().skip(1).filter(|column| column.name != "x" && column.name != "y")
}

/// XML can't hold these two characters in any form.
fn cell(values: &Values, row: usize) -> String {
    cells::text(values, row, &mut String::new()).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

fn declare(xml: &mut Writer<impl Write>, column: &Column) -> io::Result<()> {
    let kind = match column.values {
        Values::Integer(_) => "long",
        Values::Real(_) => "double",
        _ => "string",
    };
    let attributes = [("id", &*column.name), ("title", &*column.name), ("type", kind)];
    xml.create_element("attribute").with_attributes(attributes).write_empty().map(drop)
}

fn node(xml: &mut Writer<impl Write>, nodes: &Table, row: usize) -> io::Result<()> {
    let name = cell(&nodes.columns[0].values, row);
    let element = xml.create_element("node").with_attributes([("id", &*name), ("label", &*name)]);
    element.write_inner_content(|xml| {
        xml.create_element("attvalues").write_inner_content(|xml| {
            attributes(nodes).try_for_each(|column| {
                let value = [("for", &*column.name), ("value", &*cell(&column.values, row))];
                xml.create_element("attvalue").with_attributes(value).write_empty().map(drop)
            })
        })?;
        let [x, y] =
            ["x", "y"].map(|axis| alloc::format!("{:.1}", nodes.reals(axis)[row] * CANVAS));
        xml.create_element("viz:position")
            .with_attributes([("x", &*x), ("y", &*y), ("z", "0")])
            .write_empty()
            .map(drop)
    })?;
    Ok(())
}

fn edge(xml: &mut Writer<impl Write>, edges: &Table, row: usize) -> io::Result<()> {
    let mut element = xml.create_element("edge").with_attribute(("id", &*alloc::format!("{row}")));
    for column in edges
        .columns
        .iter()
        .filter(|column| ["source", "target", "weight"].contains(&&*column.name))
    {
        element = element.with_attribute((&*column.name, &*cell(&column.values, row)));
    }
    element.write_empty().map(drop)
}
