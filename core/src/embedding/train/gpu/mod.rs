//! Training on a GPU, with a result that doesn't depend on how many threads the hardware runs.
//!
//! The vectors stand still for a batch of examples, while its changes are added up as fixed-point
//! integers, whose sum is the same in any order. A frequent word would then take thousands of steps
//! from one place and overshoot. So its sum is scaled down to what is stable, and a part of it
//! is carried into its next batch as momentum, which wins back the pace that scaling loses.
//! Most of the scaling is needed in one direction only, which `common.wgsl` finds.

mod tables;

use alloc::vec::Vec;
use core::ops::Range;

use tables::{Layout, Tables};

use super::{
    Backend, Learnt, Plan,
    generator::{Scratch, Yield},
    schedule::{PIECE_TOKENS, parts},
};
use crate::{
    compute::{
        GpuError,
        gpu::{Gpu, Readback},
    },
    container::Loss,
    job::parallel,
};

/// Some 600,000 invocations at 100 dimensions, which is twice what the widest cards run at once.
const FULL_BATCH: usize = 32_768;
/// Examples times dimensions. It keeps a submission short on a slow card.
const LARGEST_BATCH: usize = FULL_BATCH * 512;
/// They fill half of the smallest binding.
const MOST_MEMBERS: usize = 1 << 23;
/// With fewer batches in all, frequent words don't get far enough.
const FEWEST_BATCHES: u64 = 480;
/// Steps from vectors that stand still get less far. This much more rate reaches the CPU's loss.
const CATCH_UP: f32 = 1.2;
/// They are generated side by side, while the card works on those before.
const BATCHES_IN_A_SLICE: usize = 16;

pub struct GpuTrainer<'a> {
    plan: &'a Plan<'a>,
    tables: Tables,
    batches: [Scratch; BATCHES_IN_A_SLICE],
    last_loss: Option<Readback<u32>>,
}

fn batch_capacity(plan: &Plan) -> usize {
    FULL_BATCH.min(LARGEST_BATCH / plan.dim)
}

fn pieces_in_a_full_batch(plan: &Plan) -> u64 {
    let Yield { examples, members, .. } = plan.most_in_a_piece;
    (batch_capacity(plan) / examples).min(MOST_MEMBERS / members.max(1)).max(1) as u64
}

fn pieces_in_a_batch(plan: &Plan) -> u64 {
    (plan.schedule.pieces() / FEWEST_BATCHES).clamp(1, pieces_in_a_full_batch(plan))
}

pub fn fills_a_card(plan: &Plan) -> bool {
    4 * pieces_in_a_batch(plan) >= pieces_in_a_full_batch(plan)
}

/// The load up to which a row takes whole steps across the common direction. A load bounds the
/// curvature as if all of a row's partners lay along one line, and the more words and dimensions
/// there are, the less they do.
fn stable_load(plan: &Plan) -> f32 {
    (plan.counts.len() as f32 / 200.0).min(1.5 * plan.dim as f32).clamp(10.0, 150.0)
}

impl<'a> GpuTrainer<'a> {
    pub fn new(plan: &'a Plan<'a>, gpu: &Gpu) -> Result<Self, GpuError> {
        let pieces = pieces_in_a_batch(plan) as usize;
        let layout = Layout {
            inputs: plan.input_rows(),
            outputs: plan.counts.len(),
            dim: plan.dim,
            batch: Yield {
                examples: batch_capacity(plan),
                bags: pieces * plan.most_in_a_piece.bags,
                members: pieces * plan.most_in_a_piece.members,
            },
        };
        let tables = Tables::new(gpu, layout, stable_load(plan))?;
        tables.set_inputs(|row, vector| plan.first_vector(row, vector));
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
        let generated: Vec<_> = parallel::map(batches, |(pieces, scratch)| {
            let rate = CATCH_UP * plan.schedule.rate(pieces.start);
            scratch.examples.clear();
            // A negative that came round again would only add to its row's load.
            pieces.for_each(|piece| plan.generate(piece, PIECE_TOKENS, scratch));
            (&scratch.examples, rate)
        });
        generated.into_iter().for_each(|(examples, rate)| self.tables.update(examples, rate));
        tables::loss(self.last_loss.replace(self.tables.take_loss())).await
    }

    async fn finish(self) -> Result<(Learnt, Loss), GpuError> {
        let (plan, first_output) = (self.plan, self.plan.input_rows());
        let inputs = self.tables.rows(0..plan.input_counts().len()).await?;
        let outputs = match plan.keeps_outputs() {
            true => Some(self.tables.rows(first_output..first_output + plan.counts.len()).await?),
            false => None,
        };
        Ok((Learnt { inputs, outputs }, tables::loss(self.last_loss).await?))
    }
}
