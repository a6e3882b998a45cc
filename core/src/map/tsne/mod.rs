//! t-SNE (van der Maaten and Hinton 2008), with the schedule of Kobak and Berens (2019): a start
//! from the principal components, and a learning rate that grows with the number of points.
//!
//! The descent is chaotic, so one differing bit would give another map. Every sum therefore has a
//! fixed order and width, and no multiply is fused.

mod affinities;
mod tree;

use alloc::{vec, vec::Vec};

use affinities::Affinities;
use rand::RngExt;
use tree::Tree;

use super::Point;
use crate::{
    job::{Cancelled, Job, Stage},
    math::{Components, Matrix, random_stream},
};

const STEPS: usize = 750;
/// While attraction is exaggerated, clusters form and pass through each other.
const EXAGGERATED_STEPS: usize = 250;
/// As in the first paper. The 12 that is usual since parts more neighbours among word vectors.
const EXAGGERATION: f32 = 4.0;
const MOMENTUM: f32 = 0.8;
const LONGEST_MOVE: f32 = 5.0;
/// The map starts this small, and is kept from shrinking further into rounding error.
const LEAST_SPREAD: f32 = 1e-4;
/// Points times steps in a slice of the job.
const SLICE: usize = 100_000;

#[derive(Clone, Copy, Debug)]
pub struct Tsne {
    /// About how many neighbours each point attends to.
    pub perplexity: usize,
    pub seed: u64,
}

impl Tsne {
    /// The vectors must be of unit length.
    pub async fn arrange(self, vectors: &Matrix, job: Job<'_>) -> Result<Vec<Point>, Cancelled> {
        let components = Components::new(vectors);
        let start: Vec<Point> = vectors.iter_rows().map(|row| components.place(row)).collect();
        // A plane holds three points exactly.
        if start.len() <= 3 {
            return Ok(start);
        }
        let affinities = Affinities::new(vectors, self.perplexity, job).await?;
        let mut descent = Descent::new(start, self.seed);
        for step in 0..STEPS {
            if step.is_multiple_of(SLICE.div_ceil(vectors.rows())) {
                job.step(Stage::Arranging, step as u64, STEPS as u64).await?;
            }
            descent.tree.follow(&descent.points, step);
            descent.step(&affinities, if step < EXAGGERATED_STEPS { EXAGGERATION } else { 1.0 });
        }
        Ok(descent.points)
    }
}

struct Descent {
    points: Vec<Point>,
    velocities: Vec<Point>,
    /// Each coordinate's own factor of the learning rate (Jacobs 1988).
    gains: Vec<Point>,
    tree: Tree,
}

impl Descent {
    fn new(mut points: Vec<Point>, seed: u64) -> Self {
        // Points that start on one spot would never part.
        let (scale, mut random) = (LEAST_SPREAD / spread(&points), random_stream(seed, 0));
        for x in points.as_flattened_mut() {
            *x = *x * scale + (random.random::<f32>() - 0.5) * LEAST_SPREAD / 30.0;
        }
        let count = points.len();
        let (velocities, gains) = (vec![[0.0; 2]; count], vec![[1.0; 2]; count]);
        Self { points, velocities, gains, tree: Tree::new(count) }
    }

    /// Point i's gradient is Σⱼ (exaggeration × pᵢⱼ − wᵢⱼ / Σw) wᵢⱼ (yᵢ − yⱼ), where w is
    /// 1 / (1 + |yᵢ − yⱼ|²).
    fn step(&mut self, affinities: &Affinities, exaggeration: f32) {
        let rate = self.points.len() as f32 / exaggeration;
        let forces = affinities.attraction(&self.points).into_iter().zip(self.tree.repulsion());
        let states = self.points.iter_mut().zip(&mut self.velocities).zip(&mut self.gains);
        for ((pull, push), ((point, velocity), gain)) in forces.zip(states) {
            for axis in 0..2 {
                let gradient = exaggeration * pull[axis] - push[axis];
                let keeps_going = (gradient < 0.0) != (velocity[axis] < 0.0);
                gain[axis] = if keeps_going { gain[axis] + 0.2 } else { gain[axis] * 0.8 + 0.01 };
                velocity[axis] = MOMENTUM * velocity[axis] - rate * gain[axis] * gradient;
                velocity[axis] = velocity[axis].clamp(-LONGEST_MOVE, LONGEST_MOVE);
                point[axis] += velocity[axis];
            }
        }
        self.recentre();
    }

    fn recentre(&mut self) {
        let sum = |[x, y]: Point, point: &Point| [x + point[0], y + point[1]];
        let mean = self.points.iter().fold([0.0; 2], sum).map(|x| x / self.points.len() as f32);
        self.points.iter_mut().for_each(|[x, y]| (*x, *y) = (*x - mean[0], *y - mean[1]));
        let scale = LEAST_SPREAD / spread(&self.points);
        if scale > 1.0 {
            self.points.as_flattened_mut().iter_mut().for_each(|x| *x *= scale);
        }
    }
}

/// The root of the mean squared distance from the origin; never 0.
fn spread(points: &[Point]) -> f32 {
    let sum: f32 = points.iter().map(|[x, y]| x * x + y * y).sum();
    libm::sqrtf(sum / points.len() as f32).max(1e-12)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::vector::unit;

    /// Point `n` is in cluster `n % 5`.
    fn clusters(points: usize) -> Matrix {
        let mut random = random_stream(7, 0);
        let point = |n| {
            let noisy = |axis| f32::from(axis == n % 5) + 0.4 * random.random::<f32>();
            unit(&Vec::from_iter((0..12).map(noisy)))
        };
        Matrix::new((0..points).flat_map(point).collect(), 12)
    }

    fn arrange(vectors: &Matrix) -> Vec<Point> {
        let tsne = Tsne { perplexity: 30, seed: 1 };
        pollster::block_on(tsne.arrange(vectors, Job::unwatched())).unwrap()
    }

    #[test]
    fn clusters_stay_together() {
        for count in [15, 333] {
            let points = arrange(&clusters(count));
            for (n, [x, y]) in points.iter().enumerate() {
                let distance = |&other: &usize| (x - points[other][0]).hypot(y - points[other][1]);
                let others = (0..count).filter(|&other| other != n);
                let nearest = others.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap();
                assert_eq!(nearest % 5, n % 5, "point {n} of {count}");
            }
        }
    }

    #[test]
    fn few_or_equal_points_get_finite_places() {
        for count in [0, 1, 2, 3, 4, 5, 40] {
            for vectors in [clusters(count), Matrix::new([0.6, 0.8].repeat(count), 2)] {
                let points = arrange(&vectors);
                assert_eq!(points.len(), count);
                assert!(points.as_flattened().iter().all(|x| x.abs() < 1e4), "{points:?}");
            }
        }
    }
}
