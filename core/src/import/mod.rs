//! Bytes to documents. Only the reader needs the `import` feature.

mod documents;
mod error;
mod options;
mod period;
mod preview;
#[cfg(feature = "import")]
mod reader;
mod scan;

pub use documents::{Batch, Batches, Date, Document, Documents, Source};
pub use error::ImportError;
pub use options::{ByRole, Choice, DateOrder, ImportOptions, Limits, Listed, Origin, Role};
pub use period::Period;
pub use preview::{InputFormat, Preview, TokenOffer, UnreadDates};
#[cfg(feature = "import")]
pub use reader::{Content, Import, Input};
pub use scan::{hold, scan};
