//! Writing a file so that a failure or a kill leaves the earlier one whole.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

use crate::failure::Failure;

/// A file that is known to be writable, and is left as it is until its new content is complete.
pub struct Target {
    path: PathBuf,
}

impl Target {
    /// Fails at once, before any long work, if the path can't be written or is among the inputs,
    /// as any file in a folder of them is.
    pub fn new(path: &Path, inputs: &[PathBuf]) -> Result<Self, Failure> {
        // A link is written through, not replaced.
        let resolved = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        if resolved.is_file()
            && inputs
                .iter()
                .any(|input| fs::canonicalize(input).is_ok_and(|input| resolved.starts_with(input)))
        {
            return Err(Failure::WouldOverwriteInput { path: path.into() });
        }
        let target = Self { path: if resolved.is_file() { resolved } else { path.into() } };
        if target.path.is_dir() {
            return Err(target.failure(io::ErrorKind::IsADirectory.into()));
        }
        if !target.is_device() {
            target.draft().map_err(|reason| target.failure(reason))?;
        }
        Ok(target)
    }

    /// Likewise, but a name that promises a table is refused too.
    pub fn for_model(path: &Path, inputs: &[PathBuf]) -> Result<Self, Failure> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("csv" | "tsv" | "xlsx" | "json" | "jsonl") => {
                Err(Failure::ModelNamedAsTable { path: path.into() })
            }
            _ => Self::new(path, inputs),
        }
    }

    pub fn write_bytes(&self, bytes: &[u8]) -> Result<(), Failure> {
        self.write(|mut file| file.write_all(bytes).map_err(|reason| self.failure(reason)))
    }

    pub fn write(&self, fill: impl FnOnce(&File) -> Result<(), Failure>) -> Result<(), Failure> {
        let failure = |reason| self.failure(reason);
        if self.is_device() {
            return fill(&File::create(&self.path).map_err(failure)?);
        }
        let draft = self.draft().map_err(failure)?;
        fill(draft.as_file())?;
        draft.as_file().sync_all().map_err(failure)?;
        draft.persist(&self.path).map(drop).map_err(|error| failure(error.error))
    }

    pub fn failure(&self, reason: io::Error) -> Failure {
        Failure::Unwritable { path: self.path.clone(), reason }
    }

    /// Such as /dev/null or a named pipe, which renaming would replace.
    fn is_device(&self) -> bool {
        self.path.exists() && !self.path.is_file()
    }

    /// A new file beside the target, with the permissions that the target has or would get.
    fn draft(&self) -> io::Result<NamedTempFile> {
        let folder = self.path.parent().unwrap_or(Path::new("."));
        let draft = tempfile::Builder::new()
            .prefix(".natmal-")
            .make_in(folder, |path| File::create_new(path))?;
        if let Ok(earlier) = fs::metadata(&self.path) {
            draft.as_file().set_permissions(earlier.permissions())?;
        }
        Ok(draft)
    }
}
