//! How well a string's characters hold together.

use alloc::{string::String, vec::Vec};

use super::{LONGEST_WORD, Sorted};
use crate::text::{Interner, Script, lower_case};

/// The geometric mean of the chances that each character follows those before it. `count` and
/// `first` are the pieces that start with the string and with its first character.
///
/// A single character has nothing to hold together, and scores 0.
pub fn cohesion(count: u64, first: u64, characters: usize) -> f64 {
    match characters {
        _ if count == 0 => 0.0,
        ..2 => 0.0,
        _ => libm::pow(count as f64 / first as f64, 1.0 / (characters - 1) as f64),
    }
}

/// Whether a cut between two characters would fall inside a number or an alphabetic word.
pub fn cuts_a_unit(before: char, after: char) -> bool {
    let script = Script::of(before);
    matches!(script, Script::Letter | Script::Digit) && script == Script::of(after)
}

/// The left parts that cohere at least as well as every shorter one. The best-scoring left part of
/// an eojeol is thus the longest of these that it starts with.
///
/// Parts seen once don't count: the root in the formula would lift any long eojeol to the top.
pub fn cohesive_parts(pieces: &Sorted) -> Vec<String> {
    let mut parts = Vec::new();
    // The prefixes of the current piece: where their pieces end, and the best score up to each.
    let mut open: Vec<(usize, f64)> = Vec::new();
    let mut first = 0;
    for index in 0..pieces.len() {
        open.truncate(open.partition_point(|&(end, _)| end > index));
        for (prefix, range) in pieces.new_prefixes(index, 2) {
            let count = pieces.count(range.clone());
            if open.is_empty() {
                first = count;
            }
            let best = open.last().map_or(0.0, |&(_, best)| best);
            let score = cohesion(count, first, open.len() + 1);
            if score > 0.0 && score >= best {
                parts.push(prefix.into());
            }
            open.push((range.end, best.max(score)));
        }
    }
    parts
}

/// The length of a word's best-scoring left part, or its own if it starts with none of `parts`.
pub fn left_part(parts: &Interner, word: &str) -> usize {
    let lower = lower_case(word);
    let name = if lower.len() == word.len() { &lower } else { word };
    let ends = (1..=word.len().min(LONGEST_WORD)).rev().filter(|&end| word.is_char_boundary(end));
    let splits_a_unit = |end: usize| {
        let sides = word[..end].chars().next_back().zip(word[end..].chars().next());
        sides.is_some_and(|(before, after)| cuts_a_unit(before, after))
    };
    let is_part = |&end: &usize| name.get(..end).is_some_and(|part| parts.id(part).is_some());
    ends.filter(is_part).find(|&end| !splits_a_unit(end)).unwrap_or(word.len())
}
