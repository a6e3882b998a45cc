//! ROUGE F1 (Lin 2004) over characters, in lower case and without spaces or punctuation.

use alloc::{vec, vec::Vec};

use crate::text::counted_form;

/// ROUGE-1, ROUGE-2 and ROUGE-L, from 0 to 1.
pub fn rouge(written: &str, reference: &str) -> [f64; 3] {
    let letters = |text| Vec::from_iter(counted_form(text).chars().filter(|c| c.is_alphanumeric()));
    let (written, reference) = (letters(written), letters(reference));
    let f1 = |shared: usize, n: usize| {
        let grams = written.windows(n).len() + reference.windows(n).len();
        2.0 * shared as f64 / grams.max(1) as f64
    };
    [
        f1(shared_grams(&written, &reference, 1), 1),
        f1(shared_grams(&written, &reference, 2), 2),
        f1(longest_common_subsequence(&written, &reference), 1),
    ]
}

fn shared_grams(left: &[char], right: &[char], n: usize) -> usize {
    let [left, right] = [left, right].map(|letters| {
        let mut grams = Vec::from_iter(letters.windows(n));
        grams.sort_unstable();
        grams
    });
    let mut right = right.into_iter().peekable();
    let is_matched = |gram: &&[char]| {
        while right.next_if(|other| other < gram).is_some() {}
        right.next_if_eq(gram).is_some()
    };
    left.into_iter().filter(is_matched).count()
}

fn longest_common_subsequence(left: &[char], right: &[char]) -> usize {
    let mut row = vec![0; right.len() + 1];
    for letter in left {
        let mut diagonal = 0;
        for (column, other) in right.iter().enumerate() {
            let length =
                if letter == other { diagonal + 1 } else { row[column].max(row[column + 1]) };
            diagonal = core::mem::replace(&mut row[column + 1], length);
        }
    }
    row[right.len()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn order_counts_for_pairs_and_subsequences_only() {
        assert_eq!(
            rouge("산불 예방, AI", "ai 산불예방 강화"),
            [12.0 / 14.0, 8.0 / 12.0, 8.0 / 14.0]
        );
    }

    #[test]
    fn a_repeat_is_matched_once_and_nothing_scores_zero() {
        assert_eq!(rouge("가가가", "가나"), [0.4, 0.0, 0.4]);
        assert_eq!(rouge("", "…"), [0.0; 3]);
    }
}
