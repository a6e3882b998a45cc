use alloc::{vec, vec::Vec};
use core::{ops::Range, slice::ChunksExact};

use fearless_simd::dispatch;

use super::{simd, vector::unit};

/// Dense, row after row.
#[derive(Clone, Debug, PartialEq)]
pub struct Matrix {
    values: Vec<f32>,
    columns: usize,
}

impl Matrix {
    /// `values` must fill whole rows of at least one column.
    pub fn new(values: Vec<f32>, columns: usize) -> Self {
        assert!(columns > 0 && values.len().is_multiple_of(columns), "ragged matrix");
        Self { values, columns }
    }

    pub fn zeros(rows: usize, columns: usize) -> Self {
        Self::new(vec![0.0; rows * columns], columns)
    }

    pub fn rows(&self) -> usize {
        self.values.len() / self.columns
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    pub fn values(&self) -> &[f32] {
        &self.values
    }

    pub fn values_mut(&mut self) -> &mut [f32] {
        &mut self.values
    }

    pub fn row(&self, row: usize) -> &[f32] {
        &self.values[row * self.columns..][..self.columns]
    }

    pub fn some_rows(&self, rows: Range<usize>) -> &[f32] {
        &self.values[rows.start * self.columns..rows.end * self.columns]
    }

    pub fn iter_rows(&self) -> ChunksExact<'_, f32> {
        self.values.chunks_exact(self.columns)
    }

    /// The chosen rows, each at unit length.
    pub fn unit_rows(&self, rows: impl IntoIterator<Item = usize>) -> Self {
        Self::new(rows.into_iter().flat_map(|row| unit(self.row(row))).collect(), self.columns)
    }

    /// Zeros if there is no row.
    pub fn mean_row(&self) -> Vec<f32> {
        let mut sums = vec![0.0; self.columns];
        for row in self.iter_rows() {
            sums.iter_mut().zip(row).for_each(|(sum, &x)| *sum += f64::from(x));
        }
        sums.into_iter().map(|sum| (sum / self.rows().max(1) as f64) as f32).collect()
    }

    /// Each row's inner product with `vector`.
    pub fn times(&self, vector: &[f32]) -> Vec<f32> {
        self.dot_rows(|_| vector)
    }

    pub fn row_lengths(&self) -> Vec<f32> {
        self.dot_rows(|row| row).into_iter().map(libm::sqrtf).collect()
    }

    fn dot_rows<'a>(&'a self, partner: impl Fn(&'a [f32]) -> &'a [f32]) -> Vec<f32> {
        let mut products = Vec::with_capacity(self.rows());
        dispatch!(simd::level(), unit => for row in self.iter_rows() {
            products.push(simd::dot(unit, row, partner(row)));
        });
        products
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn products_equal_plain_sums(numbers in prop::collection::vec(-9_i8..9, 2..150)) {
            let columns = numbers.len() / 2;
            let values = numbers[..2 * columns].iter().copied().map(f32::from).collect();
            let matrix = Matrix::new(values, columns);
            let dot = |a, b| matrix.row(a).iter().zip(matrix.row(b)).map(|(x, y)| x * y).sum::<f32>();
            prop_assert_eq!(matrix.times(matrix.row(1)), [dot(0, 1), dot(1, 1)]);
            prop_assert_eq!(matrix.row_lengths(), [dot(0, 0).sqrt(), dot(1, 1).sqrt()]);
        }
    }
}
