use alloc::{string::String, vec, vec::Vec};

use super::*;
use crate::table::{TokenCell, Values};

fn words(word: &str, count: i64) -> Table {
    Table::new("words")
        .with_text("word", [word])
        .with_integers("count", [count])
        .with_reals("score", [1.0 / 3.0])
}

fn written(format: Format, tables: &[Table]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = Writer::new(format, &mut bytes);
    tables.iter().for_each(|table| writer.write(table).unwrap());
    writer.finish().unwrap();
    bytes
}

fn text(format: Format, tables: &[Table]) -> String {
    String::from_utf8(written(format, tables)).unwrap()
}

#[test]
fn columns_line_up_and_escapes_are_blanked() {
    let lines =
        ["word      count   score", "연합뉴스    120  0.3333", "a [2J b       7  0.3333", ""];
    assert_eq!(
        text(Format::Table, &[words("연합뉴스", 120), words("a\x1b[2J\nb", 7)]),
        lines.join("\n")
    );
}

#[test]
fn csv_has_a_mark_and_one_header_and_no_formulas() {
    assert_eq!(
        text(Format::Csv, &[words("=1+1", -2), words("가,\"나\"", 3)]),
        "\u{feff}word,count,score\r\n'=1+1,-2,0.3333333333333333\r\n\"가,\"\"나\"\"\",3,0.3333333333333333\r\n"
    );
}

#[test]
fn json_nests_tokens_and_names_later_tables() {
    let token = TokenCell { form: "물".into(), tag: "NNG".into(), start: 0, end: 1 };
    let tokens = Table::new("tokens").with("tokens", Values::Tokens(vec![vec![token]]));
    let lines = [
        r#"{"tokens":[{"form":"물","tag":"NNG","start":0,"end":1}]}"#,
        r#"{"table":"words","word":"=1+1","count":2,"score":0.3333333333333333}"#,
        "",
    ];
    assert_eq!(text(Format::Jsonl, &[tokens, words("=1+1", 2)]), lines.join("\n"));
}

#[cfg(feature = "import")]
#[test]
fn a_workbook_loses_nothing_at_its_limits() {
    use calamine::{Data, Reader, Xlsx};

    let long = "😀".repeat(20_000);
    let mut encoder = workbook::Xlsx::default();
    encoder.sheet_rows = 2;
    let mut bytes = Vec::new();
    encoder.encode(&words("=1+1", 1), Place::FirstTable, &mut bytes).unwrap();
    encoder.encode(&words(&long, 2), Place::MoreRows, &mut bytes).unwrap();
    encoder.finish(&mut bytes).unwrap();

    let mut read = Xlsx::new(io::Cursor::new(bytes)).unwrap();
    let first = read.worksheet_range("words").unwrap();
    assert_eq!(first[1], [Data::String("=1+1".into()), Data::Float(1.0), Data::Float(1.0 / 3.0)]);
    let second = read.worksheet_range("words (2)").unwrap();
    assert_eq!(second[0][3], "word (2)");
    assert_eq!(alloc::format!("{}{}", second[1][0], second[1][3]), long);
}

#[cfg(feature = "import")]
#[test]
fn a_workbook_keeps_any_text_under_any_name() {
    use calamine::{Reader, Xlsx};

    let texts =
        [" <b>&amp;</b> ", "줄\r\n바꿈\t", "\x1b[2J\u{ffff}", "_x0041_", "_x0041\x01", "a_b"];
    let table = (0..30).fold(Table::new("R&D: <a/b>"), |table, column| {
        table.with_text(&alloc::format!("열 {column}"), texts)
    });
    let mut read = Xlsx::new(io::Cursor::new(written(Format::Xlsx, &[table]))).unwrap();
    let sheet = read.worksheet_range("R&D <ab>").unwrap();
    let last = Vec::from_iter(sheet.rows().map(|row| alloc::format!("{}", row[29])));
    assert_eq!(last[0], "열 29");
    assert_eq!(last[1..], texts);
}
