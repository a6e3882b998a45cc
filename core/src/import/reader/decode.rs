//! Bytes to text: chardetng names the encoding and encoding_rs decodes it.

use alloc::{boxed::Box, string::String, vec::Vec};
use core::mem;
use std::io::{self, BufRead, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, DecoderResult, Encoding};

use super::{ImportError, Input, Result};

/// Small enough that a block is still in the cache when it is parsed.
const BLOCK_BYTES: u64 = 1 << 18;

pub fn named(label: &str) -> Result<&'static Encoding> {
    // The web's list of labels lacks the ones that Python and Windows users know.
    let standard = match label.trim().to_lowercase().replace('_', "-").as_str() {
        "cp949" | "ms949" | "euckr" => "euc-kr".into(),
        "cp932" => "shift-jis".into(),
        "cp936" => "gbk".into(),
        "utf-8-sig" => "utf-8".into(),
        other => String::from(other),
    };
    Encoding::for_label_no_replacement(standard.as_bytes())
        .ok_or_else(|| ImportError::UnknownEncoding { label: label.into() })
}

/// The detector is slow and learns nothing from ASCII, so it gets the first lines' other words.
pub fn detect(bytes: impl Read) -> io::Result<&'static Encoding> {
    const SAMPLE_BYTES: usize = 8 << 10;
    let mut bytes = BufReader::with_capacity(1 << 16, bytes);
    let (mut sample, mut line) = (Vec::new(), Vec::new());
    while sample.len() < SAMPLE_BYTES && bytes.read_until(b'\n', &mut line)? > 0 {
        if !line.is_ascii() {
            let words = line.split_inclusive(u8::is_ascii_whitespace);
            sample.extend(words.filter(|word| !word.is_ascii()).flatten().take(SAMPLE_BYTES));
        }
        line.clear();
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, false);
    Ok(detector.guess(Some(b"kr"), Utf8Detection::Allow))
}

/// An input's text in blocks of whole lines, with `\n` for every line break.
pub struct Blocks<'a> {
    input: &'a Input,
    reader: Box<dyn Read + Send + 'a>,
    /// `None` after the last byte.
    decoder: Option<Decoder>,
    bytes: Vec<u8>,
    unfinished_line: String,
    lines_done: u64,
}

impl<'a> Blocks<'a> {
    pub fn new(input: &'a Input, encoding: &'static Encoding) -> Result<Self> {
        Ok(Self {
            input,
            reader: input.open()?,
            decoder: Some(encoding.new_decoder()),
            bytes: Vec::with_capacity(BLOCK_BYTES.min(input.size()) as usize),
            unfinished_line: String::new(),
            lines_done: 0,
        })
    }

    pub fn is_finished(&self) -> bool {
        self.decoder.is_none()
    }

    fn block(&mut self) -> Result<String> {
        let mut text = mem::take(&mut self.unfinished_line);
        while let Some(mut decoder) = self.decoder.take() {
            let searched = text.len();
            if self.decode_more(&mut decoder, &mut text)? {
                self.decoder = Some(decoder);
                if let Some(end) = memchr::memrchr(b'\n', &text.as_bytes()[searched..]) {
                    self.unfinished_line = text.split_off(searched + end + 1);
                    break;
                }
            }
        }
        self.lines_done += line_breaks(&text);
        Ok(with_plain_breaks(text))
    }

    /// Whether there are bytes still to come.
    fn decode_more(&mut self, decoder: &mut Decoder, text: &mut String) -> Result<bool> {
        self.bytes.clear();
        let read = self.reader.by_ref().take(BLOCK_BYTES).read_to_end(&mut self.bytes);
        let is_last = (read.map_err(|error| self.input.unreadable(error))? as u64) < BLOCK_BYTES;
        let mut rest = self.bytes.as_slice();
        loop {
            // Room for the longest character, should no bytes be left.
            text.reserve(rest.len() + 4);
            match decoder.decode_to_string_without_replacement(rest, text, is_last) {
                (DecoderResult::InputEmpty, _) => return Ok(!is_last),
                (DecoderResult::OutputFull, read) => rest = &rest[read..],
                (DecoderResult::Malformed(..), _) => {
                    return Err(ImportError::Malformed {
                        file: self.input.name.clone(),
                        line: self.lines_done + line_breaks(text) + 1,
                        encoding: decoder.encoding().name().into(),
                    });
                }
            }
        }
    }
}

impl Iterator for Blocks<'_> {
    type Item = Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        (!self.is_finished()).then(|| self.block())
    }
}

pub fn line_breaks(text: &str) -> u64 {
    memchr::memchr_iter(b'\n', text.as_bytes()).count() as u64
}

fn with_plain_breaks(text: String) -> String {
    if memchr::memchr(b'\r', text.as_bytes()).is_none() {
        return text;
    }
    if !text.contains('\n') {
        return text.replace('\r', "\n");
    }
    let mut plain = String::with_capacity(text.len());
    for line in text.split('\n') {
        plain.extend([line.trim_end_matches('\r'), "\n"]);
    }
    plain.pop();
    plain
}
