use alloc::{borrow::Cow, string::String, vec, vec::Vec};
use core::cmp::Reverse;

use safetensors::{
    Dtype,
    tensor::{Metadata, TensorInfo},
};
use sha2::{Digest, Sha256};

use super::{CHECKSUM, CHECKSUM_BYTES, Element, MANIFEST_KEY, Manifest, ModelError, ends_of};
use crate::text::Strings;

/// The most that safetensors reads.
const MOST_HEADER_BYTES: usize = 100_000_000;

/// Gathers a model's tensors, without copying them until [`Self::finish`].
#[derive(Default)]
pub struct ContainerWriter<'a> {
    parts: Vec<(String, Part<'a>)>,
}

struct Part<'a> {
    dtype: Dtype,
    shape: Vec<usize>,
    bytes: Cow<'a, [u8]>,
}

impl<'a> ContainerWriter<'a> {
    #[must_use]
    pub fn tensor<T: Element>(self, name: &str, shape: &[usize], values: &'a [T]) -> Self {
        self.part::<T>(name, shape, bytemuck::cast_slice(values).into())
    }

    /// A tensor whose values don't last until [`Self::finish`].
    #[must_use]
    pub fn copy<T: Element>(self, name: &str, shape: &[usize], values: &[T]) -> Self {
        self.part::<T>(name, shape, bytemuck::cast_slice(values).to_vec().into())
    }

    #[must_use]
    pub fn list<T: Element>(self, name: &str, values: &'a [T]) -> Self {
        self.tensor(name, &[values.len()], values)
    }

    #[must_use]
    pub fn strings(self, name: &str, strings: &Strings) -> Self {
        let mut text = Vec::with_capacity(strings.bytes());
        let mut ends = Vec::new();
        for string in strings.iter() {
            text.extend_from_slice(string.as_bytes());
            ends.extend((text.len() as u32).to_le_bytes());
        }
        let writer = self.part::<u32>(&ends_of(name), &[strings.len()], ends.into());
        writer.part::<u8>(name, &[text.len()], text.into())
    }

    fn part<T: Element>(mut self, name: &str, shape: &[usize], bytes: Cow<'a, [u8]>) -> Self {
        self.parts.push((name.into(), Part { dtype: T::DTYPE, shape: shape.into(), bytes }));
        self
    }

    /// The file. Fails if a shape doesn't fit its values, or the manifest passes 100 MB.
    pub fn finish(self, manifest: &Manifest) -> Result<Vec<u8>, ModelError> {
        Ok(self.pieces(manifest)?.concat())
    }

    /// The file as pieces to write in turn, which takes no copy of the tensors.
    pub fn pieces(self, manifest: &Manifest) -> Result<Vec<Cow<'a, [u8]>>, ModelError> {
        let mut parts = self.list(CHECKSUM, &[0_u8; CHECKSUM_BYTES]).parts;
        parts.sort_by_cached_key(|(name, part)| (Reverse(part.dtype), name.clone()));
        let mut pieces = vec![Cow::Owned(header(&parts, manifest)?)];
        parts.pop();
        pieces.extend(parts.into_iter().map(|(_, part)| part.bytes));
        let checksum = pieces.iter().fold(Sha256::new(), Digest::chain_update).finalize();
        pieces.push(checksum.to_vec().into());
        Ok(pieces)
    }
}

/// With its length before it. safetensors itself writes only a whole file.
fn header(parts: &[(String, Part)], manifest: &Manifest) -> Result<Vec<u8>, ModelError> {
    let json = serde_json::to_string(manifest).map_err(|_| ModelError::invalid("manifest"))?;
    let mut end = 0;
    let place = |(name, Part { dtype, shape, bytes }): &(String, Part)| {
        end += bytes.len();
        let data_offsets = (end - bytes.len(), end);
        (name.clone(), TensorInfo { dtype: *dtype, shape: shape.clone(), data_offsets })
    };
    let keys = [(MANIFEST_KEY.into(), json)].into_iter().collect();
    let metadata = Metadata::new(Some(keys), parts.iter().map(place).collect()).ok();
    let mut header = metadata
        .and_then(|metadata| serde_json::to_vec(&metadata).ok())
        .filter(|header| header.len() <= MOST_HEADER_BYTES)
        .ok_or_else(|| ModelError::invalid("header"))?;
    header.resize(header.len().next_multiple_of(size_of::<u64>()), b' ');
    Ok([&(header.len() as u64).to_le_bytes(), &header[..]].concat())
}
