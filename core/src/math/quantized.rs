use alloc::vec::Vec;

use super::Matrix;

/// A matrix in a quarter of the space: each value is a byte times its row's scale.
#[derive(Clone, Debug, PartialEq)]
pub struct Quantized {
    pub values: Vec<i8>,
    pub scales: Vec<f32>,
}

impl Quantized {
    pub fn new(matrix: &Matrix) -> Self {
        let scale = |row: &[f32]| row.iter().fold(0.0, |most, x| x.abs().max(most)) / 127.0;
        let scales: Vec<f32> = matrix.iter_rows().map(scale).collect();
        let mut values = Vec::with_capacity(matrix.values().len());
        for (row, scale) in matrix.iter_rows().zip(&scales) {
            // A row of zeros divides to NaN, which the cast turns back into 0.
            values.extend(row.iter().map(|x| (x / scale + 0.5_f32.copysign(*x)) as i8));
        }
        Self { values, scales }
    }

    pub fn to_matrix(&self, columns: usize) -> Matrix {
        let mut values = Vec::with_capacity(self.values.len());
        for (row, scale) in self.values.chunks_exact(columns).zip(&self.scales) {
            values.extend(row.iter().map(|&byte| f32::from(byte) * scale));
        }
        Matrix::new(values, columns)
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec;

    use super::*;

    #[test]
    fn each_row_has_its_own_scale() {
        let matrix = Matrix::new(vec![254.0, -5.2, 0.0, 0.0, 0.4, -127.0], 2);
        let quantized = Quantized::new(&matrix);
        assert_eq!(quantized.values, [127, -3, 0, 0, 0, -127]);
        assert_eq!(quantized.to_matrix(2).values(), [254.0, -6.0, 0.0, 0.0, 0.0, -127.0]);
    }
}
