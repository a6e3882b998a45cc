//! A folder's files, each a row of its name, its folder's name and its text.

use alloc::{borrow::Cow, string::String, vec::Vec};
use std::{path::Path, sync::OnceLock};

use encoding_rs::Encoding;

use super::{
    Input, Result,
    decode::Blocks,
    rows::{Row, Rows, Visit},
};
use crate::{import::Documents, job::parallel};

pub const COLUMNS: [&str; 3] = ["file", "folder", "text"];

pub struct Files {
    /// Each with its encoding, once that has been detected.
    files: Vec<(Input, OnceLock<Result<&'static Encoding>>)>,
    encoding_label: Option<String>,
}

impl Files {
    pub fn new(inputs: &[Input], encoding_label: Option<String>) -> Self {
        Self {
            files: inputs.iter().map(|input| (input.clone(), OnceLock::new())).collect(),
            encoding_label,
        }
    }

    pub fn size(&self) -> u64 {
        self.files.iter().map(|(input, _)| input.size()).sum()
    }

    pub fn rows(&self) -> impl Rows {
        FileRows { files: self, done: 0 }
    }

    fn text(&self, index: usize) -> Result<String> {
        let (input, encoding) = &self.files[index];
        let encoding = encoding.get_or_init(|| input.encoding(self.encoding_label.as_deref()));
        Blocks::new(input, encoding.clone()?)?.collect()
    }
}

struct FileRows<'a> {
    files: &'a Files,
    done: usize,
}

impl Rows for FileRows<'_> {
    fn read(&mut self, visit: Visit<'_>) -> Result<bool> {
        let files = self.files;
        let mut bytes = 0;
        let next = (self.done..files.files.len()).take_while(|&index| {
            let has_room = bytes < Documents::BATCH_BYTES as u64 / 4;
            bytes += files.files[index].0.size();
            has_room
        });
        for text in parallel::map(next, |index| files.text(index)) {
            let (text, path) = (text?, Path::new(&files.files[self.done].0.name));
            let names = [path.file_stem(), path.parent().and_then(Path::file_name)];
            let [file, folder] = names.map(|name| name.unwrap_or_default().to_string_lossy());
            self.done += 1;
            visit(Row::new(self.done as u64, &[file, folder, Cow::from(text.trim_end())]))?;
        }
        Ok(self.done < files.files.len())
    }
}
