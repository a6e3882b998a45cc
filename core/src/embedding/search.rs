//! A word's nearest words by cosine, and analogies (Mikolov et al. 2013).

use alloc::vec::Vec;

use crate::{
    compute::{
        Compute, Device, GpuError, Processor,
        gpu::{Gpu, GpuMatrix},
    },
    math::{
        Arrange, Matrix,
        vector::{add_scaled, unit},
    },
};

/// A scan is bound by memory: about this many values a second.
const CPU_SCAN_SPEED: f64 = 2e9;
/// A scan that is shorter than this feels instant, and a trip to the GPU can't improve on it.
const INSTANT_SECONDS: f64 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Neighbor {
    pub word: u32,
    pub similarity: f32,
}

pub struct Neighbors {
    /// The nearest first.
    pub nearest: Vec<Neighbor>,
    pub processor: Processor,
    /// Why the CPU ran in the place of a GPU.
    pub gpu_error: Option<GpuError>,
}

/// What searches of one table of vectors share.
pub struct Search {
    /// One over each vector's length, or 0 for a vector without a direction.
    scales: Vec<f32>,
    uploaded: Option<GpuMatrix>,
    /// What a GPU could have saved so far. `auto` opens one only when that would have paid for it.
    slow_scan_seconds: f64,
}

impl Search {
    pub fn new(vectors: &Matrix) -> Self {
        let scales = vectors.row_lengths().into_iter().map(inverse).collect();
        Self { scales, uploaded: None, slow_scan_seconds: 0.0 }
    }

    /// The `top` words nearest to the sum of `terms`, which are words with their signs. The terms
    /// themselves are left out.
    pub async fn nearest(
        &mut self,
        vectors: &Matrix,
        terms: &[(u32, f32)],
        top: usize,
        compute: &mut Compute,
        device: Device,
    ) -> Neighbors {
        let query = direction(terms.iter().map(|&(word, sign)| (vectors.row(word as usize), sign)));
        let given = Vec::from_iter(terms.iter().map(|&(word, _)| word));
        self.nearest_to(vectors, &query, &given, top, compute, device).await
    }

    /// The `top` words nearest to a unit vector, but for the `given` ones.
    pub async fn nearest_to(
        &mut self,
        vectors: &Matrix,
        query: &[f32],
        given: &[u32],
        top: usize,
        compute: &mut Compute,
        device: Device,
    ) -> Neighbors {
        let scan_seconds = vectors.values().len() as f64 / CPU_SCAN_SPEED;
        if scan_seconds > INSTANT_SECONDS {
            self.slow_scan_seconds += scan_seconds;
        }
        let on_gpu = match compute.gpu(device, self.slow_scan_seconds).await {
            Ok(Some(gpu)) => self.scan_on(gpu, vectors, query).await.map_err(Some),
            Ok(None) => Err(None),
            Err(error) => Err(Some(error)),
        };
        let (products, processor, gpu_error) = match on_gpu {
            Ok((products, processor)) => (products, processor, None),
            Err(gpu_error) => {
                self.uploaded = None;
                (vectors.times(query), Processor::Cpu, gpu_error)
            }
        };
        Neighbors { nearest: self.rank(&products, given, top), processor, gpu_error }
    }

    async fn scan_on(
        &mut self,
        gpu: Gpu,
        vectors: &Matrix,
        query: &[f32],
    ) -> Result<(Vec<f32>, Processor), GpuError> {
        let processor = gpu.processor();
        let uploaded = self.uploaded.get_or_insert_with(|| GpuMatrix::new(gpu, vectors, 1));
        Ok((uploaded.times(query).await?, processor))
    }

    fn rank(&self, products: &[f32], given: &[u32], top: usize) -> Vec<Neighbor> {
        let cosine = |(&product, &scale): (&f32, &f32)| {
            if scale == 0.0 { 0.0 } else { (product * scale).clamp(-1.0, 1.0) }
        };
        let mut ranked: Vec<_> = (0..)
            .zip(products.iter().zip(&self.scales).map(cosine))
            .filter(|(word, _)| !given.contains(word))
            .map(|(word, similarity)| Neighbor { word, similarity })
            .collect();
        let order = |a: &Neighbor, b: &Neighbor| {
            b.similarity.total_cmp(&a.similarity).then(a.word.cmp(&b.word))
        };
        if top < ranked.len() {
            ranked.select_nth_unstable_by(top, order);
            ranked.truncate(top);
        }
        ranked.arrange_by(order);
        ranked
    }
}

/// The sum of the vectors' unit vectors times their signs, at unit length.
pub fn direction<'a>(terms: impl IntoIterator<Item = (&'a [f32], f32)>) -> Vec<f32> {
    let mut sum = Vec::new();
    for (vector, sign) in terms {
        sum.resize(vector.len(), 0.0);
        add_scaled(&mut sum, sign, &unit(vector));
    }
    unit(&sum)
}

fn inverse(length: f32) -> f32 {
    if length.is_normal() { length.recip() } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn nearest(rows: &[[f32; 3]], terms: &[(u32, f32)], top: usize) -> Vec<(u32, f32)> {
        let vectors = Matrix::new(rows.as_flattened().into(), 3);
        let (mut search, mut compute) = (Search::new(&vectors), Compute::default());
        let found = search.nearest(&vectors, terms, top, &mut compute, Device::Auto);
        let rounded = |each: Neighbor| (each.word, (each.similarity * 100.0).round() / 100.0);
        pollster::block_on(found).nearest.into_iter().map(rounded).collect()
    }

    #[test]
    fn king_less_man_plus_woman_is_queen() {
        let (king, man, woman) = ([9.0, 9.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 5.0]);
        let (prince, queen) = ([2.0, 3.0, 0.0], [1.0, 0.0, 1.0]);
        let rows = [king, man, woman, prince, queen];
        assert_eq!(nearest(&rows, &[(0, 1.0)], 2), [(3, 0.98), (1, 0.71)]);
        assert_eq!(nearest(&rows, &[(0, 1.0), (1, -1.0), (2, 1.0)], 9), [(4, 0.96), (3, 0.12)]);
    }

    #[test]
    fn vectors_without_a_direction_give_zero() {
        let rows = [[1.0, 1.0, 1.0], [0.0; 3], [f32::MAX; 3]];
        assert_eq!(nearest(&rows, &[(0, 1.0)], 9), [(1, 0.0), (2, 0.0)]);
        assert_eq!(nearest(&rows, &[(0, 1.0), (0, -1.0)], 9), [(1, 0.0), (2, 0.0)]);
    }
}
