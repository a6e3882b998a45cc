use alloc::{string::String, vec::Vec};

use safetensors::{SafeTensors, tensor::Metadata};
use serde::Deserialize;
use sha2::{Digest, Sha256};

use super::{CHECKSUM_BYTES, Element, FORMAT, Kind, MANIFEST_KEY, Manifest, ModelError, ends_of};
use crate::text::Strings;

/// The header's length, which opens a safetensors file.
const LENGTH_BYTES: usize = 8;
/// How every model's header begins.
const SIGNATURE: &[u8] = br#"{"__metadata__":{"natmal":"#;

/// A model file that is whole and unaltered. Nothing read from it is larger than the file.
#[derive(Debug)]
pub struct Container<'a> {
    pub manifest: Manifest,
    tensors: SafeTensors<'a>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tensor<T, const RANK: usize> {
    pub shape: [usize; RANK],
    pub values: Vec<T>,
}

impl<'a> Container<'a> {
    /// Whether the bytes begin as a model does, whatever their state after that.
    pub fn recognises(file: &[u8]) -> bool {
        let header = file.get(LENGTH_BYTES..).unwrap_or_default();
        !header.is_empty() && header.iter().zip(SIGNATURE).all(|(found, due)| found == due)
    }

    pub fn open(file: &'a [u8]) -> Result<Self, ModelError> {
        if !Self::recognises(file) {
            let is_markup = file.iter().find(|byte| byte.is_ascii_graphic()) == Some(&b'<');
            return Err(if is_markup { ModelError::WebPage } else { ModelError::NotAModel });
        }
        let cut_short = ModelError::CutShort { bytes: file.len() as u64 };
        let Some((header, data)) = split_header(file) else { return Err(cut_short) };
        let header: Metadata = serde_json::from_slice(header).map_err(|_| ModelError::Altered)?;
        let json = header.metadata().as_ref().and_then(|keys| keys.get(MANIFEST_KEY));
        let json = json.ok_or(ModelError::Altered)?;

        // A newer format may be sealed in another way, so its number is believed unchecked.
        let Stamp { format, kind } = serde_json::from_str(json).map_err(|_| ModelError::Altered)?;
        if format > FORMAT {
            return Err(ModelError::NewerFormat { format });
        }
        if data.len() < header.data_len() {
            return Err(cut_short);
        }
        if !is_sealed(file) {
            return Err(ModelError::Altered);
        }
        if serde_json::from_value::<Kind>(kind.as_str().into()).is_err() {
            return Err(ModelError::NewerKind { kind });
        }
        let manifest: Manifest =
            serde_json::from_str(json).map_err(|_| ModelError::invalid("manifest"))?;
        let mut losses = manifest.curve.iter().chain(&manifest.validation);
        ModelError::require(losses.all(|loss| loss.is_finite()), "curve")?;
        Ok(Self {
            manifest,
            tensors: SafeTensors::deserialize(file).map_err(|_| ModelError::invalid("header"))?,
        })
    }

    pub fn open_as(file: &'a [u8], kind: Kind) -> Result<Self, ModelError> {
        let container = Self::open(file)?;
        container.manifest.require(kind)?;
        Ok(container)
    }

    pub fn holds(&self, name: &str) -> bool {
        self.tensors.tensor(name).is_ok()
    }

    /// The named tensor, if it has this type and rank and all its values are finite.
    pub fn tensor<T: Element, const RANK: usize>(
        &self,
        name: &str,
    ) -> Result<Tensor<T, RANK>, ModelError> {
        let invalid = || ModelError::invalid(name);
        let view = self.tensors.tensor(name).ok().filter(|view| view.dtype() == T::DTYPE);
        let view = view.ok_or_else(invalid)?;
        let shape = view.shape().try_into().map_err(|_| invalid())?;
        let values: Vec<T> = bytemuck::pod_collect_to_vec(view.data());
        // Without an early exit, the check runs on the vector units.
        let is_sound = values.iter().fold(true, |so_far, value| so_far & value.is_sound());
        is_sound.then_some(Tensor { shape, values }).ok_or_else(invalid)
    }

    pub fn list<T: Element>(&self, name: &str) -> Result<Vec<T>, ModelError> {
        Ok(self.tensor::<T, 1>(name)?.values)
    }

    pub fn strings(&self, name: &str) -> Result<Strings, ModelError> {
        let invalid = || ModelError::invalid(name);
        let text = String::from_utf8(self.list(name)?).map_err(|_| invalid())?;
        let mut start = 0;
        let string = |end: u32| text.get(core::mem::replace(&mut start, end as usize)..start);
        let ends = self.list(&ends_of(name))?;
        ends.into_iter().map(string).collect::<Option<_>>().ok_or_else(invalid)
    }
}

/// The part of a manifest that every format keeps.
#[derive(Deserialize)]
struct Stamp {
    format: u32,
    kind: String,
}

fn split_header(file: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, rest) = file.split_first_chunk::<LENGTH_BYTES>()?;
    rest.split_at_checked(u64::from_le_bytes(*length).try_into().ok()?)
}

fn is_sealed(file: &[u8]) -> bool {
    file.split_last_chunk::<CHECKSUM_BYTES>()
        .is_some_and(|(body, checksum)| Sha256::digest(body)[..] == checksum[..])
}
