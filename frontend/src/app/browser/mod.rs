//! What the page asks of the browser: dropped files, downloads, pictures and what it keeps.

pub mod download;
pub mod drawing;
pub mod files;
pub mod lock;
pub mod offline;
mod picture;
pub mod stored;
pub mod text;
