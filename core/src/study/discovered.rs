use alloc::{string::String, vec::Vec};

use serde::{Deserialize, Serialize};

use super::{Error, Note, Report, Study, limit, words::with_scores};
use crate::{
    job::Job,
    table::{Table, Values},
};

/// The words that discovery keeps whole, the most frequent first, less the rejected ones: `word`,
/// the scores of [`super::WordsRequest`], `spaced`, `particles` and `tagger_split`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DiscoveredRequest {
    pub min_count: u64,
    /// By default 100.
    pub top: Option<usize>,
}

const PARTICLES_SHOWN: usize = 6;

impl Study {
    pub(super) async fn discovered(
        &mut self,
        request: &DiscoveredRequest,
        job: Job<'_>,
    ) -> Result<Report, Error> {
        let is_on = self.discovers()?;
        let mut rows = if is_on { self.accepted_words(job).await? } else { Vec::new() };
        let found = rows.len();
        rows.retain(|row| row.scores.count >= request.min_count);
        let total = rows.len();
        rows.truncate(limit(request.top, 100));
        let note = match (found, total) {
            _ if !is_on => Some(Note::DiscoveryOff),
            (0, _) => Some(Note::NothingDiscovered),
            (_, 0) => Some(Note::AllTooRare { min_count: request.min_count }),
            _ => Note::cut(rows.len(), total),
        };
        let particles = |all: &[String]| all.iter().take(PARTICLES_SHOWN).cloned().collect();
        let table = Table::new("discovered").with_text("word", rows.iter().map(|row| &row.word));
        let table = with_scores(table, rows.iter().map(|row| &row.scores))
            .with_integers("spaced", rows.iter().map(|row| row.spaced))
            .with(
                "particles",
                Values::Words(rows.iter().map(|row| particles(&row.particles)).collect()),
            )
            .with_text("tagger_split", rows.iter().map(|row| &row.tagger_split));
        Ok(Report::new(table).with_note(note))
    }
}
