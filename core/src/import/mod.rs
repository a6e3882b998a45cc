//! Bytes to documents.

mod documents;
mod error;

pub use documents::{Batch, Batches, Date, Document, Documents, Source};
pub use error::ImportError;
