//! Passes over a source that count its pieces.

use alloc::vec::Vec;

use super::{Item, Pieces, Statistics, Tally};
use crate::{
    import::{Documents, ImportError, Source},
    job::{Cancelled, Job, Stage, parallel},
};

/// Hands over the batches in order, reading each while the one before is at work.
async fn each_batch<E: From<ImportError> + From<Cancelled>>(
    source: &dyn Source,
    job: Job<'_>,
    mut work: impl FnMut(&Documents) + Send,
) -> Result<(), E> {
    let (mut batches, mut done, total) = (source.batches(), 0, source.bytes());
    let mut next = batches.next();
    while let Some(batch) = next.transpose()? {
        job.step(Stage::Reading, done.min(total), total).await?;
        done += batch.bytes() as u64;
        (next, ()) = parallel::join(|| batches.next(), || work(&batch));
    }
    Ok(())
}

impl Statistics {
    pub async fn read<E: From<ImportError> + From<Cancelled>>(
        source: &dyn Source,
        pieces: Pieces,
        job: Job<'_>,
    ) -> Result<Self, E> {
        let mut tally = Tally::new(pieces);
        each_batch::<E>(source, job, |batch| tally.add(batch)).await?;
        job.step(Stage::Discovering, 0, 0).await?;
        Ok(tally.finish())
    }
}

/// A corpus as a stream of pieces or, if it is very large, batches from all over it.
#[derive(Debug, Default)]
pub struct Sample {
    pub pieces: Pieces,
    pub stream: Vec<Item>,
}

impl Sample {
    const TEXT_BYTES: u64 = 150 << 20;
    /// Only text of an unknown size, or with hardly a word repeated, gets this far.
    const MEMORY_BYTES: usize = 400 << 20;
    /// An item with its place in an index, and room to grow.
    const ITEM_WEIGHT: usize = 16;

    pub async fn read<E: From<ImportError> + From<Cancelled>>(
        source: &dyn Source,
        job: Job<'_>,
    ) -> Result<Self, E> {
        let mut sample = Self::default();
        let mut turns = (0..source.bytes().div_ceil(Self::TEXT_BYTES).max(1)).cycle();
        let add = |batch: &Documents| {
            let weight = sample.pieces.total_weight() + sample.stream.len() * Self::ITEM_WEIGHT;
            if turns.next() == Some(0) && weight < Self::MEMORY_BYTES {
                sample.pieces.read(batch, &mut sample.stream);
            }
        };
        each_batch::<E>(source, job, add).await?;
        Ok(sample)
    }
}
