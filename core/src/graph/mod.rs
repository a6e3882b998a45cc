//! Undirected weighted graphs: centralities, clusters and a layout.

mod centrality;
mod communities;
mod concor;
mod layout;

use alloc::{vec, vec::Vec};
use core::cmp::Reverse;

use crate::math::Arrange;

pub use centrality::{PathCentralities, eigenvector, path_centralities};
pub use communities::{communities, modularity};
pub use concor::concor;
pub use layout::layout;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    pub source: usize,
    pub target: usize,
    /// Positive.
    pub weight: f64,
}

#[derive(Clone, Debug)]
pub struct Graph {
    /// Each node's neighbours, with the weights of the edges to them.
    neighbours: Vec<Vec<(usize, f64)>>,
}

impl Graph {
    /// Takes each edge once, in either direction.
    pub fn new(nodes: usize, edges: impl IntoIterator<Item = Edge>) -> Self {
        let mut neighbours = vec![Vec::new(); nodes];
        for Edge { source, target, weight } in edges {
            neighbours[source].push((target, weight));
            neighbours[target].push((source, weight));
        }
        Self { neighbours }
    }

    pub fn nodes(&self) -> usize {
        self.neighbours.len()
    }

    pub fn neighbours(&self, node: usize) -> &[(usize, f64)] {
        &self.neighbours[node]
    }

    /// The share of the other nodes that are its neighbours.
    pub fn degree_centrality(&self, node: usize) -> f64 {
        if self.nodes() == 1 {
            1.0
        } else {
            self.neighbours(node).len() as f64 / (self.nodes() - 1) as f64
        }
    }

    /// The sum of its edges' weights.
    pub fn strength(&self, node: usize) -> f64 {
        self.neighbours(node).iter().fold(0.0, |sum, (_, weight)| sum + weight)
    }

    /// Writes the adjacency matrix times `vector` into `product`.
    pub fn multiply(&self, vector: &[f64], product: &mut [f64]) {
        for (sum, neighbours) in product.iter_mut().zip(&self.neighbours) {
            *sum =
                neighbours.iter().fold(0.0, |sum, &(other, weight)| sum + weight * vector[other]);
        }
    }
}

/// Numbers clusters from 0 by falling size, and equals by their first member.
pub fn numbered_by_size(labels: &[usize]) -> Vec<usize> {
    let mut clusters =
        vec![(Reverse(0), usize::MAX); labels.iter().max().map_or(0, |last| last + 1)];
    for (member, &label) in labels.iter().enumerate() {
        let (Reverse(size), first) = clusters[label];
        clusters[label] = (Reverse(size + 1), first.min(member));
    }
    let mut order = clusters.clone();
    order.arrange();
    labels
        .iter()
        .map(|&label| order.partition_point(|cluster| *cluster < clusters[label]))
        .collect()
}

#[cfg(test)]
mod tests;
