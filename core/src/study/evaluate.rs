//! The open vectors' scores on a test file.

use alloc::{string::String, vec, vec::Vec};

use serde::{Deserialize, Serialize};

use super::{Error, Report, Study, limit, models::vectors_of};
use crate::{
    evaluate::{Score, ScoredPair, Test, TestError, analogies, correlations, word_pairs},
    job::Job,
    similarity::Space,
    table::Table,
    weights::{Counts, Weighting, Weights},
};

/// gensim's.
const DEFAULT_WORDS: usize = 300_000;

/// Rows of `section`, `measure`, `score`, `used` and `total`, the overall score first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct EvaluateRequest {
    /// The test file's.
    pub text: String,
    /// Analogies are asked and answered among so many of the most frequent words.
    pub words: Option<usize>,
}

impl Study {
    pub(super) async fn evaluate(
        &mut self,
        request: &EvaluateRequest,
        job: Job<'_>,
    ) -> Result<Report, Error> {
        let model = &vectors_of(&mut self.model)?.embeddings;
        let scores = match Test::parse(&request.text)? {
            Test::Analogies(sections) => {
                analogies(model, &sections, limit(request.words, DEFAULT_WORDS), job).await?
            }
            Test::WordPairs(pairs) => word_pairs(model, &pairs)?,
            Test::SentencePairs(pairs) => self.sentence_pairs(&pairs, job).await?,
        };
        if scores.is_empty() {
            return Err(TestError::NothingKnown.into());
        }
        let table = Table::new("evaluation")
            .with_text("section", scores.iter().map(|each| each.section))
            .with_text("measure", scores.iter().map(|each| each.measure))
            .with_reals("score", scores.iter().map(|each| each.score))
            .with_integers("used", scores.iter().map(|each| each.used))
            .with_integers("total", scores.iter().map(|each| each.total));
        Ok(Report { tables: vec![table], notes: Vec::new() })
    }

    /// By the `score` of [`super::Request::Similar`].
    async fn sentence_pairs(
        &mut self,
        pairs: &[ScoredPair<'_>],
        job: Job<'_>,
    ) -> Result<Vec<Score<'static>>, Error> {
        let sentences = Vec::from_iter(pairs.iter().flat_map(|pair| pair.texts.map(String::from)));
        let corpus = self.reader_of(&sentences)?.corpus(job).await?;
        let weights = Weights::new(Counts::new(&corpus, 1), Weighting::default());
        let space = Space::new(&weights, &corpus.words, &vectors_of(&mut self.model)?.embeddings);
        if !space.has_meaning() {
            return Ok(Vec::new());
        }
        let mut scorer = space.scorer();
        let score = |(number, pair): (usize, &ScoredPair)| {
            [pair.gold, scorer.compare(2 * number, 2 * number + 1).score]
        };
        Ok(correlations(&Vec::from_iter(pairs.iter().enumerate().map(score)), pairs.len())?)
    }
}
