//! word2vec's files: a line with the number of words and of dimensions, then each word with its
//! vector, as decimal text or as little-endian floats.

use alloc::{format, string::String, vec::Vec};
use core::fmt::Write;

use serde::{Deserialize, Serialize};

use super::{EmbeddingError, Embeddings, MOST_DIMENSIONS};
use crate::{
    container::{Kind, Manifest},
    math::Matrix,
    text::Interner,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    Text,
    Binary,
}

/// The format ends a word at a space, so one inside a word is written as `_`.
pub fn write(model: &Embeddings, format: Format) -> Vec<u8> {
    let vectors = &model.vectors;
    let mut file = format!("{} {}\n", vectors.rows(), vectors.columns()).into_bytes();
    let mut numbers = String::new();
    for (word, vector) in model.words.strings().iter().zip(vectors.iter_rows()) {
        file.extend(word.bytes().map(|byte| if byte.is_ascii_whitespace() { b'_' } else { byte }));
        match format {
            Format::Text => {
                numbers.clear();
                vector.iter().for_each(|x| _ = write!(numbers, " {x}"));
                file.extend_from_slice(numbers.as_bytes());
            }
            Format::Binary => {
                file.push(b' ');
                file.extend_from_slice(bytemuck::cast_slice(vector));
            }
        }
        file.push(b'\n');
    }
    file
}

pub fn read(file: &[u8], name: &str) -> Result<Embeddings, EmbeddingError> {
    let mut reader = Reader::new(usize::MAX);
    file.chunks(Reader::BLOCK).try_for_each(|block| reader.push(block))?;
    reader.finish(name)
}

/// Reads either format block by block, so that the start of a huge file costs no more than its
/// size. A word that comes again keeps its first vector, as in gensim.
pub struct Reader {
    top: usize,
    pending: Vec<u8>,
    shape: Option<Shape>,
    found: usize,
    words: Interner,
    values: Vec<f32>,
}

#[derive(Clone, Copy)]
struct Shape {
    announced: usize,
    dim: usize,
    is_text: bool,
}

impl Reader {
    /// A size to read at a time, and more than any word and its vector take.
    pub const BLOCK: usize = 1 << 20;

    /// It keeps the first `top` words.
    pub fn new(top: usize) -> Self {
        let (pending, words, values) = Default::default();
        Self { top, pending, shape: None, found: 0, words, values }
    }

    pub fn is_full(&self) -> bool {
        self.words.len() >= self.top
    }

    pub fn push(&mut self, block: &[u8]) -> Result<(), EmbeddingError> {
        self.pending.extend_from_slice(block);
        if self.pending.len() > Self::BLOCK { self.take(Self::BLOCK).map(drop) } else { Ok(()) }
    }

    pub fn finish(mut self, name: &str) -> Result<Embeddings, EmbeddingError> {
        let Shape { announced, dim, .. } = self.take(0)?;
        if self.found != announced && !self.is_full() {
            return Err(EmbeddingError::WrongWordCount { announced, found: self.found });
        }
        Ok(Embeddings {
            manifest: Manifest::new(Kind::Embeddings, name),
            words: self.words,
            counts: Vec::new(),
            vectors: Matrix::new(self.values, dim),
            subwords: None,
            outputs: None,
        })
    }

    /// Takes entries while more than `spared` bytes are pending.
    fn take(&mut self, spared: usize) -> Result<Shape, EmbeddingError> {
        let mut rest = &self.pending[..];
        let shape = self.shape.map_or_else(|| take_shape(&mut rest), Ok)?;
        let (Shape { dim, is_text, .. }, mut vector) = (shape, Vec::new());
        while rest.trim_ascii_start().len() > spared && !self.is_full() {
            rest = rest.trim_ascii_start();
            self.found += 1;
            vector.clear();
            // word2vec cuts a long word at a byte, which may fall inside a character.
            let word = String::from_utf8_lossy(take_until(b' ', &mut rest));
            let taken = if is_text {
                take_text(&mut rest, &mut vector)
            } else {
                take_binary(&mut rest, dim, &mut vector)
            };
            if taken.is_none() || vector.len() != dim || !vector.iter().all(|x| x.is_finite()) {
                return Err(EmbeddingError::BadVector { number: self.found, dim });
            }
            if self.words.id(&word).is_none() {
                self.words.intern(&word);
                self.values.extend_from_slice(&vector);
            }
        }
        self.pending = rest.into();
        Ok(*self.shape.insert(shape))
    }
}

