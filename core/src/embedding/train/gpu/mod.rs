//! Training on a GPU, with a result that doesn't depend on how many threads the hardware runs.
//!
//! The vectors stand still for a batch of examples, while its changes are added up as fixed-point
//! integers, whose sum is the same in any order. A frequent word would then take thousands of steps
//! from one place and overshoot. So its sum is scaled down to what is stable, and a part of it
//! is carried into its next batch as momentum, which wins back the pace that scaling loses.

mod tables;

use alloc::vec::Vec;
use core::ops::Range;

use tables::Tables;

use super::{Backend, Plan, example::Loss, schedule::parts, skipgram::Examples};
use crate::{
    compute::{
        GpuError,
        gpu::{Gpu, Readback},
    },
    job::parallel,
    math::Matrix,
};

/// Some 600,000 invocations at 100 dimensions, which is twice what the widest cards run at once.
const FULL_BATCH: usize = 32_768;
/// Examples times dimensions. It keeps a submission short on a slow card.
const LARGEST_BATCH: usize = FULL_BATCH * 512;
/// With fewer batches in all, frequent words don't get far enough.
const FEWEST_BATCHES: u64 = 480;
/// They are generated side by side, while the card works on those before.
const BATCHES_IN_A_SLICE: usize = 16;

pub struct GpuTrainer<'a> {
    plan: &'a Plan<'a>,
    tables: Tables,
    batches: [Examples; BATCHES_IN_A_SLICE],
    last_loss: Option<Readback<u32>>,
}

fn batch_capacity(plan: &Plan) -> usize {
    FULL_BATCH.min(LARGEST_BATCH / plan.dim)
}

fn pieces_in_a_full_batch(plan: &Plan) -> u64 {
    (batch_capacity(plan) / plan.most_examples_in_a_piece).max(1) as u64
}

fn pieces_in_a_batch(plan: &Plan) -> u64 {
    (plan.schedule.pieces() / FEWEST_BATCHES).clamp(1, pieces_in_a_full_batch(plan))
}

pub fn fills_a_card(plan: &Plan) -> bool {
    4 * pieces_in_a_batch(plan) >= pieces_in_a_full_batch(plan)
}

impl<'a> GpuTrainer<'a> {
    pub fn new(plan: &'a Plan<'a>, gpu: &Gpu) -> Result<Self, GpuError> {
        let tables = Tables::new(gpu, plan.counts.len(), plan.dim, batch_capacity(plan))?;
        tables.set_inputs(|word, vector| plan.first_vector(word, vector));
        Ok(Self { plan, tables, batches: Default::default(), last_loss: None })
    }
}

impl Backend for GpuTrainer<'_> {
    fn pieces_in_a_slice(&self) -> u64 {
        pieces_in_a_batch(self.plan) * BATCHES_IN_A_SLICE as u64
    }

    async fn train(&mut self, pieces: Range<u64>) -> Result<Loss, GpuError> {
        let plan = self.plan;
        let batches = parts(pieces, pieces_in_a_batch(plan)).zip(&mut self.batches);
        let generated: Vec<_> = parallel::map(batches, |(pieces, examples)| {
            let rate = plan.schedule.rate(pieces.start);
            examples.list.clear();
            pieces.for_each(|piece| plan.generate(piece, examples));
            (&examples.list, rate)
        });
        for (examples, rate) in generated {
            examples.chunks(batch_capacity(plan)).for_each(|batch| self.tables.update(batch, rate));
        }
        tables::loss(self.last_loss.replace(self.tables.take_loss())).await
    }

    async fn finish(self) -> Result<(Matrix, Loss), GpuError> {
        Ok((self.tables.inputs().await?, tables::loss(self.last_loss).await?))
    }
}
