use alloc::{rc::Rc, vec::Vec};

use serde::{Deserialize, Serialize};

use super::{Error, Note, Report, Study, limit};
use crate::{
    corpus::Corpus,
    job::Job,
    keywords::{self, Keyword, RankBy},
    table::Table,
    weights::{Counts, Weighting, Weights},
};

/// Rows of `word`, `count`, `docs` and `tfidf`, after `doc` if they are for each document.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeywordsRequest {
    /// The words in a phrase.
    pub ngram: usize,
    pub per_document: bool,
    /// By default the count, and within a document TF-IDF.
    pub rank_by: Option<RankBy>,
    pub weighting: Weighting,
    pub min_count: u64,
    /// By default 100, or 10 for each document.
    pub top: Option<usize>,
}

impl Default for KeywordsRequest {
    fn default() -> Self {
        Self {
            ngram: 1,
            per_document: false,
            rank_by: None,
            weighting: Weighting::Tfidf,
            min_count: 1,
            top: None,
        }
    }
}

const LONGEST_NGRAM: usize = 10;

impl Study {
    pub(super) async fn keywords(
        &mut self,
        request: &KeywordsRequest,
        job: Job<'_>,
    ) -> Result<Report, Error> {
        Error::check_range("ngram", request.ngram, 1, LONGEST_NGRAM)?;
        let words = self.corpus(job).await?;
        let corpus =
            if request.ngram == 1 { words.clone() } else { Rc::new(words.ngrams(request.ngram)) };
        let weights = Weights::new(Counts::new(&corpus, request.min_count), request.weighting);
        let report = if request.per_document {
            per_document(request, &corpus, &weights)
        } else {
            overall(request, &corpus, &weights)
        };
        Ok(report.with_note(if corpus.words.is_empty() && !words.words.is_empty() {
            Some(Note::NoNgrams { length: request.ngram })
        } else {
            why_empty(&corpus, request.min_count)
        }))
    }
}

pub(super) fn why_empty(corpus: &Corpus, min_count: u64) -> Option<Note> {
    if corpus.words.is_empty() {
        return Some(Note::NoWords);
    }
    (corpus.words_with_count(min_count) == 0).then_some(Note::AllTooRare { min_count })
}

fn overall(request: &KeywordsRequest, corpus: &Corpus, weights: &Weights) -> Report {
    let mut rows = keywords::of_corpus(weights);
    keywords::rank(&mut rows, request.rank_by.unwrap_or(RankBy::Count), limit(request.top, 100));
    Report::new(with_keywords(Table::new("keywords"), corpus, &rows))
        .with_note(Note::cut(rows.len(), weights.counts.words()))
}

fn per_document(request: &KeywordsRequest, corpus: &Corpus, weights: &Weights) -> Report {
    let (mut numbers, mut rows, mut own) = (Vec::new(), Vec::new(), Vec::new());
    for document in 0..corpus.documents() {
        own.extend(keywords::of_document(weights, document));
        keywords::rank(&mut own, request.rank_by.unwrap_or(RankBy::Tfidf), limit(request.top, 10));
        rows.append(&mut own);
        numbers.resize(rows.len(), document + 1);
    }
    Report::new(with_keywords(Table::new("keywords").with_integers("doc", numbers), corpus, &rows))
}

fn with_keywords(table: Table, corpus: &Corpus, rows: &[Keyword]) -> Table {
    table
        .with_text("word", rows.iter().map(|row| &corpus.words[row.word]))
        .with_integers("count", rows.iter().map(|row| row.count))
        .with_integers("docs", rows.iter().map(|row| row.docs))
        .with_reals("tfidf", rows.iter().map(|row| row.tfidf))
}
