//! Bytes to documents.

mod documents;
mod error;
mod scan;

pub use documents::{Batch, Batches, Date, Document, Documents, Source};
pub use error::ImportError;
pub use scan::scan;
