//! The words that matter in a corpus, and in each of its documents.

use alloc::{vec, vec::Vec};

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray, VariantNames};

use crate::weights::Weights;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[derive(EnumString, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum RankBy {
    Count,
    Docs,
    Tfidf,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Keyword {
    pub word: u32,
    pub count: u64,
    /// The documents of the corpus that hold it.
    pub docs: u32,
    pub tfidf: f64,
}

/// Every word, with its counts and weights summed over the documents.
pub fn of_corpus(weights: &Weights) -> Vec<Keyword> {
    let mut sums = vec![(0, 0.0); weights.counts.words()];
    for keyword in
        (0..weights.counts.documents()).flat_map(|document| of_document(weights, document))
    {
        let (count, tfidf) = &mut sums[keyword.word as usize];
        *count += keyword.count;
        *tfidf += keyword.tfidf;
    }
    let words = (0..).zip(sums).zip(weights.counts.document_frequencies());
    words.map(|((word, (count, tfidf)), &docs)| Keyword { word, count, docs, tfidf }).collect()
}

#[inline]
pub fn of_document(weights: &Weights, document: usize) -> impl Iterator<Item = Keyword> {
    weights.row(document).zip(weights.counts.row(document)).map(|((word, tfidf), entry)| {
        let docs = weights.counts.document_frequencies()[word as usize];
        Keyword { word, count: entry.count.into(), docs, tfidf }
    })
}

/// Keeps the best `top`, best first. Of equals, the corpus's more frequent word comes first.
pub fn rank(keywords: &mut Vec<Keyword>, by: RankBy, top: usize) {
    let order = |a: &Keyword, b: &Keyword| {
        let by_measure = match by {
            RankBy::Count => b.count.cmp(&a.count),
            RankBy::Docs => b.docs.cmp(&a.docs),
            RankBy::Tfidf => b.tfidf.total_cmp(&a.tfidf),
        };
        by_measure.then(a.word.cmp(&b.word))
    };
    if top < keywords.len() {
        keywords.select_nth_unstable_by(top, order);
        keywords.truncate(top);
    }
    keywords.sort_unstable_by(order);
}

/// How much more typical a word is of a first text than of a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LogOdds {
    pub word: u32,
    pub log_odds: f64,
    /// In standard errors; beyond ±1.96 is unlikely to be chance.
    pub z: f64,
}

/// Log-odds with a Dirichlet prior (Monroe, Colaresi and Quinn 2008) for each word that occurs, from
/// its counts. The prior is shaped like both texts together, and has a tenth of their weight.
pub fn log_odds(first: &[u64], second: &[u64]) -> Vec<LogOdds> {
    const PRIOR: f64 = 0.1;
    let totals = [first, second].map(|counts| counts.iter().sum::<u64>() as f64);
    let prior_total = PRIOR * (totals[0] + totals[1]);
    let of_word = |(word, (&first, &second)): (u32, (&u64, &u64))| {
        let counts = [first, second].map(|count| count as f64 + PRIOR * (first + second) as f64);
        let odds = |side: usize| counts[side] / (totals[side] + prior_total - counts[side]);
        let log_odds = libm::log(odds(0) / odds(1));
        let z = log_odds / libm::sqrt(1.0 / counts[0] + 1.0 / counts[1]);
        z.is_finite().then_some(LogOdds { word, log_odds, z })
    };
    (0..).zip(first.iter().zip(second)).filter_map(of_word).collect()
}
