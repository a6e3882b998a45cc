//! Paths as content that can be read more than once.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use natmal_core::{
    import::{Content, ImportError, Input},
    text::Normalized,
};
use walkdir::{DirEntry, WalkDir};

pub fn file(path: &Path) -> Result<Input, ImportError> {
    let name = path.to_string_lossy();
    let input = || {
        if name == "-" {
            return Ok(Input::file("standard input", Spooled::new(io::stdin())?));
        }
        let metadata = fs::metadata(path)?;
        Ok(if metadata.is_file() {
            Input::file(&name, OnDisk { path: path.into(), size: metadata.len() })
        } else {
            Input::file(&name, Spooled::new(File::open(path)?)?)
        })
    };
    input().map_err(|error| failure(path, &error))
}

/// The files in and below a folder, by name.
pub fn folder(path: &Path) -> Result<Vec<Input>, ImportError> {
    // macOS spells names in separate jamo, which sort differently.
    let walk = WalkDir::new(path).follow_links(true).sort_by_key(|entry| {
        Normalized::as_given(&entry.file_name().to_string_lossy()).as_str().to_owned()
    });
    let mut inputs = Vec::new();
    for entry in walk.into_iter().filter_entry(|entry| entry.depth() == 0 || !is_clutter(entry)) {
        let found = entry.and_then(|entry| Ok((entry.metadata()?, entry.into_path())));
        let (metadata, path) = found.map_err(|error| {
            let place = error.path().unwrap_or(path).to_owned();
            failure(&place, &error.into())
        })?;
        if metadata.is_file() {
            let content = OnDisk { path: path.clone(), size: metadata.len() };
            inputs.push(Input::in_folder(&path.to_string_lossy(), content));
        }
    }
    if inputs.is_empty() {
        return Err(ImportError::Empty { file: path.display().to_string() });
    }
    Ok(inputs)
}

/// What systems and Office leave in folders, unseen by their owners.
fn is_clutter(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    name.starts_with('.')
        || name.starts_with("~$")
        || matches!(&*name, "Thumbs.db" | "desktop.ini" | "__MACOSX")
}

fn failure(path: &Path, error: &io::Error) -> ImportError {
    let file = path.display().to_string();
    match error.kind() {
        io::ErrorKind::NotFound => ImportError::Missing { file },
        _ => ImportError::Unreadable { file, reason: error.to_string() },
    }
}

struct OnDisk {
    path: PathBuf,
    size: u64,
}

impl Content for OnDisk {
    fn open(&self) -> io::Result<Box<dyn Read + Send + '_>> {
        // A file that is still being written must give every pass the same documents.
        Ok(Box::new(File::open(&self.path)?.take(self.size)))
    }

    fn size(&self) -> u64 {
        self.size
    }
}

/// A pipe's bytes, kept in a nameless file that goes away with the process.
struct Spooled {
    file: Mutex<File>,
    size: u64,
}

impl Spooled {
    fn new(mut pipe: impl Read) -> io::Result<Self> {
        let mut file = tempfile::tempfile()?;
        let size = io::copy(&mut pipe, &mut file)?;
        Ok(Self { file: Mutex::new(file), size })
    }
}

impl Content for Spooled {
    fn open(&self) -> io::Result<Box<dyn Read + Send + '_>> {
        Ok(Box::new(SpoolReader { file: &self.file, position: 0 }))
    }

    fn size(&self) -> u64 {
        self.size
    }
}

struct SpoolReader<'a> {
    file: &'a Mutex<File>,
    position: u64,
}

impl Read for SpoolReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.position))?;
        let count = file.read(buffer)?;
        self.position += count as u64;
        Ok(count)
    }
}
