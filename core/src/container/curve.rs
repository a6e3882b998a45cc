//! The training curve that a [`Manifest`](super::Manifest) holds.

use alloc::vec::Vec;
use core::ops::AddAssign;

const POINTS: u64 = 50;

/// The summed loss of so many predictions.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Loss {
    pub sum: f64,
    pub count: u64,
}

impl Loss {
    pub fn mean(self) -> Option<f32> {
        (self.count > 0).then(|| (self.sum / self.count as f64) as f32)
    }
}

impl AddAssign for Loss {
    fn add_assign(&mut self, other: Self) {
        self.sum += other.sum;
        self.count += other.count;
    }
}

/// Gathers the losses of a run of any length into a few even parts.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    steps: u64,
    parts: [Loss; POINTS as usize],
}

impl Curve {
    pub fn new(steps: u64) -> Self {
        Self { steps: steps.max(1), parts: [Loss::default(); _] }
    }

    /// Losses that are added further apart than this would leave gaps.
    pub fn steps_in_a_point(&self) -> u64 {
        (self.steps / POINTS).max(1)
    }

    /// `step` counts from 0. One past the end counts as the last.
    pub fn add(&mut self, step: u64, loss: Loss) {
        self.parts[(step.min(self.steps - 1) * POINTS / self.steps) as usize] += loss;
    }

    /// The mean of each part that has any loss.
    pub fn points(&self) -> Vec<f32> {
        self.parts.into_iter().filter_map(Loss::mean).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn points(steps: u64) -> Vec<f32> {
        let mut curve = Curve::new(steps);
        (0..steps).for_each(|step| curve.add(step, Loss { sum: 2.0 * step as f64, count: 2 }));
        curve.points()
    }

    #[test]
    fn a_short_run_keeps_each_step_and_a_long_one_takes_means() {
        assert_eq!(points(3), [0.0, 1.0, 2.0]);
        let long = points(200);
        assert_eq!((long.len(), long[0], long[49]), (50, 1.5, 197.5));
    }
}
