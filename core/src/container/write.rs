use alloc::{borrow::Cow, string::String, vec::Vec};

use safetensors::{Dtype, View};
use sha2::{Digest, Sha256};

use super::{CHECKSUM, CHECKSUM_BYTES, Element, MANIFEST_KEY, Manifest, ModelError, ends_of};
use crate::text::Strings;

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
        let json = serde_json::to_string(manifest).map_err(|_| ModelError::invalid("manifest"))?;
        let metadata = [(MANIFEST_KEY.into(), json)].into_iter().collect();
        let parts = self.list(CHECKSUM, &[0_u8; CHECKSUM_BYTES]).parts;
        let mut file = safetensors::serialize(parts, Some(metadata))
            .map_err(|_| ModelError::invalid("header"))?;
        seal(&mut file);
        Ok(file)
    }
}

pub(super) fn seal(file: &mut [u8]) {
    let (body, checksum) = file.split_at_mut(file.len() - CHECKSUM_BYTES);
    checksum.copy_from_slice(&Sha256::digest(body));
}

impl View for Part<'_> {
    fn dtype(&self) -> Dtype {
        self.dtype
    }

    fn shape(&self) -> &[usize] {
        &self.shape
    }

    fn data(&self) -> Cow<'_, [u8]> {
        Cow::Borrowed(&self.bytes)
    }

    fn data_len(&self) -> usize {
        self.bytes.len()
    }
}
