use alloc::{vec, vec::Vec};
use core::ops::Range;

use super::{
    Backend, Learnt, Plan,
    copies::Copies,
    generator::Scratch,
    pool::SpareRows,
    update::{Tables, update},
};
use crate::{
    compute::{GpuError, cpu::SharedRows},
    container::Loss,
    job::parallel,
};

/// Threads meet this often, on the slowest vector unit too well within a tenth of a second.
const SLICE_SECONDS: f64 = 0.015;
/// A piece of text draws negatives for this many windows, and then goes through them again. Their
/// rows are most of what training fetches from memory, or from another core's cache.
const FRESH_WINDOWS: usize = 32;

/// Each thread takes the next piece of text and updates the tables at once.
pub struct CpuTrainer<'a> {
    plan: &'a Plan<'a>,
    inputs: (SharedRows, Copies),
    outputs: (SharedRows, Copies),
    /// Each thread's number and space.
    workers: Vec<(usize, Scratch, SpareRows)>,
}

impl<'a> CpuTrainer<'a> {
    /// `None` if the memory can't be had.
    pub fn new(plan: &'a Plan<'a>) -> Option<Self> {
        let (threads, epochs) = (plan.threads, plan.schedule.epochs);
        let of_inputs = Copies::new(plan.input_counts(), plan.input_rows(), epochs, threads);
        let of_outputs = Copies::new(plan.counts, plan.counts.len(), epochs, threads);
        let first_vector =
            |row, vector: &mut [f32]| plan.first_vector(of_inputs.original(row), vector);
        let (inputs, outputs) = parallel::join(
            || SharedRows::new(of_inputs.rows(), plan.dim, first_vector),
            || SharedRows::new(of_outputs.rows(), plan.dim, |_, _| ()),
        );
        let worker = |thread| {
            Some((thread, Scratch::default(), SpareRows::new(plan.generator.bag_life(), plan.dim)?))
        };
        let workers = (0..threads).map(worker).collect::<Option<_>>()?;
        Some(Self { plan, inputs: (inputs?, of_inputs), outputs: (outputs?, of_outputs), workers })
    }
}

impl Backend for CpuTrainer<'_> {
    fn pieces_in_a_slice(&self) -> u64 {
        ((SLICE_SECONDS / self.plan.piece_seconds()) as u64).max(1) * self.workers.len() as u64
    }

    async fn train(&mut self, pieces: Range<u64>) -> Result<Loss, GpuError> {
        let Self { plan, inputs: (inputs, of_inputs), outputs: (outputs, of_outputs), workers } =
            self;
        let tables = Tables { inputs, outputs, settled_words: 0 };
        let losses = parallel::share(workers, pieces, |(thread, scratch, spare), piece| {
            scratch.examples.clear();
            plan.generate(piece, FRESH_WINDOWS, scratch);
            scratch.examples.redirect(of_inputs.redirect(*thread), of_outputs.redirect(*thread));
            update(tables, spare, &scratch.examples, plan.schedule.rate(piece))
        });
        let (mut total, mut work) = (Loss::default(), vec![0; workers.len()]);
        for (thread, loss) in losses {
            total += loss;
            work[thread] += 1;
        }
        of_inputs.average(inputs, &work);
        of_outputs.average(outputs, &work);
        Ok(total)
    }

    async fn finish(self) -> Result<(Learnt, Loss), GpuError> {
        let Self { plan, inputs: (inputs, _), outputs: (outputs, _), .. } = self;
        let outputs = plan.keeps_outputs().then(move || outputs.into_matrix(0..plan.counts.len()));
        let inputs = inputs.into_matrix(0..plan.input_counts().len());
        Ok((Learnt { inputs, outputs }, Loss::default()))
    }
}
