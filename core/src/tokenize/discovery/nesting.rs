//! Choosing between nouns of which one starts another.

use alloc::vec::Vec;

use super::{matcher::is_suffix, verdict::Noun};
use crate::{discover::Occurrences, tokenize::tail::Tail};

/// The nouns to keep whole, from all of them in order of spelling.
///
/// They are those that the tagger miscuts, less derivatives whose base should be counted in them,
/// and with those that a shorter one would cut: 아시아나 is not 아시아 and a particle.
pub fn to_keep<'a>(text: &Occurrences, nouns: &'a [Noun<'a>]) -> Vec<&'a Noun<'a>> {
    let mut is_kept = Vec::new();
    for noun in nouns {
        let word = noun.candidate.word;
        let bases = word.char_indices().skip(1).filter_map(|(end, _)| {
            nouns.binary_search_by(|base| base.candidate.word.cmp(&word[..end])).ok()
        });
        let (mut is_derivative, mut would_be_cut) = (false, false);
        for base in bases {
            is_derivative |= derives(text, noun, &nouns[base]);
            would_be_cut |= is_kept[base] && cuts(&nouns[base], word);
        }
        is_kept.push((noun.is_miscut || would_be_cut) && !is_derivative);
    }
    nouns.iter().zip(is_kept).filter_map(|(noun, is_kept)| is_kept.then_some(noun)).collect()
}

/// Whether the noun is a more frequent one with a suffix (공수처법) or with a common noun.
fn derives(text: &Occurrences, noun: &Noun, base: &Noun) -> bool {
    let (count, base) = (noun.candidate.count, &base.candidate);
    let rest = &noun.candidate.word[base.word.len()..];
    if rest.chars().count() == 1 {
        base.is_firm && is_suffix(rest) && base.count > 2 * count
    } else {
        base.count > 10 * count && text.count_alone(rest) > 10 * count
    }
}

fn cuts(Noun { candidate: base, .. }: &Noun, word: &str) -> bool {
    let rest = &word[base.word.len()..];
    base.is_firm && is_suffix(rest) || base.word.ends_with(|last| Tail::after(last, rest).is_some())
}
