//! The words that belong with a keyword: those used like it, and those that appear with it.

use alloc::{vec, vec::Vec};

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray, VariantNames};

use crate::{
    corpus::{Corpus, Sequences},
    keywords,
    math::Arrange,
    weights::{Counts, Overlap, Span, Weighting, Weights, inverse},
};

/// The articles that a word must share with the query to be listed by its NPMI.
pub const FEWEST_SHARED: u32 = 5;
/// A text so short that fewer words than this share as many articles is held to less.
const FEWEST_CANDIDATES: usize = 10;
/// The nearest words that the published method ranks again.
const PUBLISHED_CANDIDATES: usize = 20;
/// Of similarity, and of importance as a part of the highest, beside NPMI's 1.
const SIDE_WEIGHT: f64 = 0.25;

/// Where a word's weight in the query's articles is taken from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[derive(EnumString, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Importance {
    /// Titles and bodies, for a word that is in both.
    #[default]
    Both,
    Body,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Related {
    pub word: u32,
    /// The cosine of the two words' vectors; `None` if either has none.
    pub similarity: Option<f64>,
    pub importance: f64,
    /// In documents.
    pub overlap: Overlap,
    pub score: f64,
}

impl Related {
    /// The published score.
    pub fn combined(&self) -> f64 {
        self.similarity.unwrap_or(0.0) + self.importance
    }
}

/// All words but the query, measured against it.
pub struct Candidates {
    /// The documents that hold the query.
    pub documents: usize,
    /// [`FEWEST_SHARED`], or less in a short text.
    pub fewest_shared: u32,
    words: Vec<Related>,
}

impl Candidates {
    /// `similarities` is by word, and only the first so many words are candidates. With
    /// `is_published`, the score is the published one.
    pub fn new(
        corpus: &Corpus,
        query: u32,
        similarities: &[Option<f64>],
        importance: Importance,
        is_published: bool,
    ) -> Self {
        let holds_query = |&document: &usize| corpus.sequences.document(document).contains(&query);
        let documents: Vec<usize> = (0..corpus.documents()).filter(holds_query).collect();
        let importances = importances(corpus, &documents, importance);
        let shared = Span::Document.shared_with(corpus, query);
        let counts = Counts::new(corpus, 1);
        let measure = |(&similarity, word): (&Option<f64>, u32)| {
            let overlap = Overlap {
                first: documents.len() as f64,
                second: counts.document_frequencies()[word as usize].into(),
                both: shared[word as usize].into(),
                all: corpus.documents() as f64,
            };
            Related {
                word,
                similarity,
                importance: importances[word as usize],
                overlap,
                score: 0.0,
            }
        };
        let mut words: Vec<_> = similarities.iter().zip(0..).map(measure).collect();
        words.retain(|each| each.word != query);

        let sharing =
            |fewest: u32| words.iter().filter(move |each| each.overlap.both >= fewest.into());
        let is_enough = |&fewest: &u32| sharing(fewest).count() >= FEWEST_CANDIDATES;
        let fewest_shared = (1..=FEWEST_SHARED).rev().find(is_enough).unwrap_or(1);
        let scale = inverse(sharing(fewest_shared).map(|each| each.importance).fold(0.0, f64::max));
        for each in &mut words {
            let sides = each.similarity.unwrap_or(0.0) + each.importance * scale;
            each.score = if is_published {
                each.combined()
            } else {
                each.overlap.npmi() + SIDE_WEIGHT * sides
            };
        }
        Self { documents: documents.len(), fewest_shared, words }
    }

    /// The words that share enough articles with the query, by `measure`.
    pub fn appearing_with(&self, measure: fn(&Related) -> f64) -> Vec<Related> {
        ranked(
            self.words.iter().filter(|each| each.overlap.both >= self.fewest_shared.into()),
            measure,
        )
    }

    pub fn used_similarly(&self) -> Vec<Related> {
        let with_vectors = self.words.iter().filter(|each| each.similarity.is_some());
        ranked(with_vectors, |each| each.similarity.unwrap_or(0.0))
    }

    /// The nearest words, by similarity plus importance.
    pub fn published(&self) -> Vec<Related> {
        ranked(self.used_similarly().iter().take(PUBLISHED_CANDIDATES), Related::combined)
    }
}

/// Of equals, the more frequent word comes first.
fn ranked<'a>(
    words: impl Iterator<Item = &'a Related>,
    measure: fn(&Related) -> f64,
) -> Vec<Related> {
    let mut words: Vec<_> = words.map(|each| (measure(each), each)).collect();
    words.arrange_by(|a, b| b.0.total_cmp(&a.0).then(a.1.word.cmp(&b.1.word)));
    words.into_iter().map(|(_, &each)| each).collect()
}

/// Each word's mean TF-IDF over the documents, fitted on their titles and their bodies apart. If
/// they have only one of the two, that one decides.
fn importances(corpus: &Corpus, documents: &[usize], importance: Importance) -> Vec<f64> {
    let [titles, bodies] = [0, 1].map(|part| {
        let mut sequences = Sequences::default();
        for &document in documents {
            corpus.sequences.title_and_body(document)[part]
                .iter()
                .for_each(|&word| sequences.push(word));
            sequences.end_sentence();
            sequences.end_document();
        }
        let has_words = !sequences.tokens().is_empty();
        let part = Corpus { counts: corpus.counts.clone(), sequences, ..Corpus::default() };
        let sums = keywords::of_corpus(&Weights::new(Counts::new(&part, 1), Weighting::Tfidf));
        has_words
            .then(|| Vec::from_iter(sums.iter().map(|word| word.tfidf / documents.len() as f64)))
    });
    let sum =
        |(title, body): (f64, f64)| if title > 0.0 && body > 0.0 { title + body } else { 0.0 };
    match (titles, bodies) {
        (Some(titles), Some(bodies)) if importance == Importance::Both => {
            titles.into_iter().zip(bodies).map(sum).collect()
        }
        (titles, bodies) => bodies.or(titles).unwrap_or_else(|| vec![0.0; corpus.counts.len()]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_published_order_is_by_similarity_plus_importance() {
        let overlap = Overlap { first: 1.0, second: 1.0, both: 1.0, all: 1.0 };
        let related = |(word, similarity, importance)| Related {
            word,
            similarity: Some(similarity),
            importance,
            overlap,
            score: 0.0,
        };
        let words =
            [(0, 0.643_995, 0.177_541), (1, 0.545_792, 0.208_386), (2, 0.556_476, 0.011_805)];
        let candidates =
            Candidates { documents: 1, fewest_shared: 1, words: words.map(related).into() };
        assert_eq!(
            Vec::from_iter(candidates.used_similarly().iter().map(|each| each.word)),
            [0, 2, 1]
        );
        let combined = candidates
            .published()
            .into_iter()
            .map(|each| (each.word, (each.combined() * 1e6).round()));
        assert_eq!(Vec::from_iter(combined), [(0, 821_536.0), (1, 754_178.0), (2, 568_281.0)]);
    }
}
