//! NFD and NFC from `unicode_normalization`'s functions for single characters. Its iterators would
//! bring the tables of NFKC into the page as well.

use alloc::vec::Vec;

use unicode_normalization::char::{canonical_combining_class, compose, decompose_canonical};

use crate::math::Arrange;

/// Adds the characters to `letters` in NFD, which spells Hangul in jamo.
pub fn decompose(text: impl Iterator<Item = char>, letters: &mut Vec<char>) {
    let start = letters.len();
    text.for_each(|c| decompose_canonical(c, |letter| letters.push(letter)));
    let class = |&c: &char| canonical_combining_class(c);
    for marks in letters[start..].split_mut(|c| class(c) == 0) {
        marks.arrange_by_key(class);
    }
}

/// Turns NFD into NFC.
pub(super) fn recompose(letters: &mut Vec<char>) {
    // The last starter, and the class of the last mark that was kept after it.
    let (mut starter, mut blocker, mut kept) = (None::<usize>, None, 0);
    for index in 0..letters.len() {
        let (letter, class) = (letters[index], canonical_combining_class(letters[index]));
        if let Some(starter) = starter
            && blocker.is_none_or(|blocker| blocker < class)
            && let Some(joined) = compose(letters[starter], letter)
        {
            letters[starter] = joined;
            continue;
        }
        (starter, blocker) = if class == 0 { (Some(kept), None) } else { (starter, Some(class)) };
        letters[kept] = letter;
        kept += 1;
    }
    letters.truncate(kept);
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use unicode_normalization::UnicodeNormalization;

    use super::*;

    proptest! {
        #[test]
        fn equals_the_library(text in "[aeoǖậÅ가각\u{1100}\u{1161}\u{11a8}\u{300}-\u{345}\u{9c7}\u{9be}\u{958}\u{f73}]{0,12}") {
            let mut letters = Vec::new();
            decompose(text.chars(), &mut letters);
            prop_assert_eq!(&letters, &Vec::from_iter(text.nfd()));
            recompose(&mut letters);
            prop_assert_eq!(letters, Vec::from_iter(text.nfc()));
        }
    }
}
