//! The records of a JSON array, or of indented objects, each as a row of one cell.

use alloc::string::String;

use super::{
    ImportError, Result,
    decode::Blocks,
    rows::{Row, Rows, SampleRow, Visit},
};

/// Whether the first lines open an array of objects, or an indented object.
pub fn start_records(lines: &[SampleRow]) -> bool {
    let is_indented = lines.first().is_some_and(|row| row.cell(0) == "{");
    let characters = lines.iter().flat_map(|row| row.cell(0).chars());
    let start: String = characters.filter(|c| !c.is_whitespace()).take(3).collect();
    start == "[{\"" || (is_indented && start.starts_with("{\""))
}

/// Finds only where records start and end, so that a file needn't be held to be parsed.
pub struct Records<'a> {
    file: &'a str,
    blocks: Blocks<'a>,
    line: u64,
    is_in_array: bool,
    open: Option<Record>,
}

#[derive(Default)]
struct Record {
    line: u64,
    /// What earlier blocks held of it.
    text: String,
    depth: usize,
    is_in_string: bool,
    is_escaped: bool,
}

impl Record {
    fn ends_with(&mut self, byte: u8) -> bool {
        match byte {
            _ if self.is_escaped => self.is_escaped = false,
            b'"' => self.is_in_string = !self.is_in_string,
            _ if self.is_in_string => self.is_escaped = byte == b'\\',
            b'{' | b'[' => self.depth += 1,
            b'}' | b']' => self.depth -= 1,
            _ => (),
        }
        self.depth == 0 && !self.is_in_string
    }
}

impl<'a> Records<'a> {
    pub fn new(file: &'a str, blocks: Blocks<'a>) -> Self {
        Self { file, blocks, line: 1, is_in_array: false, open: None }
    }

    fn error(&self, line: u64, reason: &str) -> ImportError {
        ImportError::BadJson { file: self.file.into(), line, reason: reason.into() }
    }

    /// Takes a byte that is in no record yet.
    fn between_records(&mut self, byte: u8) -> Result<()> {
        match (byte, self.is_in_array) {
            (b'{' | b'"', _) => self.open = Some(Record { line: self.line, ..Record::default() }),
            (b'[', false) | (b']', true) => self.is_in_array = !self.is_in_array,
            _ if byte == b',' || byte.is_ascii_whitespace() => (),
            _ => return Err(self.error(self.line, "expected an object")),
        }
        Ok(())
    }
}

impl Rows for Records<'_> {
    fn read(&mut self, visit: Visit<'_>) -> Result<bool> {
        let Some(block) = self.blocks.next().transpose()? else {
            let unfinished = self.open.as_ref().map(|record| record.line);
            return match unfinished.or(self.is_in_array.then_some(self.line)) {
                Some(line) => Err(self.error(line, "the file is cut short")),
                None => Ok(false),
            };
        };
        let mut start = 0;
        for (at, byte) in block.bytes().enumerate() {
            if self.open.is_none() {
                start = at;
                self.between_records(byte)?;
            }
            self.line += u64::from(byte == b'\n');
            if let Some(record) = self.open.take_if(|record| record.ends_with(byte)) {
                visit(Row::new(record.line, &[(record.text + &block[start..=at]).into()]))?;
            }
        }
        if let Some(record) = &mut self.open {
            record.text += &block[start..];
        }
        Ok(true)
    }
}
