//! Vectors laid out on a plane. Every method gives the same bits at any thread count, natively and
//! in wasm.

mod axes;
mod tsne;

pub use axes::WordAxes;
pub use tsne::Tsne;

pub type Point = [f32; 2];
