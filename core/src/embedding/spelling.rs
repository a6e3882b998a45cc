use alloc::{string::String, vec::Vec};

use crate::{
    math::Arrange,
    text::{Strings, decompose},
};

const SUGGESTIONS: usize = 5;

/// The words that `typed` may be a slip for, likeliest first. Hangul is compared by jamo, so 검챨
/// is one slip from 검찰, and 검사 three.
pub fn near_spellings(typed: &str, words: &Strings) -> Vec<String> {
    let (word, mut typed) = (typed, Vec::new());
    decompose(word.chars(), &mut typed);
    let allowed = typed.len().div_ceil(4).min(3);
    let (mut letters, mut row) = (Vec::new(), Vec::new());
    let mut near = Vec::new();
    for (rank, word) in words.iter().enumerate() {
        letters.clear();
        decompose(word.chars(), &mut letters);
        if letters.len().abs_diff(typed.len()) <= allowed {
            let slips = edit_distance(&typed, &letters, &mut row);
            near.extend((slips <= allowed).then_some((slips, rank)));
        }
    }
    near.arrange();
    near.into_iter().take(SUGGESTIONS).map(|(_, rank)| words[rank].into()).collect()
}

/// Levenshtein's, with `row` as its scratch space.
fn edit_distance(left: &[char], right: &[char], row: &mut Vec<usize>) -> usize {
    row.clear();
    row.extend(0..=right.len());
    for a in left {
        let mut diagonal = row[0];
        row[0] += 1;
        for (column, b) in right.iter().enumerate() {
            let replaced = diagonal + usize::from(a != b);
            diagonal = row[column + 1];
            row[column + 1] = replaced.min(diagonal + 1).min(row[column] + 1);
        }
    }
    row[right.len()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slips_are_counted_by_jamo() {
        let words = ["검사", "감찰", "검찰", "사과", "seoul"].into_iter().collect();
        assert_eq!(near_spellings("검챨", &words), ["검찰", "감찰"]);
        assert_eq!(near_spellings("seol", &words), ["seoul"]);
        assert!(near_spellings("바다", &words).is_empty());
    }
}
