use alloc::vec::Vec;

use super::Arrange;

/// Scores are scanned in blocks that the compiler turns into vector compares.
const BLOCK: usize = 32;

/// The places of the `top` highest scores above `floor`, highest first, and of equals the earlier.
pub fn highest(scores: &[f32], top: usize, mut floor: f32) -> Vec<usize> {
    let order = |a: &usize, b: &usize| scores[*b].total_cmp(&scores[*a]).then(a.cmp(b));
    let mut found = Vec::new();
    let (blocks, rest) = scores.as_chunks::<BLOCK>();
    for (block, scores_of_block) in blocks.iter().enumerate() {
        if scores_of_block.iter().fold(false, |any, &score| any | (score > floor)) {
            let places = block * BLOCK..(block + 1) * BLOCK;
            found.extend(places.filter(|&place| scores[place] > floor));
            if found.len() / 2 > top {
                floor = scores[*found.select_nth_unstable_by(top, order).1];
                found.truncate(top);
            }
        }
    }
    found.extend((scores.len() - rest.len()..scores.len()).filter(|&place| scores[place] > floor));
    found.arrange_by(order);
    found.truncate(top);
    found
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn equals_a_full_sort(numbers in prop::collection::vec(-9_i8..30, 0..300), top in 0_usize..40) {
            let mut sorted: Vec<_> = (0..numbers.len()).filter(|&place| numbers[place] > 0).collect();
            sorted.sort_by_key(|&place| -numbers[place]);
            sorted.truncate(top);
            let scores: Vec<_> = numbers.into_iter().map(f32::from).collect();
            prop_assert_eq!(highest(&scores, top, 0.0), sorted);
        }
    }
}
