//! Communities of high modularity, by the Louvain method (Blondel et al. 2008) in a fixed order.

use alloc::{collections::BTreeMap, vec, vec::Vec};

use super::{Edge, Graph, numbered_by_size};

/// Each node's community, numbered by falling size.
pub fn communities(graph: &Graph) -> Vec<usize> {
    let mut labels: Vec<_> = (0..graph.nodes()).collect();
    let mut level = graph.clone();
    loop {
        let moved = numbered_by_size(&move_nodes(&level));
        let count = moved.iter().max().map_or(0, |last| last + 1);
        if count == level.nodes() {
            return numbered_by_size(&labels);
        }
        labels.iter_mut().for_each(|label| *label = moved[*label]);
        level = merged(&level, &moved, count);
    }
}

/// The share of weight inside clusters, less what chance would put there.
pub fn modularity(graph: &Graph, labels: &[usize]) -> f64 {
    let (mut inside, mut strengths) = (0.0, vec![0.0; graph.nodes()]);
    for (node, &label) in labels.iter().enumerate() {
        strengths[label] += graph.strength(node);
        let own = graph.neighbours(node).iter().filter(|&&(other, _)| labels[other] == label);
        inside += own.map(|(_, weight)| weight).sum::<f64>();
    }
    let total: f64 = strengths.iter().sum();
    if total == 0.0 {
        0.0
    } else {
        inside / total - strengths.iter().map(|part| part * part).sum::<f64>() / (total * total)
    }
}

/// Moves each node to the neighbouring community where it gains most, until none gains.
fn move_nodes(graph: &Graph) -> Vec<usize> {
    let strengths: Vec<_> = (0..graph.nodes()).map(|node| graph.strength(node)).collect();
    let total: f64 = strengths.iter().sum();
    let (mut labels, mut community_strengths): (Vec<_>, _) =
        ((0..graph.nodes()).collect(), strengths.clone());
    let mut links = vec![0.0; graph.nodes()];
    let mut is_moving = total > 0.0;
    while core::mem::take(&mut is_moving) {
        for (node, &strength) in strengths.iter().enumerate() {
            let others = graph.neighbours(node).iter().filter(|&&(other, _)| other != node);
            others.clone().for_each(|&(other, weight)| links[labels[other]] += weight);
            community_strengths[labels[node]] -= strength;
            let gain = |community: usize| {
                links[community] - strength * community_strengths[community] / total
            };
            // A gain must pass rounding error, or two equal choices could alternate for ever.
            let better =
                |best, other| if gain(other) > gain(best) + 1e-12 * total { other } else { best };
            let best = others.clone().map(|&(other, _)| labels[other]).fold(labels[node], better);
            others.for_each(|&(other, _)| links[labels[other]] = 0.0);
            community_strengths[best] += strength;
            is_moving |= core::mem::replace(&mut labels[node], best) != best;
        }
    }
    labels
}

/// The graph with a node for each community, whose inner weight becomes a loop.
fn merged(graph: &Graph, labels: &[usize], count: usize) -> Graph {
    let mut weights = BTreeMap::<_, f64>::new();
    for (node, &label) in labels.iter().enumerate() {
        for &(other, weight) in graph.neighbours(node) {
            *weights.entry((label.min(labels[other]), label.max(labels[other]))).or_default() +=
                weight / 2.0;
        }
    }
    Graph::new(
        count,
        weights.into_iter().map(|((source, target), weight)| Edge { source, target, weight }),
    )
}
