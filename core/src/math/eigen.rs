use alloc::vec::Vec;

use numeris::{DynMatrix, dynmatrix::DynSymmetricEigen};

use super::Arrange;

/// A direction that a matrix only stretches, and by how much.
#[derive(Clone, Debug, PartialEq)]
pub struct Eigenpair {
    pub value: f64,
    /// Of unit length, and positive in its largest component.
    pub vector: Vec<f32>,
}

/// The eigenpairs of a symmetric matrix of `size` rows, from the largest value down. There are none
/// if the iteration doesn't settle, which takes a value that isn't finite.
pub fn symmetric_eigen(values: &[f64], size: usize) -> Vec<Eigenpair> {
    let matrix = DynMatrix::from_fn(size, size, |row, column| values[row * size + column]);
    let Ok(solved) = DynSymmetricEigen::new(&matrix) else { return Vec::new() };
    let pair = |(column, &value): (usize, &f64)| {
        let mut vector: Vec<_> =
            (0..size).map(|row| solved.eigenvectors()[(row, column)] as f32).collect();
        let largest =
            vector.iter().fold(0.0, |most: f32, &x| if x.abs() > most.abs() { x } else { most });
        vector.iter_mut().for_each(|x| *x *= largest.signum());
        Eigenpair { value, vector }
    };
    let mut pairs: Vec<_> = solved.eigenvalues().iter().enumerate().map(pair).collect();
    pairs.arrange_by(|a, b| b.value.total_cmp(&a.value));
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gives_the_worked_example() {
        let pairs = symmetric_eigen(&[2.2, 0.4, 0.4, 2.8], 2);
        assert_eq!(pairs.len(), 2);
        for (pair, (value, vector)) in pairs.iter().zip([(3.0, [1.0, 2.0]), (2.0, [2.0, -1.0])]) {
            assert!((pair.value - value).abs() < 1e-12);
            assert!(
                pair.vector.iter().zip(vector).all(|(a, b)| (a * 5_f32.sqrt() - b).abs() < 1e-6)
            );
        }
    }
}
