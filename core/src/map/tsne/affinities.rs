//! How strongly each point holds on to its nearest neighbours.

use alloc::{vec, vec::Vec};

use fearless_simd::{dispatch, f32x8, prelude::*};

use crate::{
    job::{Cancelled, Job, Stage, parallel},
    map::Point,
    math::{Arrange, Matrix, Panels, highest, simd},
};

/// Beyond this many times the perplexity, a neighbour's weight is negligible.
const REACH: usize = 3;
const LANES: usize = 8;
const POINTS_IN_A_TASK: usize = 512;
/// Multiplications for a thread in a slice of the job.
const SLICE: usize = 200_000_000;

type Neighbor = (u32, f32);

/// Some of a point's neighbours; lanes that aren't needed weigh 0.
#[derive(Clone, Copy, Default)]
struct Links {
    others: [u32; LANES],
    weights: [f32; LANES],
}

/// A sparse symmetric matrix that sums to 1.
pub struct Affinities {
    links: Vec<Links>,
    bounds: Vec<usize>,
}

impl Affinities {
    pub async fn new(vectors: &Matrix, perplexity: usize, job: Job<'_>) -> Result<Self, Cancelled> {
        let count = vectors.rows();
        let perplexity = (perplexity as f32).min((count - 1) as f32 / REACH as f32).max(1.5);
        let panels = Panels::new(vectors);
        let mut buffers = vec![Vec::new(); parallel::threads()];
        let weigh_batch = |buffer: &mut Vec<f32>, first: usize| {
            let queries = vectors.some_rows(first..count.min(first + Panels::BATCH));
            let rows = panels.times(queries, buffer).zip(first..);
            Vec::from_iter(rows.map(|(cosines, point)| weigh(cosines, point, perplexity)))
        };
        let batches = SLICE.div_ceil(Panels::BATCH * vectors.values().len()) * buffers.len();
        let mut rows = Vec::with_capacity(count);
        while rows.len() < count {
            job.step(Stage::Comparing, rows.len() as u64, count as u64).await?;
            let firsts = (rows.len()..count).step_by(Panels::BATCH).take(batches);
            let weighed = parallel::share(&mut buffers, firsts, weigh_batch);
            rows.extend(weighed.into_iter().flat_map(|(_, rows)| rows));
        }
        Ok(Self::symmetric(&rows))
    }

    fn symmetric(rows: &[Vec<Neighbor>]) -> Self {
        let mut both_ways = rows.to_vec();
        for (point, row) in (0..).zip(rows) {
            row.iter().for_each(|&(other, weight)| both_ways[other as usize].push((point, weight)));
        }
        let (mut links, mut bounds) = (Vec::new(), vec![0]);
        let scale = 0.5 / rows.len() as f32;
        for mut row in both_ways {
            row.arrange_by_key(|&(other, _)| other);
            for (place, same) in row.chunk_by(|a, b| a.0 == b.0).enumerate() {
                let (last, lane) = (bounds[bounds.len() - 1] + place / LANES, place % LANES);
                links.resize(last + 1, Links::default());
                links[last].others[lane] = same[0].0;
                links[last].weights[lane] = scale * same.iter().map(|link| link.1).sum::<f32>();
            }
            bounds.push(links.len());
        }
        Self { links, bounds }
    }

    /// For each point i, Σⱼ pᵢⱼ wᵢⱼ (yᵢ − yⱼ).
    pub fn attraction(&self, points: &[Point]) -> Vec<Point> {
        let mut forces = vec![[0.0; 2]; points.len()];
        parallel::map(forces.chunks_mut(POINTS_IN_A_TASK).enumerate(), |(task, forces)| {
            dispatch!(simd::level(), unit => {
                for (force, point) in forces.iter_mut().zip(task * POINTS_IN_A_TASK..) {
                    *force = self.pull(unit, points, point);
                }
            });
        });
        forces
    }

    #[inline(always)]
    fn pull<S: Simd>(&self, simd: S, points: &[Point], point: usize) -> Point {
        let [x, y] = points[point].map(|x| f32x8::splat(simd, x));
        let (mut sum_x, mut sum_y) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, 0.0));
        for links in &self.links[self.bounds[point]..self.bounds[point + 1]] {
            let mut others = [[0.0; 2]; LANES];
            for (place, &other) in others.iter_mut().zip(&links.others) {
                *place = points[other as usize];
            }
            let (low, high) = others.as_flattened().split_at(LANES);
            let (xs, ys) = f32x8::from_slice(simd, low).deinterleave(f32x8::from_slice(simd, high));
            let (dx, dy) = (x - xs, y - ys);
            let strength = f32x8::load_array_ref(simd, &links.weights) / (dx * dx + dy * dy + 1.0);
            (sum_x, sum_y) = (sum_x + strength * dx, sum_y + strength * dy);
        }
        [sum_x.reduce_sum(), sum_y.reduce_sum()]
    }
}

/// A point's neighbours, with Gaussian weights that sum to 1 and have the perplexity.
fn weigh(cosines: &mut [f32], point: usize, perplexity: f32) -> Vec<Neighbor> {
    cosines[point] = f32::NEG_INFINITY;
    let nearest = highest(cosines, (REACH as f32 * perplexity) as usize, f32::NEG_INFINITY);
    // Between unit vectors, the squared distance is 2 − 2 × cosine.
    let gaps: Vec<_> = nearest.iter().map(|&other| cosines[nearest[0]] - cosines[other]).collect();
    nearest.into_iter().map(|other| other as u32).zip(gaussian(&gaps, perplexity)).collect()
}

/// Finds the precision by bisecting its logarithm.
fn gaussian(gaps: &[f32], perplexity: f32) -> Vec<f32> {
    const HALVINGS: usize = 14;
    let (mut low, mut high) = (-4.0, 16.0);
    let (mut weights, mut sum) = (Vec::new(), 0.0);
    for _ in 0..HALVINGS {
        let middle = (low + high) / 2.0;
        let precision = libm::expf(middle);
        weights.clear();
        // Smaller weights would be subnormal further on, which is slow.
        weights.extend(gaps.iter().map(|gap| libm::expf((-precision * gap).max(-30.0))));
        sum = weights.iter().sum();
        let mean_gap =
            weights.iter().zip(gaps).map(|(weight, gap)| weight * gap).sum::<f32>() / sum;
        let entropy = libm::logf(sum) + precision * mean_gap;
        *(if entropy > libm::logf(perplexity) { &mut low } else { &mut high }) = middle;
    }
    weights.into_iter().map(|weight| weight / sum).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_have_the_perplexity_at_any_scale() {
        for step in [1e-5, 1e-3, 0.02] {
            let weights = gaussian(&Vec::from_iter((0..90).map(|n| n as f32 * step)), 30.0);
            let entropy: f32 = weights.iter().map(|weight| -weight * weight.ln()).sum();
            assert!((entropy.exp() - 30.0).abs() < 0.1, "{step}: {}", entropy.exp());
        }
    }

    #[test]
    fn attraction_is_mutual() {
        let rows = [vec![(1, 1.0)], vec![(0, 0.5), (2, 0.5)], vec![(0, 1.0)]];
        let forces = Affinities::symmetric(&rows).attraction(&[[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]);
        let in_72nds: Vec<_> = forces.as_flattened().iter().map(|x| (x * 72.0).round()).collect();
        assert_eq!(in_72nds, [-9.0, -6.0, 11.0, -2.0, -2.0, 8.0]);
    }
}
