//! The network of words that occur together.

use alloc::{string::String, vec, vec::Vec};
use core::cmp::Reverse;

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray, VariantNames};

use super::{Error, Note, Report, SelectionError, Study, keywords::why_empty, limit};
use crate::{
    corpus::Corpus,
    graph::{self, Edge, Graph},
    job::Job,
    math::Arrange,
    table::Table,
    weights::{Association, Cooccurrence, Span},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NetworkRequest {
    pub listing: NetworkListing,
    /// The nodes; the most frequent words if empty.
    pub words: Vec<String>,
    /// Makes the nodes this word and those that it meets most often.
    pub ego: Option<String>,
    pub span: Span,
    pub association: Association,
    pub threshold: Threshold,
    pub clustering: Clustering,
    /// CONCOR splits this many times.
    pub depth: usize,
    pub min_count: u64,
    /// The number of nodes; by default 50.
    pub top: Option<usize>,
}

impl Default for NetworkRequest {
    fn default() -> Self {
        Self {
            listing: NetworkListing::Nodes,
            words: Vec::new(),
            ego: None,
            span: Span::default(),
            association: Association::default(),
            threshold: Threshold::AtLeast(0.0),
            clustering: Clustering::default(),
            depth: 2,
            min_count: 1,
            top: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum NetworkListing {
    /// `word`, `count`, `degree`, `strength`, `closeness`, `betweenness`, `eigenvector`, `cluster`,
    /// `block`, `community`, `x`, `y`; then the edges; then one row of `nodes`, `edges`, `density`,
    /// `modularity`, `threshold` and `heaviest`.
    Nodes,
    /// `source`, `target`, `weight`, `count`, heaviest first.
    Edges,
    /// Every pair's weight, whatever the threshold, under an empty corner cell as UCINET reads it.
    Matrix,
}

/// Which edges are kept. Centralities and communities use those alone; CONCOR uses the whole matrix.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Threshold {
    AtLeast(f64),
    /// As many as a picture shows clearly.
    Readable,
}

/// What the `cluster` column holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[derive(EnumString, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Clustering {
    #[default]
    Concor,
    Modularity,
}

const MOST_NODES: usize = 1000;
const READABLE_EDGES_A_NODE: usize = 3;

struct Network<'a> {
    corpus: &'a Corpus,
    words: Vec<u32>,
    cooccurrence: Cooccurrence,
    matrix: Vec<Vec<f64>>,
    /// Heaviest first.
    edges: Vec<Edge>,
}

impl Study {
    pub(super) async fn network(
        &mut self,
        request: &NetworkRequest,
        job: Job<'_>,
    ) -> Result<Report, Error> {
        Error::check_range("depth", request.depth, 1, 6)?;
        if let Span::Window(size) = request.span {
            Error::check_range("window", size, 2, 100)?;
        }
        let corpus = &*self.corpus(job).await?;
        let chosen = self.word_ids(&request.words, job).await?;
        let ego = self.word_ids(request.ego.as_slice(), job).await?;
        let words = nodes(corpus, request, chosen, ego.first().copied());
        if words.len() > MOST_NODES {
            return Err(
                SelectionError::TooManyNodes { words: words.len(), most: MOST_NODES }.into()
            );
        }
        let network = Network::new(corpus, words, request);
        let report = match request.listing {
            NetworkListing::Nodes => network.nodes(request),
            NetworkListing::Edges => Report::new(network.edges()),
            NetworkListing::Matrix => Report::new(network.matrix()),
        };
        Ok(report.with_note(
            why_empty(corpus, request.min_count)
                .or(network.edges.is_empty().then_some(Note::NoEdges)),
        ))
    }
}

fn nodes(
    corpus: &Corpus,
    request: &NetworkRequest,
    mut words: Vec<u32>,
    ego: Option<u32>,
) -> Vec<u32> {
    let top = if words.is_empty() { limit(request.top, 50) } else { usize::MAX };
    if words.is_empty() {
        words.extend(0..corpus.words_with_count(request.min_count) as u32);
    }
    if let Some(ego) = ego {
        let shared = request.span.shared_with(corpus, ego);
        words.retain(|&word| word != ego && shared[word as usize] > 0);
        words.arrange_by_key(|&word| Reverse(shared[word as usize]));
        words.insert(0, ego);
    }
    words.truncate(top);
    words
}

impl<'a> Network<'a> {
    fn new(corpus: &'a Corpus, words: Vec<u32>, request: &NetworkRequest) -> Self {
        let cooccurrence = Cooccurrence::new(corpus, &words, request.span);
        let mut matrix = vec![vec![0.0; words.len()]; words.len()];
        let mut edges = Vec::new();
        for (source, target) in
            (0..words.len()).flat_map(|target| (0..target).map(move |source| (source, target)))
        {
            let weight = request.association.of(cooccurrence.overlap(source, target));
            (matrix[source][target], matrix[target][source]) = (weight, weight);
            edges.extend((weight > 0.0).then_some(Edge { source, target, weight }));
        }
        edges.arrange_by(|a, b| b.weight.total_cmp(&a.weight));
        let threshold = match request.threshold {
            Threshold::AtLeast(weight) => weight,
            Threshold::Readable => readable_threshold(&edges, words.len()),
        };
        edges.retain(|edge| edge.weight >= threshold);
        Self { corpus, words, cooccurrence, matrix, edges }
    }

    fn name(&self, node: usize) -> &str {
        &self.corpus.words[self.words[node]]
    }

    fn nodes(&self, request: &NetworkRequest) -> Report {
        let graph = Graph::new(self.words.len(), self.edges.iter().copied());
        let (blocks, communities) =
            (graph::concor(&self.matrix, request.depth), graph::communities(&graph));
        let clusters =
            if request.clustering == Clustering::Concor { &blocks } else { &communities };
        let (nodes, paths) = (0..graph.nodes(), graph::path_centralities(&graph));
        let mut table = Table::new("nodes")
            .with_text("word", nodes.clone().map(|node| self.name(node)))
            .with_integers(
                "count",
                self.words.iter().map(|&word| self.corpus.counts[word as usize]),
            )
            .with_reals("degree", nodes.clone().map(|node| graph.degree_centrality(node)))
            .with_reals("strength", nodes.clone().map(|node| graph.strength(node)))
            .with_reals("closeness", paths.closeness)
            .with_reals("betweenness", paths.betweenness)
            .with_reals(
                "eigenvector",
                graph::eigenvector(graph.nodes(), |vector, product| {
                    graph.multiply(vector, product)
                }),
            );
        for (name, labels) in
            [("cluster", clusters), ("block", &blocks), ("community", &communities)]
        {
            table = table.with_integers(name, labels.iter().map(|label| label + 1));
        }
        let pairs = graph.nodes() * graph.nodes().saturating_sub(1) / 2;
        let summary = Table::new("network")
            .with_integers("nodes", [graph.nodes()])
            .with_integers("edges", [self.edges.len()])
            .with_reals("density", [self.edges.len() as f64 / pairs.max(1) as f64])
            .with_reals("modularity", [graph::modularity(&graph, clusters)])
            .with_reals("threshold", [self.edges.last().map_or(0.0, |edge| edge.weight)])
            .with_reals("heaviest", [self.matrix.iter().flatten().copied().fold(0.0, f64::max)]);
        Report::new(with_places(table, &graph::layout(&graph, clusters)))
            .with_table(self.edges())
            .with_table(summary)
    }

    fn edges(&self) -> Table {
        let count = |edge: &Edge| self.cooccurrence.overlap(edge.source, edge.target).both as u64;
        Table::new("edges")
            .with_text("source", self.edges.iter().map(|edge| self.name(edge.source)))
            .with_text("target", self.edges.iter().map(|edge| self.name(edge.target)))
            .with_reals("weight", self.edges.iter().map(|edge| edge.weight))
            .with_integers("count", self.edges.iter().map(count))
    }

    fn matrix(&self) -> Table {
        let labels =
            Table::new("matrix").with_text("", (0..self.words.len()).map(|node| self.name(node)));
        self.matrix.iter().enumerate().fold(labels, |table, (node, row)| {
            table.with_reals(self.name(node), row.iter().copied())
        })
    }
}

/// The lightest weight that keeps a few edges a node, or else only the heaviest weight.
fn readable_threshold(edges: &[Edge], nodes: usize) -> f64 {
    let Some(first_left_out) = edges.get(READABLE_EDGES_A_NODE * nodes) else { return 0.0 };
    edges.iter().rfind(|edge| edge.weight > first_left_out.weight).unwrap_or(first_left_out).weight
}

pub(super) fn with_places(table: Table, places: &[[f64; 2]]) -> Table {
    table
        .with_reals("x", places.iter().map(|place| place[0]))
        .with_reals("y", places.iter().map(|place| place[1]))
}
