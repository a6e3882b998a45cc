//! Dense matrices, linear algebra, vector kernels and random numbers.

mod arrange;
mod block;
mod components;
mod eigen;
mod highest;
mod matrix;
mod panels;
mod product;
mod quantized;
mod random;
pub mod simd;
pub mod vector;

pub use arrange::Arrange;
pub use block::{Aligned, Block};
pub use components::Components;
pub use eigen::{Eigenpair, symmetric_eigen};
pub use highest::highest;
pub use matrix::Matrix;
pub use panels::Panels;
pub use product::{Packed, Start};
pub use quantized::Quantized;
pub use random::{AliasTable, Random, below, random_stream};
