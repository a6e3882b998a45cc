//! How freely a string combines on one side.

use alloc::vec::Vec;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Branching {
    /// Accessor variety: the number of distinct neighbours.
    pub variety: u32,
    /// −Σ p ln p over the neighbours.
    pub entropy: f64,
}

/// Counts of neighbours, reused from one string to the next.
#[derive(Debug)]
pub struct Histogram {
    /// By code point.
    counts: Vec<u64>,
    seen: Vec<u32>,
    /// n ln n for the small counts that nearly all neighbours have.
    terms: [f64; 64],
}

fn term(count: u64) -> f64 {
    count as f64 * libm::log(count as f64)
}

impl Default for Histogram {
    fn default() -> Self {
        let terms = core::array::from_fn(|count| term(count.max(1) as u64));
        Self { counts: Vec::new(), seen: Vec::new(), terms }
    }
}

impl Histogram {
    /// Adds a count above 0 to a code point.
    #[inline]
    pub fn add(&mut self, neighbour: u32, count: u64) {
        let index = neighbour as usize;
        if index >= self.counts.len() {
            self.counts.resize(index + 1, 0);
        }
        if self.counts[index] == 0 {
            self.seen.push(neighbour);
        }
        self.counts[index] += count;
    }

    /// Measures what was added, and forgets it.
    pub fn take(&mut self) -> Branching {
        let variety = self.seen.len() as u32;
        let (mut total, mut sum) = (0, 0.0);
        for neighbour in self.seen.drain(..) {
            let count = core::mem::take(&mut self.counts[neighbour as usize]);
            total += count;
            sum += if count < 64 { self.terms[count as usize] } else { term(count) };
        }
        let entropy = if variety > 1 { (term(total) - sum) / total as f64 } else { 0.0 };
        Branching { variety, entropy }
    }
}
