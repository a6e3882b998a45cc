use core::{
    ops::Range,
    sync::atomic::{AtomicUsize, Ordering},
};

use super::{Backend, Plan, example::Loss, skipgram::Examples, update::update};
use crate::{
    compute::{GpuError, cpu::SharedRows},
    job::parallel,
    math::Matrix,
};

/// Threads meet this often, on the slowest vector unit too well within a tenth of a second.
const SLICE_SECONDS: f64 = 0.01;

/// Each thread takes the next piece of text and updates the shared tables at once.
pub struct CpuTrainer<'a> {
    plan: &'a Plan<'a>,
    inputs: SharedRows,
    outputs: SharedRows,
}

impl<'a> CpuTrainer<'a> {
    /// `None` if the memory can't be had.
    pub fn new(plan: &'a Plan<'a>) -> Option<Self> {
        let inputs =
            SharedRows::new(plan.words, plan.dim, |word, row| plan.first_vector(word, row))?;
        let outputs = SharedRows::new(plan.words, plan.dim, |_, _| ())?;
        Some(Self { plan, inputs, outputs })
    }
}

impl Backend for CpuTrainer<'_> {
    fn pieces_in_a_slice(&self) -> u64 {
        ((SLICE_SECONDS / self.plan.piece_seconds) as u64).max(1) * parallel::threads() as u64
    }

    async fn train(&mut self, pieces: Range<u64>) -> Result<Loss, GpuError> {
        let taken = AtomicUsize::new(0);
        let take = || pieces.clone().nth(taken.fetch_add(1, Ordering::Relaxed));
        let losses = parallel::map(0..parallel::threads(), |_| {
            let (mut examples, mut loss) = (Examples::default(), Loss::default());
            while let Some(piece) = take() {
                examples.list.clear();
                self.plan.generate(piece, &mut examples);
                let rate = self.plan.schedule.rate(piece);
                loss += update(&self.inputs, &self.outputs, &examples.list, rate);
            }
            loss
        });
        let mut total = Loss::default();
        losses.into_iter().for_each(|loss| total += loss);
        Ok(total)
    }

    async fn finish(self) -> Result<(Matrix, Loss), GpuError> {
        drop(self.outputs);
        Ok((self.inputs.into_matrix(), Loss::default()))
    }
}
