//! The `.natmal` file: safetensors whose one metadata key holds a JSON [`Manifest`], and whose last
//! 32 bytes are the SHA-256 of all that comes before them.

mod curve;
mod error;
mod manifest;
mod read;
mod write;

use alloc::{format, string::String};

pub use curve::{Curve, Loss};
pub use error::ModelError;
pub use manifest::{CorpusSize, Kind, Manifest};
pub use read::{Container, Tensor};
use safetensors::Dtype;
use sha2::{Digest, Sha256};
pub use write::ContainerWriter;

const FORMAT: u32 = 1;
const MANIFEST_KEY: &str = "natmal";
/// Tensors lie by falling width and then by name, which puts this one last.
const CHECKSUM: &str = "~sha256";
const CHECKSUM_BYTES: usize = 32;

const _: () = assert!(cfg!(target_endian = "little"), "tensors are copied as they lie in memory");

/// A number that a tensor can hold.
pub trait Element: bytemuck::Pod {
    const DTYPE: Dtype;

    fn is_sound(self) -> bool {
        true
    }
}

macro_rules! integer_elements {
    ($($integer:ty: $dtype:ident),*) => {
        $(impl Element for $integer {
            const DTYPE: Dtype = Dtype::$dtype;
        })*
    };
}

integer_elements!(u8: U8, i8: I8, u16: U16, i16: I16, u32: U32, i32: I32, u64: U64);

impl Element for f32 {
    const DTYPE: Dtype = Dtype::F32;

    fn is_sound(self) -> bool {
        self.is_finite()
    }
}

impl Element for f64 {
    const DTYPE: Dtype = Dtype::F64;

    fn is_sound(self) -> bool {
        self.is_finite()
    }
}

/// A file's digest as a link carries it: in lower-case hexadecimal.
pub fn sha256_hex(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The tensor that says where each string of the list `name` ends.
fn ends_of(name: &str) -> String {
    format!("{name}.ends")
}

#[cfg(test)]
mod tests;
