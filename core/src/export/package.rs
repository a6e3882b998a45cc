//! The zip of XML parts that makes worksheets an xlsx file (ECMA-376).
//!
//! A general library for this would be a fifth of the page's code, for charts and pivot tables.

use alloc::{format, string::String};
use std::io::{self, Write};

use flate2::{Compression, write::DeflateEncoder};
use rawzip::{CompressionMethod, ZipArchiveWriter};

use super::sheet::Sheet;

const DECLARATION: &str = r#"<?xml version="1.0" encoding="UTF-8" standalone="yes"?>"#;
pub const SPREADSHEET: &str = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const PACKAGE: &str = "http://schemas.openxmlformats.org/package/2006";
const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const TYPES: &str = "application/vnd.openxmlformats";

/// Style 0 is plain and style 1 is bold. Excel insists on both fills.
const STYLES: &str = concat!(
    r#"<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>"#,
    r#"<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>"#,
    r#"<fills count="2"><fill><patternFill patternType="none"/></fill>"#,
    r#"<fill><patternFill patternType="gray125"/></fill></fills>"#,
    r#"<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>"#,
    r#"<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>"#,
    r#"<cellXfs count="2"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>"#,
    r#"<xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/></cellXfs>"#,
    r#"<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>"#,
);

pub fn write(sheets: &[Sheet], output: &mut dyn Write) -> io::Result<()> {
    let mut zip = ZipArchiveWriter::new(output);
    let mut add = |path: &str, xml: &[&str]| add_part(&mut zip, path, xml);
    add("[Content_Types].xml", &[&content_types(sheets.len())])?;
    add("_rels/.rels", &[&relations(&relation(1, "officeDocument", "xl/workbook.xml"))])?;
    add("xl/workbook.xml", &[&workbook(sheets)])?;
    add("xl/_rels/workbook.xml.rels", &[&workbook_relations(sheets.len())])?;
    add(
        "xl/styles.xml",
        &[&format!(r#"<styleSheet xmlns="{SPREADSHEET}">{STYLES}</styleSheet>"#)],
    )?;
    for (sheet, number) in sheets.iter().zip(1..) {
        let path = format!("xl/worksheets/sheet{number}.xml");
        add(&path, &[&sheet.opening(), &sheet.rows, Sheet::CLOSING])?;
    }
    zip.finish().map(drop).map_err(zip_error)
}

fn add_part(
    zip: &mut ZipArchiveWriter<&mut dyn Write>,
    path: &str,
    xml: &[&str],
) -> io::Result<()> {
    let part = zip.new_file(path).compression_method(CompressionMethod::DEFLATE);
    let (mut entry, checksum) = part.start().map_err(zip_error)?;
    let mut data = checksum.wrap(DeflateEncoder::new(&mut entry, Compression::new(3)));
    [DECLARATION].iter().chain(xml).try_for_each(|piece| data.write_all(piece.as_bytes()))?;
    let (encoder, descriptor) = data.finish().map_err(zip_error)?;
    encoder.finish()?;
    entry.finish(descriptor).map(drop).map_err(zip_error)
}

/// An error of the output keeps its kind, so that a closed pipe can be told from a failure.
fn zip_error(error: rawzip::Error) -> io::Error {
    match error.into_kind() {
        rawzip::ErrorKind::IO(error) => error,
        other => io::Error::other(format!("{other}")),
    }
}

fn content_types(sheets: usize) -> String {
    let part = |path: &str, kind: &str| {
        format!(
            r#"<Override PartName="/xl/{path}.xml" ContentType="{TYPES}-officedocument.spreadsheetml.{kind}+xml"/>"#
        )
    };
    let sheet = |number| part(&format!("worksheets/sheet{number}"), "worksheet");
    format!(
        r#"<Types xmlns="{PACKAGE}/content-types"><Default Extension="rels" ContentType="{TYPES}-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>{}{}{}</Types>"#,
        part("workbook", "sheet.main"),
        part("styles", "styles"),
        String::from_iter((1..=sheets).map(sheet)),
    )
}

fn workbook(sheets: &[Sheet]) -> String {
    let entry = |(sheet, number): (&Sheet, usize)| {
        let name = quick_xml::escape::escape(&sheet.name);
        format!(r#"<sheet name="{name}" sheetId="{number}" r:id="rId{number}"/>"#)
    };
    format!(
        r#"<workbook xmlns="{SPREADSHEET}" xmlns:r="{RELATIONS}"><bookViews><workbookView/></bookViews><sheets>{}</sheets></workbook>"#,
        String::from_iter(sheets.iter().zip(1..).map(entry)),
    )
}

fn workbook_relations(sheets: usize) -> String {
    let sheet = |number| relation(number, "worksheet", &format!("worksheets/sheet{number}.xml"));
    let styles = relation(sheets + 1, "styles", "styles.xml");
    relations(&String::from_iter((1..=sheets).map(sheet).chain([styles])))
}

fn relation(number: usize, kind: &str, target: &str) -> String {
    format!(r#"<Relationship Id="rId{number}" Type="{RELATIONS}/{kind}" Target="{target}"/>"#)
}

fn relations(list: &str) -> String {
    format!(r#"<Relationships xmlns="{PACKAGE}/relationships">{list}</Relationships>"#)
}
