//! The files behind a drop or a file button.

use gloo::{file::ObjectUrl, timers::callback::Timeout};
use js_sys::{Array, Promise};
use natmal_core::math::Arrange;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Blob, DataTransfer, File, FileList, FileSystemDirectoryEntry, FileSystemEntry,
    FileSystemFileEntry, HtmlElement,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Picked {
    /// With its path inside the dropped folder, if it came in one.
    pub name: String,
    pub file: File,
    pub in_folder: bool,
}

impl From<File> for Picked {
    fn from(file: File) -> Self {
        Self { name: file.name(), file, in_folder: false }
    }
}

pub fn listed(files: Option<FileList>) -> Vec<Picked> {
    let Some(files) = files else { return Vec::new() };
    (0..files.length()).filter_map(|index| files.get(index)).map(Picked::from).collect()
}

/// Call this during the drop event: the browser empties the transfer once that returns.
pub fn dropped(
    transfer: &DataTransfer,
) -> impl Future<Output = Result<Vec<Picked>, JsValue>> + use<> {
    let items = transfer.items();
    let (mut files, mut folders) = (Vec::new(), Vec::new());
    for item in (0..items.length()).filter_map(|index| items.get(index)) {
        match item.webkit_get_as_entry() {
            Ok(Some(entry)) if entry.is_directory() => folders.push(entry),
            _ => files.extend(item.get_as_file().ok().flatten().map(Picked::from)),
        }
    }
    async move {
        files.extend(walk(folders).await?);
        Ok(files)
    }
}

/// Every file under the entries, in the order of their paths.
async fn walk(mut entries: Vec<FileSystemEntry>) -> Result<Vec<Picked>, JsValue> {
    let mut files = Vec::new();
    while let Some(entry) = entries.pop() {
        if entry.is_directory() {
            entries.extend(children(entry.unchecked_ref()).await?);
        } else {
            let name = entry.full_path().trim_start_matches('/').into();
            files.push(Picked { name, file: open(entry.unchecked_ref()).await?, in_folder: true });
        }
    }
    files.arrange_by(|a, b| a.name.cmp(&b.name));
    Ok(files)
}

async fn children(folder: &FileSystemDirectoryEntry) -> Result<Vec<FileSystemEntry>, JsValue> {
    let (reader, mut children) = (folder.create_reader(), Vec::new());
    // A reader hands out a hundred entries at a time.
    loop {
        let some = Promise::new(&mut |resolve, reject| {
            let _ = reader.read_entries_with_callback_and_callback(&resolve, &reject);
        });
        let some: Array = JsFuture::from(some).await?.unchecked_into();
        if some.length() == 0 {
            return Ok(children);
        }
        let entries = some.iter().map(JsCast::unchecked_into::<FileSystemEntry>);
        children.extend(entries.filter(|entry| !entry.name().starts_with('.')));
    }
}

async fn open(entry: &FileSystemFileEntry) -> Result<File, JsValue> {
    let file = Promise::new(&mut |resolve, reject| {
        entry.file_with_callback_and_callback(&resolve, &reject);
    });
    Ok(JsFuture::from(file).await?.unchecked_into())
}

/// Hands the user a file, as a download.
pub fn save(name: &str, bytes: &[u8]) {
    save_blob(name, gloo::file::Blob::new(bytes).into());
}

pub fn save_blob(name: &str, file: Blob) {
    let link = gloo::utils::document().create_element("a").expect("a is an element");
    let address = ObjectUrl::from(file);
    let _ = link.set_attribute("href", &address).and(link.set_attribute("download", name));
    link.unchecked_into::<HtmlElement>().click();
    // Some browsers start to read the file only later.
    Timeout::new(60_000, || drop(address)).forget();
}
