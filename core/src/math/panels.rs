//! The inner products of many vectors with many others.

use alloc::{vec, vec::Vec};

use fearless_simd::{dispatch, prelude::*};

use super::{Matrix, simd};

/// Rows in a panel: two of the widest vectors.
const WIDTH: usize = 32;
/// Queries whose sums stay in registers together.
const TILE: usize = 4;

/// A matrix stored as transposed runs of rows, so that each lane sums one product from the first
/// column to the last. With unfused multiplies, the bits are then the same on every vector unit.
pub struct Panels {
    panels: Vec<[f32; WIDTH]>,
    rows: usize,
    columns: usize,
}

impl Panels {
    /// So many queries at a time keep the vector units busy, and not the memory.
    pub const BATCH: usize = 24;

    pub fn new(matrix: &Matrix) -> Self {
        let (rows, columns) = (matrix.rows(), matrix.columns());
        let mut panels = vec![[0.0; WIDTH]; rows.div_ceil(WIDTH) * columns];
        for (row, values) in matrix.iter_rows().enumerate() {
            for (lanes, &value) in panels[row / WIDTH * columns..].iter_mut().zip(values) {
                lanes[row % WIDTH] = value;
            }
        }
        Self { panels, rows, columns }
    }

    /// For each query, its product with every row. The queries stand one after another.
    pub fn times<'a>(
        &self,
        queries: &[f32],
        buffer: &'a mut Vec<f32>,
    ) -> impl Iterator<Item = &'a mut [f32]> + use<'a> {
        let (rows, stride) = (self.rows, self.rows.next_multiple_of(WIDTH).max(WIDTH));
        let count = queries.len() / self.columns;
        let mut tiles = vec![[0.0; TILE]; count.div_ceil(TILE) * self.columns];
        for (query, values) in queries.chunks_exact(self.columns).enumerate() {
            for (lanes, &value) in tiles[query / TILE * self.columns..].iter_mut().zip(values) {
                lanes[query % TILE] = value;
            }
        }
        buffer.resize(count.next_multiple_of(TILE) * stride, 0.0);
        dispatch!(simd::level(), unit => self.fill(unit, &tiles, buffer, stride));
        buffer.chunks_exact_mut(stride).take(count).map(move |products| &mut products[..rows])
    }

    #[inline(always)]
    fn fill<S: Simd>(&self, simd: S, tiles: &[[f32; TILE]], out: &mut [f32], stride: usize) {
        let lanes = S::f32s::LEN;
        for (index, panel) in self.panels.chunks_exact(self.columns).enumerate() {
            let places = out.chunks_exact_mut(TILE * stride);
            for (tile, out) in tiles.chunks_exact(self.columns).zip(places) {
                for first in (0..WIDTH).step_by(2 * lanes) {
                    for (query, sums) in multiply(simd, panel, first, tile).iter().enumerate() {
                        let out = &mut out[query * stride + index * WIDTH + first..];
                        sums[0].store_slice(&mut out[..lanes]);
                        sums[1].store_slice(&mut out[lanes..2 * lanes]);
                    }
                }
            }
        }
    }
}

/// A tile's products with two vectors of a panel's rows.
#[inline(always)]
fn multiply<S: Simd>(
    simd: S,
    panel: &[[f32; WIDTH]],
    first: usize,
    tile: &[[f32; TILE]],
) -> [[S::f32s; 2]; TILE] {
    let lanes = S::f32s::LEN;
    let mut sums = [[S::f32s::splat(simd, 0.0); 2]; TILE];
    for (rows, queries) in panel.iter().zip(tile) {
        let rows = &rows[first..first + 2 * lanes];
        let low = S::f32s::from_slice(simd, &rows[..lanes]);
        let high = S::f32s::from_slice(simd, &rows[lanes..]);
        for (sums, &query) in sums.iter_mut().zip(queries) {
            *sums = [sums[0] + low * query, sums[1] + high * query];
        }
    }
    sums
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn products_have_the_bits_of_plain_sums(
            mut values in prop::collection::vec(-9_f32..9.0, 0..400),
            columns in 1_usize..9,
        ) {
            values.truncate(values.len() / columns * columns);
            let (matrix, mut buffer) = (Matrix::new(values, columns), Vec::new());
            let found: Vec<_> = Panels::new(&matrix).times(matrix.values(), &mut buffer).collect();
            prop_assert_eq!(found.len(), matrix.rows());
            for (query, products) in matrix.iter_rows().zip(found) {
                let dot = |row: &[f32]| row.iter().zip(query).map(|(a, b)| a * b).sum::<f32>();
                prop_assert_eq!(products.to_vec(), Vec::from_iter(matrix.iter_rows().map(dot)));
            }
        }
    }
}
