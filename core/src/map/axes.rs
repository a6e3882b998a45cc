use alloc::{vec, vec::Vec};

use super::Point;
use crate::math::vector::{add_scaled, cosine, gram_schmidt, project, unit};

/// Two directions of meaning, each from one word of a pair to the other.
pub struct WordAxes {
    axes: [Vec<f32>; 2],
    /// The cosine of the two directions, before the second was turned to a right angle.
    pub overlap: f64,
}

impl WordAxes {
    /// Several pairs for an axis add up, which cancels what is peculiar to each. `None` if an axis
    /// has no direction, or both have the same.
    pub fn new(dim: usize, pairs: &[Vec<[impl AsRef<[f32]>; 2]>; 2]) -> Option<Self> {
        let directions = pairs.each_ref().map(|pairs| {
            let mut direction = vec![0.0; dim];
            for [from, to] in pairs {
                add_scaled(&mut direction, -1.0, &unit(from.as_ref()));
                add_scaled(&mut direction, 1.0, &unit(to.as_ref()));
            }
            direction
        });
        let overlap = cosine(&directions[0], &directions[1]);
        Some(Self { axes: gram_schmidt(directions)?, overlap })
    }

    pub fn place(&self, vector: &[f32]) -> Point {
        project(vector, &self.axes)
    }
}
