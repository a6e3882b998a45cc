//! Files as sources of documents.

use std::path::{Path, PathBuf};

use natmal_core::{
    import::{Document, Documents, ImportError, Source},
    wording::Language,
};

#[derive(clap::Args)]
pub struct ColumnOptions {}

pub fn open(paths: &[PathBuf], _: &ColumnOptions) -> Result<Box<dyn Source>, ImportError> {
    let mut batches: Vec<Documents> = Vec::new();
    for path in paths {
        let text = read_text(path, None)?;
        let documents: Vec<_> =
            text.lines().map(|body| Document { body, ..Document::default() }).collect();
        batches.extend(documents.chunks(256).map(|batch| batch.iter().copied().collect()));
    }
    Ok(Box::new(batches))
}

pub fn read_text(path: &Path, _: Option<&str>) -> Result<String, ImportError> {
    std::fs::read_to_string(path).map_err(|reason| ImportError::Unreadable {
        file: path.display().to_string(),
        reason: reason.to_string(),
    })
}

pub fn hint(_: &ImportError, _: Language) -> Option<String> {
    None
}
