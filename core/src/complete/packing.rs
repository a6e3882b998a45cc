//! Lists in few bytes, since a model is downloaded before the first suggestion.

use alloc::{string::String, vec::Vec};

use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec_with_limit};

use crate::{
    container::{Container, ModelError},
    text::Strings,
};

const LEVEL: u8 = 6;
/// Of one unpacked list; more than the largest settings give.
const MOST_BYTES: usize = 250_000_000;
/// Normalised text has no tab.
const STRING_END: char = '\t';

/// A probability in a byte, to within 6%.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Share(u8);

impl Share {
    const STEPS_IN_A_DOUBLING: f32 = 6.0;

    pub fn new(probability: f32) -> Self {
        let steps = libm::roundf(libm::log2f(probability) * Self::STEPS_IN_A_DOUBLING);
        Self((255.0 + steps) as u8)
    }

    pub fn probability(self) -> f32 {
        let steps = f32::from(self.0) - 255.0;
        if self.0 == 0 { 0.0 } else { libm::exp2f(steps / Self::STEPS_IN_A_DOUBLING) }
    }
}

/// Deflates the items' first bytes, then their second bytes, and so on, which sets the high bytes
/// of small numbers in long runs of zeros.
pub fn pack<T: bytemuck::Pod>(items: &[T]) -> Vec<u8> {
    let bytes: &[u8] = bytemuck::cast_slice(items);
    let plane = |plane| bytes.iter().skip(plane).step_by(size_of::<T>()).copied();
    compress_to_vec(&Vec::from_iter((0..size_of::<T>()).flat_map(plane)), LEVEL)
}

pub fn unpack<T: bytemuck::Pod>(file: &Container, name: &str) -> Result<Vec<T>, ModelError> {
    let planes = decompress_to_vec_with_limit(&file.list(name)?, MOST_BYTES).ok();
    let planes = planes.filter(|planes| planes.len().is_multiple_of(size_of::<T>()));
    let planes = planes.ok_or_else(|| ModelError::invalid(name))?;
    let mut items = bytemuck::zeroed_vec(planes.len() / size_of::<T>());
    for (number, plane) in planes.chunks_exact(items.len().max(1)).enumerate() {
        for (item, &byte) in items.iter_mut().zip(plane) {
            bytemuck::bytes_of_mut(item)[number] = byte;
        }
    }
    Ok(items)
}

/// Sorted strings begin alike, so each is written as the number of characters that it shares with
/// the one before, and its other characters.
pub fn pack_strings(strings: &Strings) -> Vec<u8> {
    let (mut text, mut previous) = (String::new(), "");
    for string in strings.iter() {
        let shared =
            string.chars().zip(previous.chars()).take(9).take_while(|(a, b)| a == b).count();
        text.push(char::from(b'0' + shared as u8));
        text.extend(string.chars().skip(shared).chain([STRING_END]));
        previous = string;
    }
    pack(text.as_bytes())
}

pub fn unpack_strings(file: &Container, name: &str) -> Result<Strings, ModelError> {
    let invalid = || ModelError::invalid(name);
    let text = String::from_utf8(unpack(file, name)?).map_err(|_| invalid())?;
    let (mut strings, mut string) = (Strings::default(), String::new());
    for entry in text.split_terminator(STRING_END) {
        let shared = entry.chars().next().and_then(|c| c.to_digit(10)).ok_or_else(invalid)?;
        string.truncate(string.chars().take(shared as usize).map(char::len_utf8).sum());
        string.push_str(&entry[1..]);
        strings.push(&string);
    }
    Ok(strings)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::container::{ContainerWriter, Kind, Manifest};

    proptest! {
        #[test]
        fn lists_come_back(numbers: Vec<u32>, words in prop::collection::vec("[가a]{0,12}1?", 0..30)) {
            let strings = Strings::from_iter(words);
            let (packed_numbers, packed_strings) = (pack(&numbers), pack_strings(&strings));
            let file = ContainerWriter::default().list("n", &packed_numbers).list("s", &packed_strings);
            let file = file.finish(&Manifest::new(Kind::Autocomplete, "")).unwrap();
            let file = Container::open(&file).unwrap();
            prop_assert_eq!(unpack::<u32>(&file, "n").unwrap(), numbers);
            prop_assert_eq!(unpack_strings(&file, "s").unwrap(), strings);
        }

        #[test]
        fn a_share_is_close(probability in 1e-12_f32..1.0) {
            prop_assert!((Share::new(probability).probability() / probability - 1.0).abs() < 0.06);
            prop_assert_eq!(Share::new(0.0).probability(), 0.0);
        }
    }
}
