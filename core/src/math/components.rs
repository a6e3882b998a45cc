//! Covariance, and the principal components that it has (Pearson 1901).

use alloc::{vec, vec::Vec};
use core::array;

use super::{Matrix, Panels, symmetric_eigen, vector::project};
use crate::job::parallel;

/// Rows whose products are summed in single precision before they join the total.
const RUN: usize = 512;

/// The `N` directions at right angles in which some points spread most.
#[derive(Clone, Debug)]
pub struct Components<const N: usize> {
    /// Zeros past the points' own dimensions.
    axes: [Vec<f32>; N],
    centre: [f32; N],
    /// Each direction's share of the points' variance.
    pub explained: [f64; N],
}

impl<const N: usize> Components<N> {
    pub fn new(points: &Matrix) -> Self {
        let (mean, size) = (points.mean_row(), points.columns());
        let pairs = symmetric_eigen(&covariance(points), size);
        let total = pairs.iter().map(|pair| pair.value).sum::<f64>().max(f64::MIN_POSITIVE);
        let axes =
            array::from_fn(|n| pairs.get(n).map_or(vec![0.0; size], |pair| pair.vector.clone()));
        let explained =
            array::from_fn(|n| pairs.get(n).map_or(0.0, |pair| pair.value.max(0.0) / total));
        Self { centre: project(&mean, &axes), axes, explained }
    }

    /// A point's coordinates, measured from the points' mean.
    pub fn place(&self, point: &[f32]) -> [f32; N] {
        let place = project(point, &self.axes);
        array::from_fn(|n| place[n] - self.centre[n])
    }
}

/// The sample covariance of each pair of columns, row after row.
fn covariance(points: &Matrix) -> Vec<f64> {
    let (mean, size) = (points.mean_row(), points.columns());
    let mut sums = vec![0.0; size * size];
    for runs in points.values().chunks(RUN * size * parallel::threads()) {
        for products in parallel::map(runs.chunks(RUN * size), |run| column_products(run, &mean)) {
            sums.iter_mut().zip(products).for_each(|(sum, product)| *sum += f64::from(product));
        }
    }
    let freedom = points.rows().saturating_sub(1).max(1) as f64;
    sums.into_iter().map(|sum| sum / freedom).collect()
}

fn column_products(rows: &[f32], mean: &[f32]) -> Vec<f32> {
    let centred = mean.iter().enumerate().flat_map(|(column, centre)| {
        rows[column..].iter().step_by(mean.len()).map(move |value| value - centre)
    });
    let columns = Matrix::new(centred.collect(), rows.len() / mean.len());
    let mut buffer = Vec::new();
    Panels::new(&columns)
        .times(columns.values(), &mut buffer)
        .flat_map(|row| &*row)
        .copied()
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn covariance_gives_the_worked_example() {
        let rows = [[1.0, 4.0, 3.0], [2.0, 3.0, 5.0], [3.0, 2.0, 2.0], [4.0, 1.0, 7.0]];
        let found = covariance(&Matrix::new(rows.concat(), 3));
        let rounded: Vec<_> = found.iter().map(|x| (x * 100.0).round() / 100.0).collect();
        assert_eq!(rounded, [1.67, -1.67, 1.5, -1.67, 1.67, -1.5, 1.5, -1.5, 4.92]);
    }

    #[test]
    fn components_follow_the_spread() {
        // A cross with arms of 10 along (3, 4) and 5 across, round (1, 1), over several runs.
        let cross = [7.0, 9.0, -5.0, -7.0, 5.0, -2.0, -3.0, 4.0];
        let components = Components::<3>::new(&Matrix::new(cross.repeat(RUN), 2));
        assert_eq!(components.explained.map(|share| (share * 1e4).round()), [8e3, 2e3, 0.0]);
        assert_eq!(components.place(&[7.0, 9.0]).map(f32::round), [10.0, 0.0, 0.0]);
        assert_eq!(components.place(&[5.0, -2.0]).map(f32::round), [0.0, 5.0, 0.0]);
    }

    #[test]
    fn points_without_spread_stay_at_the_origin() {
        for rows in 0..3 {
            let components = Components::<2>::new(&Matrix::new([0.0, 0.0].repeat(rows), 2));
            assert_eq!((components.explained, components.place(&[0.0, 0.0])), ([0.0; 2], [0.0; 2]));
        }
    }
}
