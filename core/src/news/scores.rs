//! A day's headline graph, where an edge weighs the number of words that two headlines share.
//!
//! The graph is never built. With B the headline-by-word incidence matrix, its adjacency is BBᵀ less
//! the diagonal, so a product costs as much as the headlines have words.

use alloc::{vec, vec::Vec};

use super::{Article, Genre, grouped};
use crate::{graph::eigenvector, weights::Counts};

/// What an opinion piece keeps of its score: it follows the news, and isn't the news.
const OPINION_FACTOR: f64 = 0.02;
/// What a background word adds to an edge.
const BACKGROUND_WEIGHT: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Default,
    /// For tokens that are taken as given, all of which weigh the same.
    EqualWords,
    Published,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    pub article: usize,
    pub degree: u64,
    pub eigenvector: f64,
    pub score: f64,
}

/// More pairs of a day's headlines share several words than the published form can hold.
#[derive(Clone, Copy, Debug)]
pub struct TooDense;

pub fn shared_words(counts: &Counts, first: usize, second: usize) -> usize {
    counts
        .row(first)
        .iter()
        .filter(|own| counts.row(second).iter().any(|other| other.word == own.word))
        .count()
}

pub(super) fn rank(
    day: &[usize],
    articles: &[Article],
    counts: &Counts,
    form: Form,
) -> Result<Vec<Score>, TooDense> {
    let published = form == Form::Published;
    let genre = |&article: &usize| {
        if published { Genre::Report } else { Genre::of(&articles[article].title) }
    };
    let genres: Vec<_> = day.iter().map(genre).collect();
    let nodes = (0..day.len()).filter(|&node| genres[node] != Genre::Routine);
    let mut holdings: Vec<_> = nodes
        .flat_map(|node| counts.row(day[node]).iter().map(move |entry| (entry.word, node)))
        .collect();
    holdings.sort_unstable();
    // Each word joins all the headlines that hold it.
    let cliques: Vec<_> =
        holdings.chunk_by(|a, b| a.0 == b.0).filter(|clique| clique.len() > 1).collect();
    let weight = |clique: &&[(u32, usize)]| {
        let holders = clique.iter().map(|&(_, node)| day[node]);
        let is_light = form == Form::Default && is_background(clique[0].0, holders, counts);
        if is_light { BACKGROUND_WEIGHT } else { 1.0 }
    };
    let weights: Vec<f64> = cliques.iter().map(weight).collect();

    let weighted = |vector: &[f64], product: &mut [f64]| {
        product.fill(0.0);
        for (clique, weight) in cliques.iter().zip(&weights) {
            let sum: f64 = clique.iter().map(|&(_, node)| vector[node]).sum();
            clique.iter().for_each(|&(_, node)| product[node] += weight * (sum - vector[node]));
        }
    };
    let mut degrees = vec![0.0; day.len()];
    weighted(&vec![1.0; day.len()], &mut degrees);
    degrees.iter_mut().for_each(|degree| *degree = libm::ceil(*degree));
    // The published eigenvector counts an edge once, however many words it stands for.
    let repeats = if published { repeated_edges(day.len(), &cliques)? } else { Vec::new() };
    let centralities = eigenvector(day.len(), |vector, product| {
        weighted(vector, product);
        for &(first, second) in &repeats {
            product[first as usize] -= vector[second as usize];
            product[second as usize] -= vector[first as usize];
        }
    });

    let score = |node: usize| Score {
        article: day[node],
        degree: degrees[node] as u64,
        eigenvector: centralities[node],
        score: degrees[node]
            * centralities[node]
            * if genres[node] == Genre::Opinion { OPINION_FACTOR } else { 1.0 },
    };
    let mut ranking: Vec<_> = (0..day.len()).map(score).collect();
    ranking.sort_by(|a, b| b.score.total_cmp(&a.score).then(b.degree.cmp(&a.degree)));
    Ok(ranking)
}

/// Whether many headlines hold the word and little else in common, as with 한국 or 정부 on most days.
fn is_background(
    word: u32,
    holders: impl ExactSizeIterator<Item = usize>,
    counts: &Counts,
) -> bool {
    const FEWEST_HOLDERS: usize = 10;
    const OTHER_WORDS_A_PAIR: f64 = 0.3;
    let (size, pairs) = (holders.len(), |size: usize| size as f64 * (size - 1) as f64 / 2.0);
    if size < FEWEST_HOLDERS {
        return false;
    }
    let words = holders.flat_map(|article| counts.row(article)).map(|entry| entry.word);
    let mut others: Vec<_> = words.filter(|&other| other != word).collect();
    others.sort_unstable();
    let shared: f64 = others.chunk_by(|a, b| a == b).map(|same| pairs(same.len())).sum();
    shared < OTHER_WORDS_A_PAIR * pairs(size)
}

/// Each pair of headlines, once for every word that they share after the first.
fn repeated_edges(nodes: usize, cliques: &[&[(u32, usize)]]) -> Result<Vec<(u32, u32)>, TooDense> {
    const MOST: usize = 50_000_000;
    let memberships = cliques
        .iter()
        .flat_map(|clique| (0..clique.len()).map(|place| (clique[place].1, &clique[..place])));
    let (mut repeats, mut last_met) = (Vec::new(), vec![usize::MAX; nodes]);
    for (node, earlier_members) in grouped(nodes, memberships).iter().enumerate() {
        for &(_, other) in earlier_members.iter().copied().flatten() {
            if core::mem::replace(&mut last_met[other], node) == node {
                repeats.push((node as u32, other as u32));
            }
        }
        if repeats.len() > MOST {
            return Err(TooDense);
        }
    }
    Ok(repeats)
}
