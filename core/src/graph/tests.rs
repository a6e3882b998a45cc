use alloc::vec::Vec;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::*;

fn graph(nodes: usize, edges: &[(usize, usize, f64)]) -> Graph {
    Graph::new(nodes, edges.iter().map(|&(source, target, weight)| Edge { source, target, weight }))
}

#[track_caller]
fn assert_close(found: &[f64], expected: &[f64], tolerance: f64) {
    assert_eq!(found.len(), expected.len());
    assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < tolerance), "{found:?}");
}

#[test]
fn three_headlines_have_the_worked_degrees_and_eigenvector() {
    let graph = graph(3, &[(0, 1, 4.0), (0, 2, 2.0), (1, 2, 1.0)]);
    assert_eq!([0, 1, 2].map(|node| graph.strength(node)), [6.0, 5.0, 3.0]);
    assert_close(&eigenvector(3, |x, y| graph.multiply(x, y)), &[0.6703, 0.6255, 0.3993], 1e-4);
}

#[test]
fn centralities_of_a_disconnected_graph_equal_networkx() {
    // A square with two equally short ways across and a tail, a pair, and a lone node.
    let edges = [(0, 1, 2.0), (1, 2, 2.0), (2, 3, 2.0), (3, 0, 2.0), (3, 4, 5.0), (5, 6, 1.0)];
    let graph = graph(8, &edges);
    let paths = path_centralities(&graph);
    assert_close(
        &paths.closeness,
        &[0.84656085, 0.71428571, 0.84656085, 1.03896104, 0.81632653, 0.14285714, 0.14285714, 0.0],
        1e-7,
    );
    assert_close(
        &paths.betweenness,
        &[0.04761905, 0.02380952, 0.04761905, 0.16666667, 0.0, 0.0, 0.0, 0.0],
        1e-7,
    );
    assert_close(
        &eigenvector(8, |x, y| graph.multiply(x, y)),
        &[0.29512334, 0.1985753, 0.29512334, 0.67865149, 0.5707928, 0.0, 0.0, 0.0],
        1e-7,
    );
}

/// Four groups of ten in two camps, with noise on every tie.
fn planted_ties() -> Vec<Vec<f64>> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let noise: Vec<f64> = (0..1600).map(|_| random.random_range(0.0..3.0)).collect();
    let tie = |a: usize, b: usize| match (a % 4, b % 4) {
        _ if a == b => 0.0,
        (x, y) => {
            noise[a.min(b) * 40 + a.max(b)]
                + if x == y {
                    12.0
                } else if x / 2 == y / 2 {
                    3.0
                } else {
                    0.0
                }
        }
    };
    (0..40).map(|a| (0..40).map(|b| tie(a, b)).collect()).collect()
}

fn planted_graph() -> Graph {
    let ties = planted_ties();
    let pairs = (0..40).flat_map(|source| (0..source).map(move |target| (source, target)));
    Graph::new(
        40,
        pairs.map(|(source, target)| Edge { source, target, weight: ties[source][target] }),
    )
}

#[test]
fn planted_groups_are_recovered() {
    let groups = Vec::from_iter((0..40).map(|node| node % 4));
    assert_eq!(concor(&planted_ties(), 2), groups);
    assert_eq!(concor(&planted_ties(), 1), Vec::from_iter(groups.iter().map(|group| group / 2)));
    assert_eq!(communities(&planted_graph()), groups);
}

#[test]
fn two_triangles_have_a_modularity_of_one_half() {
    let graph =
        graph(6, &[(0, 1, 1.0), (1, 2, 1.0), (0, 2, 1.0), (3, 4, 1.0), (4, 5, 1.0), (3, 5, 1.0)]);
    assert_eq!(modularity(&graph, &communities(&graph)), 0.5);
}

#[test]
fn a_path_is_laid_out_in_order() {
    let places = layout(&graph(4, &[(0, 2, 1.0), (2, 1, 1.0), (1, 3, 1.0)]), &[0; 4]);
    let from_first = [2, 1, 3]
        .map(|node| (places[node][0] - places[0][0]).hypot(places[node][1] - places[0][1]));
    assert!(from_first.is_sorted(), "{places:?}");
}

#[test]
fn graphs_without_edges_give_finite_results() {
    for nodes in 0..5 {
        let (graph, zeros) = (graph(nodes, &[]), alloc::vec![0.0; nodes]);
        assert_eq!(path_centralities(&graph).closeness, zeros);
        assert!(eigenvector(nodes, |x, y| graph.multiply(x, y)).iter().all(|x| x.is_finite()));
        assert_eq!(concor(&alloc::vec![zeros; nodes], 3).len(), nodes);
        assert!(
            layout(&graph, &communities(&graph)).iter().flatten().all(|x| (0.0..=1.0).contains(x))
        );
    }
}
