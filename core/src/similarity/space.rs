//! A score of both overlap and meaning: a weighted mean of the documents' cosines in the basis of
//! spellings and in that of word vectors.

use alloc::vec::Vec;

use super::{
    Basis, Pair, Probe,
    emphasis::emphasis,
    spelling::{Spellings, Spelt},
};
use crate::{
    embedding::Embeddings,
    job::parallel,
    math::{
        Matrix,
        vector::{cosine, inner, length},
    },
    text::Interner,
    weights::{Weights, inverse},
};

/// Chosen on the training pairs of KorSTS.
const MEANING_SHARE: f64 = 0.25;

/// A corpus's documents in the bases of a model.
pub struct Space<'a> {
    pub(super) weights: &'a Weights,
    basis: Basis,
    /// The documents by meaning, at unit length.
    pub(super) directions: Matrix,
    lengths: Vec<f64>,
    /// The published form goes by meaning alone.
    overlap: Option<Overlap>,
}

struct Overlap {
    spellings: Spellings,
    /// By document, what scales it to unit length.
    scales: Vec<f64>,
}

impl<'a> Space<'a> {
    pub fn new(weights: &'a Weights, words: &Interner, model: &Embeddings) -> Self {
        let lengths = emphasis(words, model);
        let (spellings, documents) = (Spellings::new(words, &lengths), weights.counts.documents());
        let run = documents.div_ceil(parallel::threads()).max(1);
        let scales = parallel::map((0..documents).step_by(run), |first| {
            let mut spelt = Spelt::new(&spellings, weights);
            let scale = |document| inverse(libm::sqrt(spelt.product(document, document)));
            Vec::from_iter((first..documents.min(first + run)).map(scale))
        });
        let overlap = Some(Overlap { spellings, scales: scales.concat() });
        Self { overlap, ..Self::in_basis(weights, Basis::with_lengths(words, model, &lengths)) }
    }

    /// The change of basis and nothing else, in which cosine and distance are measured too.
    pub fn published(weights: &'a Weights, words: &Interner, model: &Embeddings) -> Self {
        Self::in_basis(weights, Basis::new(words, model))
    }

    /// By meaning alone.
    pub fn in_basis(weights: &'a Weights, basis: Basis) -> Self {
        let documents = basis.documents(weights);
        let lengths = documents.iter_rows().map(length).collect();
        let directions = documents.unit_rows(0..documents.rows());
        Self { weights, basis, directions, lengths, overlap: None }
    }

    /// Whether the model knows any word of any document.
    pub fn has_meaning(&self) -> bool {
        self.lengths.iter().any(|&length| length > 0.0)
    }

    pub fn scorer(&self) -> Scorer<'_> {
        let spelt =
            self.overlap.as_ref().map(|overlap| Spelt::new(&overlap.spellings, self.weights));
        Scorer { space: self, probe: Probe::new(self.weights), spelt }
    }

    /// Where the model knows no word of one document, overlap is all that there is to go by.
    fn meaning_share(&self, document: usize, other: usize) -> f64 {
        match self.overlap {
            None => 1.0,
            Some(_) if self.lengths[document] == 0.0 || self.lengths[other] == 0.0 => 0.0,
            Some(_) => MEANING_SHARE,
        }
    }

    /// What a word of each document adds to their score for each unit of weight, and how alike the
    /// words are. Over all pairs of words, the parts sum to the score.
    pub(super) fn part(&self, [document, other]: [usize; 2], words: [u32; 2]) -> (f64, f64) {
        let share = self.meaning_share(document, other);
        let [vector, other_vector] = words.map(|word| self.basis.word(word).unwrap_or_default());
        let lengths = self.lengths[document] * self.lengths[other];
        let mut part = share * inner(vector, other_vector) * inverse(lengths);
        let mut likeness = cosine(vector, other_vector);
        if let Some(Overlap { spellings, scales }) = &self.overlap {
            let (product, spelt) = spellings.compare(words[0], words[1]);
            part += (1.0 - share) * product * scales[document] * scales[other];
            likeness = likeness.max(spelt);
        }
        (part, likeness)
    }
}

/// One thread's buffers for comparing documents of a [`Space`].
pub struct Scorer<'a> {
    space: &'a Space<'a>,
    probe: Probe<'a>,
    spelt: Option<Spelt<'a>>,
}

impl Scorer<'_> {
    pub fn compare(&mut self, document: usize, other: usize) -> Pair {
        let Space { directions, lengths, overlap, .. } = self.space;
        let (row, other_row) = (directions.row(document), directions.row(other));
        let meaning = cosine(row, other_row);
        let score = self.score(document, other, meaning);
        let pair = Pair { score, ..self.probe.compare(document, other) };
        if overlap.is_some() {
            return pair;
        }
        let (a, b) = (lengths[document], lengths[other]);
        let euclidean = libm::sqrt((a * a + b * b - 2.0 * a * b * meaning).max(0.0));
        Pair { cosine: meaning, euclidean, ..pair }
    }

    /// The score of two documents, given their cosine by meaning.
    pub(super) fn score(&mut self, document: usize, other: usize, meaning: f64) -> f64 {
        let (Some(spelt), Some(Overlap { scales, .. })) = (&mut self.spelt, &self.space.overlap)
        else {
            return meaning;
        };
        let overlap = spelt.product(document, other) * scales[document] * scales[other];
        let share = self.space.meaning_share(document, other);
        ((1.0 - share) * overlap + share * meaning).min(1.0)
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec;

    use super::*;
    use crate::{
        container::{Kind, Manifest},
        corpus::{Corpus, Sequences},
        weights::{Counts, Weighting},
    };

    #[test]
    fn the_parts_of_all_word_pairs_sum_to_the_score() {
        let words: Interner =
            ["반도체", "시스템반도체", "오르다", "뛰다", "2024"].into_iter().collect();
        let mut sequences = Sequences::default();
        for document in [[0, 2, 4, 4], [1, 3, 3, 4]] {
            document.into_iter().for_each(|word| sequences.push(word));
            sequences.end_sentence();
            sequences.end_document();
        }
        let corpus = Corpus { words, counts: vec![1; 5], sequences };
        let vectors = Matrix::new(vec![1.0, 0.0, 1.0, 2.0, 0.5, 3.0], 2);
        let known = ["반도체", "오르다", "뛰다"].into_iter().collect();
        let manifest = Manifest::new(Kind::Embeddings, "");
        let model = Embeddings {
            manifest,
            words: known,
            counts: vec![],
            vectors,
            subwords: None,
            outputs: None,
        };
        let weights = Weights::new(Counts::new(&corpus, 1), Weighting::Tfidf);
        let space = Space::new(&weights, &corpus.words, &model);
        let mut sum = 0.0;
        for (word, weight) in weights.row(0) {
            let part = |(other, of_other)| weight * of_other * space.part([0, 1], [word, other]).0;
            sum += weights.row(1).map(part).sum::<f64>();
        }
        let score = space.scorer().compare(0, 1).score;
        assert!((0.3..0.9).contains(&score) && (sum - score).abs() < 1e-6, "{sum}, {score}");
    }
}
