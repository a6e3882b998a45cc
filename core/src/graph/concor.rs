//! CONCOR (Breiger, Boorman and Arabie 1975): blocks of nodes that have like ties.
//!
//! Correlating the rows of a correlation matrix over and over drives every cell to 1 or -1, which
//! splits the nodes in two. Each half is then split again.

use alloc::{vec, vec::Vec};

use super::numbered_by_size;
use crate::weights::inverse;

type Matrix = Vec<Vec<f64>>;

/// Each node's block, of at most 2^`depth`, from a symmetric matrix with zeros on its diagonal.
pub fn concor(ties: &[Vec<f64>], depth: usize) -> Vec<usize> {
    // Two nodes' ties to each other are compared with each other, not with the diagonal.
    let likeness = correlations(ties, |first, second| ties[first][second] * ties[second][first]);
    let mut blocks = vec![Vec::from_iter(0..ties.len())];
    for _ in 0..depth {
        blocks = blocks
            .into_iter()
            .flat_map(|block| split(&likeness, block))
            .filter(|half| !half.is_empty())
            .collect();
    }
    let mut labels = vec![0; ties.len()];
    for (label, block) in blocks.iter().enumerate() {
        block.iter().for_each(|&node| labels[node] = label);
    }
    numbered_by_size(&labels)
}

fn split(likeness: &Matrix, block: Vec<usize>) -> [Vec<usize>; 2] {
    const MOST_ROUNDS: usize = 25;
    const SMALLEST_TO_SPLIT: usize = 3;
    const SETTLED: f64 = 0.9;
    let mut matrix: Matrix = block
        .iter()
        .map(|&row| block.iter().map(|&column| likeness[row][column]).collect())
        .collect();
    if block.len() < SMALLEST_TO_SPLIT || matrix.iter().flatten().all(|&cell| cell > 1.0 - 1e-9) {
        return [block, Vec::new()];
    }
    for _ in 0..MOST_ROUNDS {
        matrix = correlations(&matrix, |_, _| 0.0);
        if matrix.iter().flatten().all(|cell| cell.abs() > SETTLED) {
            break;
        }
    }
    let side = |with_first: bool| {
        block
            .iter()
            .zip(&matrix[0])
            .filter(|&(_, &cell)| (cell > 0.0) == with_first)
            .map(|(&node, _)| node)
            .collect()
    };
    [side(true), side(false)]
}

/// Pearson correlations of the rows, with `extra` added to each pair's sum of products.
fn correlations(rows: &[Vec<f64>], extra: impl Fn(usize, usize) -> f64) -> Matrix {
    let centre = |row: &Vec<f64>| {
        let mean = row.iter().sum::<f64>() / row.len() as f64;
        row.iter().map(|cell| cell - mean).collect()
    };
    let centred: Matrix = rows.iter().map(centre).collect();
    let scales: Vec<_> = centred.iter().map(|row| inverse(libm::sqrt(dot(row, row)))).collect();
    let mut matrix = vec![vec![1.0; rows.len()]; rows.len()];
    for (first, second) in
        (0..rows.len()).flat_map(|first| (0..first).map(move |second| (first, second)))
    {
        let correlation = (dot(&centred[first], &centred[second]) + extra(first, second))
            * scales[first]
            * scales[second];
        (matrix[first][second], matrix[second][first]) = (correlation, correlation);
    }
    matrix
}

/// Sums in a fixed number of lanes, which vectorises and gives the same bits on every machine.
fn dot(first: &[f64], second: &[f64]) -> f64 {
    let ((first, first_rest), (second, second_rest)) =
        (first.as_chunks::<8>(), second.as_chunks::<8>());
    let lanes = first
        .iter()
        .zip(second)
        .fold([0.0; 8], |sums, (a, b)| core::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]));
    first_rest.iter().zip(second_rest).map(|(a, b)| a * b).chain(lanes).sum()
}
