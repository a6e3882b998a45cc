//! `convert`, and the formats that files' endings ask for.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Write},
    path::{Path, PathBuf},
    slice,
};

use clap::Args;
use flate2::{Compression, bufread::MultiGzDecoder, write::GzEncoder};
use natmal_core::{
    container::Container,
    embedding::{
        Precision,
        word2vec::{Format, Reader},
    },
    import::ImportError,
    study::{Error, ModelFormat, Study},
    wording::Language,
};

use super::models::{Labels, stem};
use crate::{failure::Failure, files::Target};

const GZIP_SIGNATURE: [u8; 2] = [0x1f, 0x8b];

#[derive(Args)]
#[command(after_help = "Example:\n  natmal convert cc.ko.300.vec.gz --top 100000 -o ko.natmal")]
pub struct Convert {
    /// A .natmal file, or word2vec vectors as text or binary; it may be gzipped
    input: PathBuf,
    /// word2vec text if it ends in .vec or .txt, word2vec binary if in .bin, or else a natmal model
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Keep only the first, most frequent words; 0 is all
    #[arg(long, value_name = "N", default_value_t = 0)]
    top: usize,
    #[command(flatten)]
    labels: Labels,
}

impl Convert {
    pub fn run(self) -> Result<(), Failure> {
        let target = Target::for_model(&self.output, slice::from_ref(&self.input))?;
        let mut study = self.open()?;
        self.labels.apply(&mut study)?;
        save(&mut study, &self.output, &target)
    }

    fn open(&self) -> Result<Study, Failure> {
        let unreadable = |reason: io::Error| ImportError::Unreadable {
            file: self.input.display().to_string(),
            reason: reason.to_string(),
        };
        let faulty = |error: Error| Failure::Model { path: self.input.clone(), error };
        let mut file = unpacked(&self.input).map_err(unreadable)?;
        let mut block = next_block(&mut file).map_err(unreadable)?;
        let (mut study, top) = (Study::frugal(), (self.top > 0).then_some(self.top));
        if Container::recognises(&block) {
            file.read_to_end(&mut block).map_err(unreadable)?;
            study.open_model(&block).map_err(faulty)?;
            top.map_or(Ok(()), |top| study.keep_words(top)).map_err(faulty)?;
            return Ok(study);
        }
        let mut reader = Reader::new(top.unwrap_or(usize::MAX));
        while !block.is_empty() && !reader.is_full() {
            reader.push(&block).map_err(|error| faulty(error.into()))?;
            block = next_block(&mut file).map_err(unreadable)?;
        }
        study.open_vectors(
            reader.finish(&stem(&self.output)).map_err(|error| faulty(error.into()))?,
        );
        Ok(study)
    }
}

fn unpacked(path: &Path) -> io::Result<Box<dyn Read>> {
    let mut file = BufReader::new(File::open(path)?);
    let is_packed = file.fill_buf()?.starts_with(&GZIP_SIGNATURE);
    Ok(if is_packed { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) })
}

fn next_block(file: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut block = Vec::new();
    file.take(Reader::BLOCK as u64).read_to_end(&mut block).map(|_| block)
}

/// Writes the open model to `target`, in the format that the ending of its `path` asks for.
pub fn save(study: &mut Study, path: &Path, target: &Target) -> Result<(), Failure> {
    let pieces = study.model_pieces(format_for(path))?;
    let write = |file: &mut dyn Write| pieces.iter().try_for_each(|piece| file.write_all(piece));
    target.write(|mut file| {
        let written = if is_gzipped(path) {
            let mut packer = GzEncoder::new(file, Compression::default());
            write(&mut packer).and_then(|()| packer.try_finish())
        } else {
            write(&mut file)
        };
        written.map_err(|reason| target.failure(reason))
    })
}

/// For a file that is no natmal model, and is named as word2vec's are.
pub fn conversion_hint(path: &Path, language: Language) -> Option<String> {
    let command = format!("natmal convert {} -o vectors.natmal", path.display());
    matches!(format_for(path), ModelFormat::Word2vec(_)).then(|| match language {
        Language::Korean => format!("word2vec 벡터라면 먼저 모델로 바꿔 주세요: {command}"),
        Language::English => format!("If it holds word2vec vectors, make a model of it: {command}"),
    })
}

fn is_gzipped(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gz"))
}

fn format_for(path: &Path) -> ModelFormat {
    let path = if is_gzipped(path) { &path.with_extension("") } else { path };
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("vec" | "txt") => ModelFormat::Word2vec(Format::Text),
        Some("bin") => ModelFormat::Word2vec(Format::Binary),
        _ => ModelFormat::Natmal(Precision::F32),
    }
}