fn take_shape(rest: &mut &[u8]) -> Result<Shape, EmbeddingError> {
    const FASTTEXT_SIGNATURE: [u8; 4] = 793_712_314_u32.to_le_bytes();
    if rest.starts_with(&FASTTEXT_SIGNATURE) {
        return Err(EmbeddingError::FastTextBinary);
    }
    *rest = rest.strip_prefix("\u{feff}".as_bytes()).unwrap_or(rest);
    let (announced, dim) = header(take_until(b'\n', rest)).ok_or(EmbeddingError::NotVectors)?;
    Ok(Shape { announced, dim, is_text: begins_with_text(rest, dim) })
}

fn header(line: &[u8]) -> Option<(usize, usize)> {
    let (words, dim) = str::from_utf8(line).ok()?.trim().split_once(' ')?;
    Some((words.parse().ok()?, dim.parse().ok().filter(|dim| (1..=MOST_DIMENSIONS).contains(dim))?))
}

/// Whether the first vector is written out. A binary one can hold a line feed early, but hardly
/// after a numeral of a character or more for each dimension.
fn begins_with_text(mut entries: &[u8], dim: usize) -> bool {
    take_until(b' ', &mut entries);
    let numerals = take_until(b'\n', &mut entries);
    numerals.len() >= dim && numerals.iter().all(|byte| matches!(byte, b' '..=b'~' | b'\r'))
}

fn take_text(rest: &mut &[u8], vector: &mut Vec<f32>) -> Option<()> {
    for numeral in str::from_utf8(take_until(b'\n', rest)).ok()?.split_ascii_whitespace() {
        vector.push(numeral.parse().ok()?);
    }
    Some(())
}

fn take_binary(rest: &mut &[u8], dim: usize, vector: &mut Vec<f32>) -> Option<()> {
    let bytes = rest.split_off(..dim * size_of::<f32>())?;
    vector.extend(bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes));
    Some(())
}

/// What comes before `end`, or all that is left. Takes `end` too.
fn take_until<'a>(end: u8, rest: &mut &'a [u8]) -> &'a [u8] {
    let (taken, after) = rest.split_at(memchr::memchr(end, rest).unwrap_or(rest.len()));
    *rest = after.get(1..).unwrap_or_default();
    taken
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const TEXT: &str = "2 3\n배 0.5 -1 0.0000001\nSeoul 3.25 0 2\n";

    fn fault(file: &str) -> EmbeddingError {
        read(file.as_bytes(), "").unwrap_err()
    }

    #[test]
    fn both_formats_keep_every_bit() {
        let model = read(TEXT.as_bytes(), "").unwrap();
        assert_eq!(model.vectors.values(), [0.5, -1.0, 1e-7, 3.25, 0.0, 2.0]);
        let binary = read(&write(&model, Format::Binary), "").unwrap();
        assert_eq!(write(&binary, Format::Text), TEXT.as_bytes());
    }

    #[test]
    fn other_writers_habits_change_nothing() {
        let padded = format!("\u{feff}{}\r\n", TEXT.replace('\n', " \r\n"));
        assert_eq!(write(&read(padded.as_bytes(), "").unwrap(), Format::Text), TEXT.as_bytes());
        let one = 1.0_f32.to_le_bytes();
        let unbroken =
            read(&[b"3 1\na ", &one[..], b"b ", &one, b"a \0\0\0\0"].concat(), "").unwrap();
        assert_eq!(write(&unbroken, Format::Text), b"2 1\na 1\nb 1\n");
    }

    #[test]
    fn faults_are_named() {
        assert_eq!(fault("<html>"), EmbeddingError::NotVectors);
        assert_eq!(fault("2 2\na 1 2\nb 1\n"), EmbeddingError::BadVector { number: 2, dim: 2 });
        assert_eq!(fault("1 2\na 1 nan\n"), EmbeddingError::BadVector { number: 1, dim: 2 });
        assert_eq!(fault("9 1\na 1\n"), EmbeddingError::WrongWordCount { announced: 9, found: 1 });
    }

    #[test]
    fn entries_may_cross_blocks_and_reading_may_stop_early() {
        let entries = (0..200_000).map(|number| format!("낱말{number} {number} 0.5\n"));
        let text = String::from_iter([String::from("200000 2\n")].into_iter().chain(entries));
        let binary = write(&read(text.as_bytes(), "").unwrap(), Format::Binary);
        assert!(write(&read(&binary, "").unwrap(), Format::Text) == text.as_bytes());

        let mut reader = Reader::new(2);
        reader.push(&binary[..2 * Reader::BLOCK]).unwrap();
        assert!(reader.is_full());
        assert_eq!(reader.finish("").unwrap().vectors.values(), [0.0, 0.5, 1.0, 0.5]);
    }

    proptest! {
        #[test]
        fn any_body_is_read_whole_or_refused(body in prop::collection::vec(any::<u8>(), 0..40)) {
            if let Ok(model) = read(&[b"2 2\n", &body[..]].concat(), "") {
                prop_assert_eq!(model.words.len(), model.vectors.rows());
            }
        }
    }
}
