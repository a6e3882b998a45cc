use alloc::{vec, vec::Vec};
use core::ops::Range;

use super::{Backend, Plan, copies::Copies, example::Loss, skipgram::Examples, update::update};
use crate::{
    compute::{GpuError, cpu::SharedRows},
    job::parallel,
    math::Matrix,
};

/// Threads meet this often, on the slowest vector unit too well within a tenth of a second.
const SLICE_SECONDS: f64 = 0.015;

/// Each thread takes the next piece of text and updates the tables at once.
pub struct CpuTrainer<'a> {
    plan: &'a Plan<'a>,
    copies: Copies,
    inputs: SharedRows,
    outputs: SharedRows,
    /// Each thread's number and scratch space.
    workers: Vec<(usize, Examples)>,
}

impl<'a> CpuTrainer<'a> {
    /// `None` if the memory can't be had.
    pub fn new(plan: &'a Plan<'a>) -> Option<Self> {
        let threads = parallel::threads();
        let copies = Copies::new(plan.counts, plan.schedule.epochs, threads);
        let first_vector = |row, vector: &mut [f32]| plan.first_vector(copies.word_of(row), vector);
        let (inputs, outputs) = parallel::join(
            || SharedRows::new(copies.rows(), plan.dim, first_vector),
            || SharedRows::new(copies.rows(), plan.dim, |_, _| ()),
        );
        let workers = (0..threads).map(|thread| (thread, Examples::default())).collect();
        Some(Self { plan, copies, inputs: inputs?, outputs: outputs?, workers })
    }
}

impl Backend for CpuTrainer<'_> {
    fn pieces_in_a_slice(&self) -> u64 {
        ((SLICE_SECONDS / self.plan.piece_seconds) as u64).max(1) * self.workers.len() as u64
    }

    async fn train(&mut self, pieces: Range<u64>) -> Result<Loss, GpuError> {
        let Self { plan, copies, inputs, outputs, workers } = self;
        let losses = parallel::share(workers, pieces, |(thread, examples), piece| {
            examples.list.clear();
            plan.generate(piece, examples);
            copies.redirect(*thread, &mut examples.list);
            update(inputs, outputs, &examples.list, plan.schedule.rate(piece))
        });
        let (mut total, mut work) = (Loss::default(), vec![0; workers.len()]);
        for (thread, loss) in losses {
            total += loss;
            work[thread] += 1;
        }
        copies.average(inputs, &work);
        copies.average(outputs, &work);
        Ok(total)
    }

    async fn finish(self) -> Result<(Matrix, Loss), GpuError> {
        drop(self.outputs);
        Ok((self.inputs.into_matrix(self.plan.counts.len()), Loss::default()))
    }
}
