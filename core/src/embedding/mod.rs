//! Word vectors: training them, searching them, and their files.

mod error;
mod model;
mod search;
mod settings;
mod spelling;
mod stored;
mod subwords;
pub mod train;
pub mod word2vec;

pub use error::EmbeddingError;
pub use model::Embeddings;
pub use search::{Neighbor, Neighbors, Search, direction};
pub use settings::{Choices, FEWEST_TOKENS_TO_TRUST, MOST_DIMENSIONS, Method, Settings};
pub use spelling::near_spellings;
pub use stored::{Precision, VECTORS, read_matrix, write_matrix};
pub use subwords::Subwords;
