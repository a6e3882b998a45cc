//! One pass over a source.

use alloc::vec::Vec;

use super::{Documents, ImportError, Source};
use crate::job::{Cancelled, Job, Stage, parallel};

/// Gives each batch to one of the `workers`, then each result to `collect` with its worker,
/// in the documents' order.
pub async fn scan<W: Send, R: Send, E: From<ImportError> + From<Cancelled>>(
    source: &dyn Source,
    (job, stage): (Job<'_>, Stage),
    workers: &mut [W],
    work: impl Fn(&mut W, &Documents) -> R + Sync,
    mut collect: impl FnMut(&mut W, R) -> Result<(), E>,
) -> Result<(), E> {
    // Threads wait for each other at the end of a slice, so theirs hold several batches each.
    let slice = if workers.len() == 1 { 1 } else { 6 * workers.len() };
    let mut batches = source.batches().fuse();
    let (mut done, total) = (0, source.bytes());
    loop {
        job.step(stage, done.min(total), total).await?;
        let results = parallel::share(workers, batches.by_ref().take(slice), |worker, batch| {
            batch.map(|batch| (batch.bytes(), work(worker, &batch)))
        });
        if results.is_empty() {
            return Ok(());
        }
        for (worker, result) in results {
            let (bytes, result) = result?;
            done += bytes as u64;
            collect(&mut workers[worker], result)?;
        }
    }
}

/// Reads all the documents into memory.
pub async fn hold<E: From<ImportError> + From<Cancelled>>(
    source: &dyn Source,
    (job, stage): (Job<'_>, Stage),
) -> Result<Vec<Documents>, E> {
    let (mut batches, mut done, total) = (Vec::new(), 0, source.bytes());
    for batch in source.batches() {
        job.step(stage, done.min(total), total).await?;
        let batch = batch?.into_owned();
        done += batch.bytes() as u64;
        batches.push(batch);
    }
    Ok(batches)
}
