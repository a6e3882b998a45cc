//! The geometry of single vectors. Sums run in order and in double precision, so that every
//! platform gives the same bits.

use alloc::vec::Vec;

pub fn inner(left: &[f32], right: &[f32]) -> f64 {
    left.iter().zip(right).fold(0.0, |sum, (&a, &b)| sum + f64::from(a) * f64::from(b))
}

pub fn length(vector: &[f32]) -> f64 {
    libm::sqrt(inner(vector, vector))
}

/// The cosine of the angle between two vectors, or 0 if one has no direction.
pub fn cosine(left: &[f32], right: &[f32]) -> f64 {
    let lengths = length(left) * length(right);
    if lengths > 0.0 { (inner(left, right) / lengths).clamp(-1.0, 1.0) } else { 0.0 }
}

/// The vector at length 1. Zeros stay zeros.
pub fn unit(vector: &[f32]) -> Vec<f32> {
    let length = length(vector).max(f64::MIN_POSITIVE);
    vector.iter().map(|&x| (f64::from(x) / length) as f32).collect()
}

pub fn add_scaled(sum: &mut [f32], factor: f32, vector: &[f32]) {
    sum.iter_mut().zip(vector).for_each(|(sum, x)| *sum += factor * x);
}

/// Where a vector falls on each of some axes of unit length.
pub fn project<const N: usize>(vector: &[f32], axes: &[Vec<f32>; N]) -> [f32; N] {
    axes.each_ref().map(|axis| inner(vector, axis) as f32)
}

/// Unit axes at right angles, each as near to its vector as the earlier axes allow. `None` if a
/// vector lies within the span of those before it.
pub fn gram_schmidt<const N: usize>(mut vectors: [Vec<f32>; N]) -> Option<[Vec<f32>; N]> {
    /// Of a vector's length: less than this is rounding, and no direction.
    const LEAST_REMAINDER: f64 = 1e-4;
    for index in 0..N {
        let mut remainder = vectors[index].clone();
        for axis in &vectors[..index] {
            let shadow = inner(&remainder, axis) as f32;
            add_scaled(&mut remainder, -shadow, axis);
        }
        if length(&remainder) <= LEAST_REMAINDER * length(&vectors[index]) {
            return None;
        }
        vectors[index] = unit(&remainder);
    }
    Some(vectors)
}

#[cfg(test)]
mod tests {
    use alloc::vec;

    use super::*;

    #[test]
    fn gram_schmidt_gives_the_worked_example() {
        let axes = gram_schmidt([vec![4.0, 0.0, 0.0, 2.0], vec![3.0, 1.0, 0.0, -1.0]]).unwrap();
        let expected = [
            [4.0, 0.0, 0.0, 2.0].map(|x| x / 20_f32.sqrt()),
            [1.0, 1.0, 0.0, -2.0].map(|x| x / 6_f32.sqrt()),
        ];
        assert!(axes.concat().iter().zip(expected.concat()).all(|(a, b)| (a - b).abs() < 1e-6));
        let [along, across] = project(&[3.0, 1.0, 0.0, -1.0], &axes);
        assert!((along - 5_f32.sqrt()).abs() < 1e-6 && (across - 6_f32.sqrt()).abs() < 1e-6);
    }

    #[test]
    fn parallel_or_zero_vectors_make_no_axes() {
        assert_eq!(gram_schmidt([vec![0.1, 0.7], vec![-0.3, -2.1]]), None);
        assert_eq!(gram_schmidt([vec![0.0, 0.0], vec![1.0, 0.0]]), None);
    }

    #[test]
    fn extreme_lengths_stay_finite() {
        assert_eq!((unit(&[0.0, 0.0]), cosine(&[0.0], &[1.0])), (vec![0.0, 0.0], 0.0));
        assert_eq!(unit(&[f32::MAX; 4]), [0.5; 4]);
        assert_eq!(cosine(&[3.0, 4.0], &[f32::MAX, 0.0]), 0.6);
    }
}
