//! Pairs of like documents as tables.

use alloc::vec::Vec;

use super::{Error, sides::Sides};
use crate::{
    job::{Job, Stage, parallel},
    similarity::{Pair, Space, explain},
    table::Table,
    weights::Weights,
};

const WORD_PAIRS: usize = 8;

pub(super) fn numbers(name: &str, sides: &Sides, pairs: &[Pair]) -> Table {
    let found = pairs.iter().map(|pair| pair.other - sides.targets.start + 1);
    if sides.is_search {
        return Table::new(name).with_integers("doc", found);
    }
    let documents = pairs.iter().map(|pair| pair.document + 1);
    Table::new(name).with_integers("doc", documents).with_integers("other", found)
}

pub(super) fn with_measures(table: Table, pairs: &[Pair]) -> Table {
    table
        .with_reals("score", pairs.iter().map(|pair| pair.score))
        .with_reals("cosine", pairs.iter().map(|pair| pair.cosine))
        .with_reals("euclidean", pairs.iter().map(|pair| pair.euclidean))
        .with_reals("jaccard", pairs.iter().map(|pair| pair.jaccard))
}

pub(super) async fn word_pairs(
    sides: &Sides,
    weights: &Weights,
    space: Option<&Space<'_>>,
    pairs: &[Pair],
    job: Job<'_>,
) -> Result<Table, Error> {
    let (mut matches, mut rows, size) = (Vec::new(), Vec::new(), 32 * parallel::threads());
    for (done, slice) in (0..).step_by(size).zip(pairs.chunks(size)) {
        job.step(Stage::Comparing, done, pairs.len() as u64).await?;
        let found = parallel::map(slice, |pair| explain(weights, space, pair, WORD_PAIRS));
        for (&pair, words) in slice.iter().zip(found) {
            rows.extend(words);
            matches.resize(rows.len(), pair);
        }
    }
    let words = &sides.corpus.words;
    Ok(numbers("word_pairs", sides, &matches)
        .with_reals("score", matches.iter().map(|pair| pair.score))
        .with_text("word", rows.iter().map(|row| &words[row.word]))
        .with_text("other_word", rows.iter().map(|row| &words[row.other_word]))
        .with_reals("similarity", rows.iter().map(|row| row.similarity))
        .with_reals("part", rows.iter().map(|row| row.part)))
}
