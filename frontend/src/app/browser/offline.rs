//! The page's own files, which stay in the browser for visits without a network.
//!
//! Each has its content's hash in its address (see `scripts/stamp`), so a kept copy is never stale
//! and a tab never gets a file of another build.

use gloo::utils::{document, window};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, Url};

use super::download::{self, DownloadError, Shelf};

/// Where this build has the file.
pub fn address(name: &str) -> String {
    let entry = document().query_selector(&format!("meta[name='file:{name}']")).ok().flatten();
    entry.and_then(|entry| entry.get_attribute("content")).expect("the build lists its files")
}

/// A file that is fetched when it is first needed, and kept from then on.
pub async fn file(name: &str) -> Result<Blob, DownloadError> {
    let (shelf, address) = (shelf(), address(name));
    if let Some(file) = shelf.get(&address).await {
        return Ok(file);
    }
    let file = download::own(&address).await.map_err(|error| match error {
        DownloadError::Refused => DownloadError::Offline,
        DownloadError::Status(404) => DownloadError::Replaced,
        other => other,
    })?;
    let copy = file.clone();
    spawn_local(async move { _ = shelf.put(&address, &copy).await });
    Ok(file)
}

/// The one that `offline.js` uses. One origin may host several copies of the page.
fn shelf() -> Shelf {
    let folder = Url::new_with_base("./", &window().location().href().unwrap_or_default());
    Shelf(format!("natmal {}", folder.map(|folder| folder.href()).unwrap_or_default()))
}

/// Has the service worker keep the page's code. Plain http and some private windows allow none.
pub fn keep_page() {
    let workers = window().navigator().service_worker();
    if !workers.is_undefined() {
        spawn_local(async move { _ = JsFuture::from(workers.register("offline.js")).await });
    }
}
