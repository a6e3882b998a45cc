//! Stable sorting through one copy of the algorithm.
//!
//! `slice::sort_by` is compiled anew for each comparison, and every copy adds over a kilobyte to the
//! page's download. It is kept for the sorts that a profile shows.

use alloc::vec::Vec;
use core::cmp::Ordering;

pub trait Arrange<T> {
    fn arrange_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn arrange_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.arrange_by(|a, b| key(a).cmp(&key(b)));
    }

    fn arrange(&mut self)
    where
        T: Ord,
    {
        self.arrange_by(T::cmp);
    }
}

impl<T> Arrange<T> for [T] {
    fn arrange_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        if self.len() > 1 {
            let sources = order(self.len(), &|a, b| compare(&self[a], &self[b]));
            permute(sources, &mut |a, b| self.swap(a, b));
        }
    }
}

#[inline(never)]
fn order(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places = Vec::from_iter(0..length);
    places.sort_by(|&a, &b| compare(a, b));
    places
}

/// Brings to each place the item at its source, one cycle after another.
#[inline(never)]
fn permute(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut place = start;
        loop {
            let source = core::mem::replace(&mut sources[place], place);
            if source == start {
                break;
            }
            swap(place, source);
            place = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn equals_a_stable_sort(mut pairs in prop::collection::vec((0_u8..9, 0_u8..99), 0..200)) {
            let mut sorted = pairs.clone();
            sorted.sort_by_key(|pair| pair.0);
            pairs.arrange_by_key(|pair| pair.0);
            prop_assert_eq!(pairs, sorted);
        }
    }
}
