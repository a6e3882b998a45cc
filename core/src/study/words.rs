//! Word scores, which need no tokenizer.

use alloc::{rc::Rc, string::String, vec::Vec};

use serde::{Deserialize, Serialize};

use super::{Error, Note, Report, Study, limit};
use crate::{
    discover::{self, Pieces, Scores, Statistics},
    job::Job,
    table::Table,
    text::{Script, counted_form},
};

/// Rows of `word`, `count`, `left_variety`, `right_variety`, `left_entropy`, `right_entropy` and
/// `cohesion`. A ranking also has the `score` that orders it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct WordsRequest {
    /// Strings to report whatever their scores, in place of the ranking.
    pub words: Vec<String>,
    /// By default 5, and less for a short text.
    pub min_count: Option<u64>,
    /// By default 100.
    pub top: Option<usize>,
}

/// A row for each letter of the phrase: `character`; `right_entropy`, `right_variety` and
/// `right_count` of the string `ending` there; and `left_entropy`, `left_variety` and `left_count`
/// of the string `starting` there.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct EntropyCurveRequest {
    pub phrase: String,
}

const LONGEST_PHRASE: usize = 1000;

impl Study {
    pub(super) async fn words(
        &mut self,
        request: &WordsRequest,
        job: Job<'_>,
    ) -> Result<Report, Error> {
        if !request.words.is_empty() {
            return self.given_words(&request.words, job).await;
        }
        let statistics = self.statistics(job).await?;
        let min_count = request.min_count.unwrap_or_else(|| statistics.default_min_count());
        let (rows, total) =
            discover::rank(&statistics, min_count, limit(request.top, 100), job).await?;
        let table = Table::new("words").with_text("word", rows.iter().map(|row| &row.word));
        let table = with_scores(table, rows.iter().map(|row| &row.scores));
        let note = match total {
            0 if statistics.total() == 0 => Some(Note::NoWords),
            0 if min_count <= 1 => Some(Note::OnlyLongEojeols),
            0 => Some(Note::AllTooRare { min_count }),
            _ => Note::cut(rows.len(), total),
        };
        Ok(Report::new(table.with_reals("score", rows.iter().map(|row| row.score)))
            .with_note(note)
            .with_note(statistics.is_pruned().then_some(Note::RareStringsPruned)))
    }

    async fn given_words(&mut self, typed: &[String], job: Job<'_>) -> Result<Report, Error> {
        let words: Vec<_> = typed.iter().map(|word| counted_form(word)).collect();
        if words.iter().any(String::is_empty) {
            return Err(Error::EmptyQuery);
        }
        let (mut scores, mut is_pruned) = (Vec::new(), false);
        for word in &words {
            let statistics = if word.contains(|c| Script::of(c) == Script::Symbol) {
                Rc::new(
                    Statistics::read::<Error>(self.source()?, Pieces::spelling(word), job).await?,
                )
            } else {
                self.statistics(job).await?
            };
            scores.push(statistics.scorer().scores(word));
            is_pruned |= statistics.is_pruned();
        }
        let mut report =
            Report::new(with_scores(Table::new("words").with_text("word", &words), scores.iter()));
        let unseen = words.into_iter().zip(scores).filter(|(_, scores)| scores.count == 0);
        report.notes.extend(unseen.map(|(word, _)| Note::AtNoEdge { word }));
        Ok(report.with_note(is_pruned.then_some(Note::RareStringsPruned)))
    }

    pub(super) async fn entropy_curve(
        &mut self,
        request: &EntropyCurveRequest,
        job: Job<'_>,
    ) -> Result<Report, Error> {
        Error::check_range("phrase length", request.phrase.chars().count(), 0, LONGEST_PHRASE)?;
        let curve = discover::entropy_curve(&*self.statistics(job).await?, &request.phrase);
        let forward = || curve.iter().map(|point| &point.forward);
        let backward = || curve.iter().map(|point| &point.backward);
        let table = Table::new("entropy")
            .with_text("character", curve.iter().map(|point| point.character))
            .with_text("ending", forward().map(|(string, _)| string))
            .with_integers("right_count", forward().map(|(_, scores)| scores.count))
            .with_integers("right_variety", forward().map(|(_, scores)| scores.right.variety))
            .with_reals("right_entropy", forward().map(|(_, scores)| scores.right.entropy))
            .with_text("starting", backward().map(|(string, _)| string))
            .with_integers("left_count", backward().map(|(_, scores)| scores.count))
            .with_integers("left_variety", backward().map(|(_, scores)| scores.left.variety))
            .with_reals("left_entropy", backward().map(|(_, scores)| scores.left.entropy));
        Ok(Report::new(table))
    }
}

pub(super) fn with_scores<'a>(
    table: Table,
    rows: impl Iterator<Item = &'a Scores> + Clone,
) -> Table {
    table
        .with_integers("count", rows.clone().map(|scores| scores.count))
        .with_integers("left_variety", rows.clone().map(|scores| scores.left.variety))
        .with_integers("right_variety", rows.clone().map(|scores| scores.right.variety))
        .with_reals("left_entropy", rows.clone().map(|scores| scores.left.entropy))
        .with_reals("right_entropy", rows.clone().map(|scores| scores.right.entropy))
        .with_reals("cohesion", rows.map(|scores| scores.cohesion))
}
