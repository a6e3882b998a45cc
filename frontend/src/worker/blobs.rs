//! Bytes to and from the blobs in which files travel.

use js_sys::{Array, Uint8Array};
use natmal_core::import::ImportError;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

/// Fails if the file was moved or changed after it was picked.
pub async fn read(name: &str, blob: &Blob) -> Result<Vec<u8>, ImportError> {
    let buffer = JsFuture::from(blob.array_buffer()).await.map_err(|error| {
        let reason = error.unchecked_into::<js_sys::Error>().message().into();
        ImportError::Unreadable { file: name.into(), reason }
    })?;
    Ok(Uint8Array::new(&buffer).to_vec())
}

pub fn blob_of(bytes: &[u8]) -> Blob {
    Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes)))
        .expect("bytes make a blob")
}
