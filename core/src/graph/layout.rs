//! A repeatable layout by stress majorisation (Gansner, Koren and North 2004).

use alloc::{vec, vec::Vec};

use super::{Edge, Graph, centrality::ShortestPaths};
use crate::math::Arrange;

const ROUNDS: usize = 80;
/// An edge between clusters is drawn this much longer, so that the clusters stand apart.
const BETWEEN_CLUSTERS: f64 = 1.8;

/// Places in the unit square, where the distance of two nodes follows the length of their path.
pub fn layout(graph: &Graph, clusters: &[usize]) -> Vec<[f64; 2]> {
    let distances = ideal_distances(graph, clusters);
    let mut places = first_places(clusters);
    for _ in 0..ROUNDS {
        for (node, ideals) in distances.iter().enumerate() {
            places[node] = best_place(places[node], &places, ideals);
        }
    }
    for axis in 0..2 {
        let along = places.iter().map(|place| place[axis]);
        let (low, high) = (along.clone().fold(f64::MAX, f64::min), along.fold(f64::MIN, f64::max));
        places.iter_mut().for_each(|place| {
            place[axis] = if high > low { (place[axis] - low) / (high - low) } else { 0.5 }
        });
    }
    places
}

fn ideal_distances(graph: &Graph, clusters: &[usize]) -> Vec<Vec<f64>> {
    let edges = (0..graph.nodes()).flat_map(|source| {
        graph.neighbours(source).iter().filter(move |&&(target, _)| source < target).map(
            move |&(target, _)| {
                // Hubs get longer edges, which leaves room for their neighbours' labels.
                let crowding = libm::sqrt(libm::sqrt(
                    (graph.neighbours(source).len() + graph.neighbours(target).len()) as f64,
                ));
                let stretch =
                    if clusters[source] == clusters[target] { 1.0 } else { BETWEEN_CLUSTERS };
                Edge { source, target, weight: 1.0 / (crowding * stretch) }
            },
        )
    });
    let drawn = Graph::new(graph.nodes(), edges);
    let mut distances: Vec<_> =
        (0..graph.nodes()).map(|node| ShortestPaths::from(&drawn, node).distances).collect();
    let longest = distances
        .iter()
        .flatten()
        .copied()
        .filter(|distance| distance.is_finite())
        .fold(3.0, f64::max);
    distances
        .iter_mut()
        .flatten()
        .filter(|distance| distance.is_infinite())
        .for_each(|distance| *distance = 0.75 * longest);
    distances
}

/// A ring on which each cluster has its own arc.
fn first_places(clusters: &[usize]) -> Vec<[f64; 2]> {
    let mut order = Vec::from_iter(0..clusters.len());
    order.arrange_by_key(|&node| clusters[node]);
    let mut places = vec![[0.0; 2]; clusters.len()];
    for (turn, node) in order.into_iter().enumerate() {
        let (sine, cosine) =
            libm::sincos(core::f64::consts::TAU * turn as f64 / clusters.len() as f64);
        places[node] = [3.0 * cosine, 3.0 * sine];
    }
    places
}

/// The mean, weighted toward near nodes, of where each other node would have this one.
fn best_place(place: [f64; 2], places: &[[f64; 2]], ideals: &[f64]) -> [f64; 2] {
    let (mut sum, mut total) = ([0.0; 2], 0.0);
    for (other, &ideal) in places.iter().zip(ideals).filter(|&(_, &ideal)| ideal > 0.0) {
        let away = [place[0] - other[0], place[1] - other[1]];
        let stretch = ideal / libm::sqrt(away[0] * away[0] + away[1] * away[1]).max(1e-9);
        let weight = 1.0 / (ideal * ideal);
        sum = [0, 1].map(|axis| sum[axis] + weight * (other[axis] + stretch * away[axis]));
        total += weight;
    }
    if total > 0.0 { sum.map(|along| along / total) } else { place }
}
