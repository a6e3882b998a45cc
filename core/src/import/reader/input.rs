//! Named bytes, and what their name and first bytes say about them.

use alloc::{boxed::Box, string::String, sync::Arc, vec::Vec};
use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::{ImportError, Result, decode};
use crate::{
    import::{Listed, Origin},
    text::Normalized,
};

/// Bytes that can be read from their start any number of times.
pub trait Content: Send + Sync {
    fn open(&self) -> io::Result<Box<dyn Read + Send + '_>>;

    fn size(&self) -> u64;
}

impl Content for Vec<u8> {
    fn open(&self) -> io::Result<Box<dyn Read + Send + '_>> {
        Ok(Box::new(self.as_slice()))
    }

    fn size(&self) -> u64 {
        self.len() as u64
    }
}

/// A file or pasted text. Clones share the content.
#[derive(Clone)]
pub struct Input {
    pub(super) name: String,
    pub(super) origin: Origin,
    content: Arc<dyn Content>,
}

/// What an input's extension promises.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Promise {
    Text,
    Csv,
    Tsv,
    Json,
    Workbook,
    /// There is no extension, as with standard input.
    Nothing,
}

const SIGNATURES: [(&[u8], &str); 8] = [
    (b"%PDF-", "PDF"),
    (b"HWP Document File", "HWP"),
    (b"{\\rtf", "RTF"),
    (b"\x89PNG", "PNG"),
    (b"\xff\xd8\xff", "JPEG"),
    (b"GIF8", "GIF"),
    (b"\x1f\x8b", "gzip"),
    (b"\xfd7zXZ", "xz"),
];
const FOREIGN_EXTENSIONS: [&str; 21] = [
    "pdf",
    "hwp",
    "hwpx",
    "doc",
    "docx",
    "ppt",
    "pptx",
    "xls",
    "xlsb",
    "ods",
    "odt",
    "rtf",
    "zip",
    "png",
    "jpg",
    "jpeg",
    "gif",
    "webp",
    "heic",
    "natmal",
    "natmal-study",
];

impl Input {
    /// The name appears in messages, and its extension says whether commas separate cells.
    pub fn file(name: &str, content: impl Content + 'static) -> Self {
        let name = Normalized::as_given(name).as_str().into();
        Self { name, origin: Origin::File, content: Arc::new(content) }
    }

    /// A file found in a folder, named by its path. Unless it is a table, it is one document.
    pub fn in_folder(path: &str, content: impl Content + 'static) -> Self {
        Self { origin: Origin::Folder, ..Self::file(path, content) }
    }

    pub fn pasted(name: &str, text: String) -> Self {
        Self { origin: Origin::Pasted, ..Self::file(name, text.into_bytes()) }
    }

    pub fn listed(listed: &Listed, bytes: Vec<u8>) -> Self {
        Self { origin: listed.origin, ..Self::file(&listed.name, bytes) }
    }

    /// All of the text, with `\n` for line breaks.
    pub fn text(&self, encoding: Option<&str>) -> Result<String> {
        self.blocks(encoding)?.collect()
    }

    /// The same in blocks of whole lines.
    pub fn blocks(&self, encoding: Option<&str>) -> Result<impl Iterator<Item = Result<String>>> {
        decode::Blocks::new(self, self.encoding(encoding)?)
    }

    pub(super) fn open(&self) -> Result<Box<dyn Read + Send + '_>> {
        self.content.open().map_err(|error| self.unreadable(error))
    }

    pub(super) fn size(&self) -> u64 {
        self.content.size()
    }

    pub(super) fn first_bytes(&self, count: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(count.min(self.size()) as usize);
        self.open()?.take(count).read_to_end(&mut bytes).map_err(|error| self.unreadable(error))?;
        Ok(bytes)
    }

    /// The encoding of the text, or an error if this isn't text.
    pub(super) fn encoding(&self, label: Option<&str>) -> Result<&'static Encoding> {
        if self.origin == Origin::Pasted {
            return Ok(UTF_8);
        }
        let head = self.first_bytes(4096)?;
        let named = label.map(decode::named).transpose()?;
        let known = Encoding::for_bom(&head).map(|(encoding, _)| encoding).or(named);
        let is_wide = known.is_some_and(|encoding| [UTF_16LE, UTF_16BE].contains(&encoding));
        let signed = SIGNATURES.iter().find(|(signature, _)| head.starts_with(signature));
        let kind = signed.map(|&(_, kind)| kind.into()).or_else(|| self.foreign_kind());
        if kind.is_some() || (!is_wide && is_binary(&head)) {
            return Err(ImportError::Unsupported { file: self.name.clone(), kind });
        }
        known.map_or_else(
            || decode::detect(self.open()?).map_err(|error| self.unreadable(error)),
            Ok,
        )
    }

    pub(super) fn foreign_kind(&self) -> Option<String> {
        let extension = self.extension();
        FOREIGN_EXTENSIONS.contains(&extension.as_str()).then(|| extension.to_uppercase())
    }

    pub(super) fn promise(&self) -> Promise {
        match self.extension().as_str() {
            _ if self.origin == Origin::Pasted => Promise::Text,
            "csv" => Promise::Csv,
            "tsv" | "tab" => Promise::Tsv,
            "jsonl" | "ndjson" | "json" => Promise::Json,
            "xlsx" | "xlsm" => Promise::Workbook,
            "" => Promise::Nothing,
            _ => Promise::Text,
        }
    }

    pub(super) fn is_document(&self) -> bool {
        self.origin == Origin::Folder && matches!(self.promise(), Promise::Text | Promise::Nothing)
    }

    pub(super) fn unreadable(&self, reason: impl core::fmt::Display) -> ImportError {
        ImportError::Unreadable { file: self.name.clone(), reason: alloc::format!("{reason}") }
    }

    fn extension(&self) -> String {
        std::path::Path::new(&self.name)
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase()
    }
}

/// Scraped text has the odd control character; other files have them all over.
fn is_binary(head: &[u8]) -> bool {
    let controls = head.iter().filter(|byte| matches!(byte, 0..=8 | 0x0e..=0x19)).count();
    controls > 2 && controls * 50 > head.len()
}
