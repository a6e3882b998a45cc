//! Dense matrices, vector kernels and random numbers.

mod matrix;
mod quantized;
mod random;
pub mod simd;

pub use matrix::Matrix;
pub use quantized::Quantized;
pub use random::{AliasTable, Random, below, random_stream};
