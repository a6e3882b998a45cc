//! Fetching files. Only the main thread fetches, since a worker ignores the page's security policy.

use gloo::utils::window;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    AbortController, Blob, Cache, ReadableStreamDefaultReader, ReadableStreamReadResult,
    ReferrerPolicy, RequestCredentials, RequestInit, Response,
};

use super::text;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DownloadError {
    /// A browser doesn't tell a host that is down from one that forbids cross-origin reads.
    Refused,
    Status(u16),
    /// The host sent a web page, as many do for a missing file.
    WebPage,
    Interrupted,
    /// One of the page's own files isn't kept yet, and its host can't be reached.
    Offline,
    /// One of the page's own files is gone from its host, which has a newer build.
    Replaced,
    TooLarge {
        bytes: f64,
        limit: f64,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Received {
    pub bytes: f64,
    pub total: Option<f64>,
}

/// Ends the request when its future is dropped.
struct Abort(AbortController);

impl Drop for Abort {
    fn drop(&mut self) {
        self.0.abort();
    }
}

/// One of the page's own files.
pub(super) async fn own(address: &str) -> Result<Blob, DownloadError> {
    fetch(address, RequestCredentials::SameOrigin, f64::INFINITY, &|_| ()).await
}

/// A file that a link names. The host learns nothing but the address.
pub async fn linked(
    url: &str,
    limit: f64,
    progress: &dyn Fn(Received),
) -> Result<Blob, DownloadError> {
    fetch(url, RequestCredentials::Omit, limit, progress).await
}

async fn fetch(
    url: &str,
    credentials: RequestCredentials,
    limit: f64,
    progress: &dyn Fn(Received),
) -> Result<Blob, DownloadError> {
    let abort = Abort(AbortController::new().map_err(|_| DownloadError::Refused)?);
    let options = RequestInit::new();
    options.set_credentials(credentials);
    options.set_referrer_policy(ReferrerPolicy::NoReferrer);
    options.set_signal(Some(&abort.0.signal()));
    let response = JsFuture::from(window().fetch_with_str_and_init(url, &options)).await;
    let response: Response = response.map_err(|_| DownloadError::Refused)?.unchecked_into();
    let header = |name| response.headers().get(name).ok().flatten();
    if !response.ok() {
        return Err(DownloadError::Status(response.status()));
    }
    if header("content-type").is_some_and(|kind| kind.starts_with("text/html")) {
        return Err(DownloadError::WebPage);
    }
    let total = header("content-length").and_then(|length| text::number(&length));
    read_body(&response, total, limit, progress).await
}

async fn read_body(
    response: &Response,
    total: Option<f64>,
    limit: f64,
    progress: &dyn Fn(Received),
) -> Result<Blob, DownloadError> {
    let interrupted = |_: JsValue| DownloadError::Interrupted;
    let body = response.body().ok_or(DownloadError::Interrupted)?;
    let reader = ReadableStreamDefaultReader::new(&body).map_err(interrupted)?;
    let (parts, mut bytes) = (Array::new(), 0.0);
    loop {
        let expected = total.unwrap_or(0.0).max(bytes);
        if expected > limit {
            return Err(DownloadError::TooLarge { bytes: expected, limit });
        }
        let read = JsFuture::from(reader.read()).await.map_err(interrupted)?;
        let read: ReadableStreamReadResult = read.unchecked_into();
        if read.get_done() == Some(true) {
            return Blob::new_with_blob_sequence(&parts).map_err(interrupted);
        }
        let chunk: Uint8Array = read.get_value().unchecked_into();
        bytes += f64::from(chunk.length());
        // Each chunk becomes a blob at once; copying them all at the end would stall the page.
        let part = Blob::new_with_u8_array_sequence(&Array::of1(&chunk)).map_err(interrupted)?;
        parts.push(&part);
        progress(Received { bytes, total });
    }
}

/// One of the browser's caches, by its name.
pub(super) struct Shelf(pub String);

impl Shelf {
    /// Caches are missing on plain http and in some private windows; files are then fetched each time.
    async fn open(&self) -> Option<Cache> {
        let caches = window().caches().ok().filter(|caches| !caches.is_undefined())?;
        Some(JsFuture::from(caches.open(&self.0)).await.ok()?.unchecked_into())
    }

    pub async fn get(&self, key: &str) -> Option<Blob> {
        let found = JsFuture::from(self.open().await?.match_with_str(key)).await.ok()?;
        let blob = JsFuture::from(found.dyn_into::<Response>().ok()?.blob().ok()?).await.ok()?;
        Some(blob.unchecked_into())
    }

    pub async fn put(&self, key: &str, file: &Blob) -> Option<()> {
        let response = Response::new_with_opt_blob(Some(file)).ok()?;
        JsFuture::from(self.open().await?.put_with_str(key, &response)).await.ok().map(drop)
    }
}

const LINKED_MODELS: &str = "natmal-models";

/// The linked model that was kept under its digest.
pub async fn cached(sha256: &str) -> Option<Blob> {
    Shelf(LINKED_MODELS.into()).get(sha256).await
}

pub async fn keep(sha256: &str, file: &Blob) -> Option<()> {
    Shelf(LINKED_MODELS.into()).put(sha256, file).await
}
