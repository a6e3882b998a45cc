//! Centralities, as networkx defines them with an edge's length at 1 / weight.

use alloc::{collections::BinaryHeap, vec, vec::Vec};
use core::cmp::Reverse;

use super::Graph;
use crate::job::parallel;

/// The unit-length leading eigenvector of a symmetric, non-negative matrix A, which `multiply` applies.
///
/// Power iteration from a uniform start on A + sI. Any shift s > 0 has the same limit and stops a
/// bipartite graph from swinging; one in proportion to the eigenvalue converges at any scale of weights.
pub fn eigenvector(nodes: usize, mut multiply: impl FnMut(&[f64], &mut [f64])) -> Vec<f64> {
    const MOST_STEPS: usize = 5000;
    const SETTLED: f64 = 1e-11;
    let length = |vector: &[f64]| libm::sqrt(vector.iter().map(|x| x * x).sum());
    let mut vector = vec![1.0 / libm::sqrt(nodes as f64); nodes];
    let mut next = vec![0.0; nodes];
    for _ in 0..MOST_STEPS {
        multiply(&vector, &mut next);
        let shift = length(&next) / 8.0;
        if shift == 0.0 {
            break;
        }
        next.iter_mut().zip(&vector).for_each(|(next, x)| *next += shift * x);
        let (scale, mut change) = (1.0 / length(&next), 0.0_f64);
        for (x, next) in vector.iter_mut().zip(&next) {
            change = change.max((next * scale - *x).abs());
            *x = next * scale;
        }
        if change < SETTLED {
            break;
        }
    }
    // What is left in a weaker component only tells when the iteration stopped.
    vector.iter_mut().filter(|x| **x < 1e3 * SETTLED).for_each(|x| *x = 0.0);
    vector
}

#[derive(Debug)]
pub struct PathCentralities {
    /// Scaled by the share of nodes that can be reached (Wasserman and Faust 1994).
    pub closeness: Vec<f64>,
    /// As a share of all pairs of other nodes.
    pub betweenness: Vec<f64>,
}

/// Brandes's algorithm (2001).
pub fn path_centralities(graph: &Graph) -> PathCentralities {
    let nodes = graph.nodes();
    let others = nodes.saturating_sub(1) as f64;
    let from_each = parallel::map(0..nodes, |source| {
        let paths = ShortestPaths::from(graph, source);
        let total: f64 = paths.order.iter().map(|&node| paths.distances[node]).sum();
        let reached = (paths.order.len() - 1) as f64;
        (
            if total > 0.0 { reached / total * (reached / others) } else { 0.0 },
            paths.dependencies(graph),
        )
    });
    let pairs = (others * (others - 1.0)).max(1.0);
    let betweenness = |node: usize| {
        from_each.iter().map(|(_, dependencies)| dependencies[node]).sum::<f64>() / pairs
    };
    PathCentralities {
        closeness: from_each.iter().map(|&(closeness, _)| closeness).collect(),
        betweenness: (0..nodes).map(betweenness).collect(),
    }
}

pub(super) struct ShortestPaths {
    /// Infinite where there is no path.
    pub distances: Vec<f64>,
    /// How many shortest paths lead to each node.
    counts: Vec<f64>,
    /// The nodes reached, nearest first.
    order: Vec<usize>,
}

impl ShortestPaths {
    pub fn from(graph: &Graph, source: usize) -> Self {
        let (mut distances, mut counts) =
            (vec![f64::INFINITY; graph.nodes()], vec![0.0; graph.nodes()]);
        (distances[source], counts[source]) = (0.0, 1.0);
        let mut order = Vec::new();
        // The bits of floats that aren't negative sort as the floats do.
        let mut queue = BinaryHeap::from([Reverse((0.0_f64.to_bits(), source))]);
        while let Some(Reverse((bits, node))) = queue.pop() {
            if bits != distances[node].to_bits() {
                continue;
            }
            order.push(node);
            for &(next, weight) in graph.neighbours(node) {
                let distance = distances[node] + 1.0 / weight;
                if distance < distances[next] {
                    (distances[next], counts[next]) = (distance, counts[node]);
                    queue.push(Reverse((distance.to_bits(), next)));
                } else if distance == distances[next] {
                    counts[next] += counts[node];
                }
            }
        }
        Self { distances, counts, order }
    }

    /// For each node, the sum over targets of the share of shortest paths that pass through it.
    fn dependencies(&self, graph: &Graph) -> Vec<f64> {
        let mut dependencies = vec![0.0; graph.nodes()];
        for &node in self.order[1..].iter().rev() {
            let share = (1.0 + dependencies[node]) / self.counts[node];
            for &(before, weight) in graph.neighbours(node) {
                if self.distances[before] + 1.0 / weight == self.distances[node] {
                    dependencies[before] += self.counts[before] * share;
                }
            }
        }
        dependencies[self.order[0]] = 0.0;
        dependencies
    }
}
