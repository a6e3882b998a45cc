//! Word vectors: training them, searching them, and their files.

mod error;
mod model;
mod search;
mod settings;
mod spelling;
pub mod train;
pub mod word2vec;

pub use error::EmbeddingError;
pub use model::{Embeddings, Precision};
pub use search::{Neighbor, Neighbors, Search};
pub use settings::{MOST_DIMENSIONS, Method, Settings};
pub use spelling::near_spellings;
