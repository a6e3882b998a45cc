use core::{hash::BuildHasher, ops::Index};

use hashbrown::{DefaultHashBuilder, HashTable};

use super::Strings;

/// Numbers distinct strings from 0, in the order in which they first come.
#[derive(Clone, Debug, Default)]
pub struct Interner {
    strings: Strings,
    slots: HashTable<Slot>,
    hasher: DefaultHashBuilder,
}

/// A string's first and last bytes. They are all of nearly every word, so a look-up rarely has to
/// follow a pointer to the text.
#[derive(Clone, Copy, Debug)]
struct Slot {
    edges: [u64; 2],
    length: u32,
    id: u32,
}

const HELD_IN_SLOT: usize = 16;

#[inline(always)]
fn edges(bytes: &[u8]) -> [u64; 2] {
    if let (Some(first), Some(last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        [u64::from_le_bytes(*first), u64::from_le_bytes(*last)]
    } else if let (Some(first), Some(last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        [u32::from_le_bytes(*first).into(), u32::from_le_bytes(*last).into()]
    } else if let (Some(&first), Some(&last)) = (bytes.first(), bytes.last()) {
        [u16::from_le_bytes([first, last]).into(), bytes[bytes.len() / 2].into()]
    } else {
        [0, 0]
    }
}

#[inline(always)]
fn hash<'a>(
    hasher: &DefaultHashBuilder,
    edges: [u64; 2],
    length: usize,
    string: impl FnOnce() -> &'a str,
) -> u64 {
    if length <= HELD_IN_SLOT {
        hasher.hash_one((edges[0], edges[1] ^ length as u64))
    } else {
        hasher.hash_one(string())
    }
}

impl Interner {
    #[inline(always)]
    pub fn id(&self, string: &str) -> Option<u32> {
        let (edges, length) = (edges(string.as_bytes()), string.len());
        let is_same = |slot: &Slot| {
            slot.edges == edges
                && slot.length == length as u32
                && (length <= HELD_IN_SLOT || &self[slot.id] == string)
        };
        self.slots.find(hash(&self.hasher, edges, length, || string), is_same).map(|slot| slot.id)
    }

    #[inline(always)]
    pub fn intern(&mut self, string: &str) -> u32 {
        self.id(string).unwrap_or_else(|| self.add(string))
    }

    #[cold]
    fn add(&mut self, string: &str) -> u32 {
        let Self { strings, slots, hasher } = self;
        let id = strings.len() as u32;
        strings.push(string);
        let slot = Slot { edges: edges(string.as_bytes()), length: string.len() as u32, id };
        let rehash = |slot: &Slot| {
            hash(hasher, slot.edges, slot.length as usize, || &strings[slot.id as usize])
        };
        slots.insert_unique(rehash(&slot), slot, rehash);
        id
    }

    pub fn len(&self) -> usize {
        self.strings.len()
    }

    pub fn is_empty(&self) -> bool {
        self.strings.is_empty()
    }

    /// The strings, by id.
    pub fn strings(&self) -> &Strings {
        &self.strings
    }

    pub fn into_strings(self) -> Strings {
        self.strings
    }
}

impl Index<u32> for Interner {
    type Output = str;

    #[inline]
    fn index(&self, id: u32) -> &str {
        &self.strings[id as usize]
    }
}

impl<S: AsRef<str>> FromIterator<S> for Interner {
    fn from_iter<I: IntoIterator<Item = S>>(strings: I) -> Self {
        let mut interner = Self::default();
        for string in strings {
            interner.intern(string.as_ref());
        }
        interner
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn ids_follow_first_appearance(words in prop::collection::vec("a{0,9}[ab가]{0,2}a{0,9}", 0..200)) {
            let mut interner = Interner::default();
            let mut seen = Vec::new();
            for word in &words {
                let known = seen.iter().position(|&other| other == word);
                prop_assert_eq!(interner.id(word), known.map(|id| id as u32));
                prop_assert_eq!(interner.intern(word) as usize, known.unwrap_or(seen.len()));
                seen.extend(known.is_none().then_some(word));
            }
            prop_assert!(interner.strings().iter().eq(seen));
        }
    }
}
