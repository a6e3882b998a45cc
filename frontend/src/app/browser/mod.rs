//! What the page asks of the browser: dropped files, downloads and stored preferences.

pub mod download;
pub mod files;
pub mod stored;
