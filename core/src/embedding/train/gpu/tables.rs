use alloc::{format, vec, vec::Vec};
use core::ops::Range;

use super::super::example::{Example, INPUTS, LOSS_SAMPLING, Loss, TARGETS};
use crate::{
    compute::{
        GpuError,
        gpu::{Buffer, Gpu, Kernel, Readback, Step},
    },
    math::Matrix,
};

/// The device sums the loss in whole numbers of this.
const LOSS_UNIT: f64 = 1.0 / 64.0;

type Quad = [f32; 4];

/// The input table and, after its rows, the output table, with the kernels that update them.
///
/// Tables past the binding limit are split by columns. Each example then touches each shard in the
/// same way, and no kernel needs more than one shard at a time.
pub struct Tables {
    gpu: Gpu,
    words: usize,
    dim: usize,
    shared: Shared,
    shards: Vec<Shard>,
}

/// The buffers that serve every shard, named as in the kernel.
struct Shared {
    batch: Buffer,
    examples: Buffer,
    scores: Buffer,
    tally: Buffer,
    touched: Buffer,
    loss: Buffer,
}

struct Shard {
    columns: Range<usize>,
    weights: Buffer,
    score: Kernel,
    accumulate: Kernel,
    apply: Kernel,
}

impl Tables {
    /// Zeros, for batches of up to `capacity` examples.
    pub fn new(gpu: &Gpu, words: usize, dim: usize, capacity: usize) -> Result<Self, GpuError> {
        let rows = 2 * words;
        let widest = 4 * (gpu.binding_limit() / size_of::<Quad>() / rows);
        if widest == 0 {
            return Err(GpuError::TooLarge);
        }
        let shared = Shared {
            batch: gpu.zeros::<u32>(4),
            examples: gpu.zeros::<Example>(capacity),
            scores: gpu.zeros::<[Quad; 2]>(capacity * INPUTS),
            tally: gpu.zeros::<u32>(1 + rows),
            touched: gpu.zeros::<u32>(rows),
            loss: gpu.zeros::<u32>(2),
        };
        let shard = |start| Shard::new(gpu, &shared, rows, start..dim.min(start + widest), dim);
        let shards = (0..dim).step_by(widest).map(shard).collect();
        Ok(Self { gpu: gpu.clone(), words, dim, shared, shards })
    }

    pub fn set_inputs(&self, fill: impl Fn(usize, &mut [f32])) {
        let mut vector = vec![0.0; self.dim];
        for shard in &self.shards {
            let mut values = vec![0.0; self.words * shard.stride()];
            for (word, row) in values.chunks_exact_mut(shard.stride()).enumerate() {
                fill(word, &mut vector);
                row[..shard.columns.len()].copy_from_slice(&vector[shard.columns.clone()]);
            }
            self.gpu.write(&shard.weights, &values);
        }
    }

    pub async fn inputs(&self) -> Result<Matrix, GpuError> {
        let mut vectors = vec![0.0; self.words * self.dim];
        for shard in &self.shards {
            let readback = self.gpu.read::<f32>(&shard.weights, self.words * shard.stride());
            let values = readback.values().await?;
            let rows = values.chunks_exact(shard.stride());
            for (vector, row) in vectors.chunks_exact_mut(self.dim).zip(rows) {
                vector[shard.columns.clone()].copy_from_slice(&row[..shard.columns.len()]);
            }
        }
        Ok(Matrix::new(vectors, self.dim))
    }

    pub fn update(&self, examples: &[Example], rate: f32) {
        let count = examples.len();
        self.gpu.write(&self.shared.batch, &[count as u32, rate.to_bits(), self.words as u32]);
        self.gpu.write(&self.shared.examples, examples);
        let most_touched = (count * (INPUTS + TARGETS)).min(2 * self.words);
        let scoring = self.shards.iter().map(|shard| Step::Run(&shard.score, count * INPUTS));
        let moving = self.shards.iter().flat_map(|shard| {
            let quads = shard.stride() / 4;
            [
                Step::Run(&shard.accumulate, count * quads),
                Step::Run(&shard.apply, most_touched * quads),
            ]
        });
        self.gpu.submit(scoring.chain(moving).chain([Step::Clear(&self.shared.tally)]));
    }

    /// The loss since the last call, for [`loss`] to await.
    pub fn take_loss(&self) -> Readback<u32> {
        let readback = self.gpu.read(&self.shared.loss, 2);
        self.gpu.submit([Step::Clear(&self.shared.loss)]);
        readback
    }
}

pub async fn loss(taken: Option<Readback<u32>>) -> Result<Loss, GpuError> {
    let Some(taken) = taken else { return Ok(Loss::default()) };
    let values = taken.values().await?;
    Ok(Loss { sum: f64::from(values[0]) * LOSS_UNIT, pairs: values[1].into() })
}

impl Shard {
    fn new(gpu: &Gpu, shared: &Shared, rows: usize, columns: Range<usize>, dim: usize) -> Self {
        let quads = columns.len().div_ceil(4);
        let (weights, changes) = (gpu.zeros::<Quad>(rows * quads), gpu.zeros::<Quad>(rows * quads));
        let shape = gpu.zeros::<u32>(4);
        gpu.write(
            &shape,
            &[quads as u32, (columns.start == 0).into(), (columns.end == dim).into()],
        );

        let source = format!(
            "const INPUTS = {INPUTS}u; const TARGETS = {TARGETS}u;
            const LOSS_SAMPLING = {LOSS_SAMPLING}u; const LOSS_UNIT = {LOSS_UNIT:?};\n{}",
            include_str!("../update.wgsl")
        );
        let Shared { batch, examples, scores, tally, touched, loss } = shared;
        let by_binding =
            [batch, &shape, examples, &weights, scores, tally, touched, &changes, loss];
        let kernel = |entry_point, bindings: &[u32]| {
            let buffers = bindings.iter().map(|&binding| (binding, by_binding[binding as usize]));
            gpu.kernel(&source, entry_point, &Vec::from_iter(buffers))
        };
        Self {
            score: kernel("score", &[0, 1, 2, 3, 4, 5, 6, 8]),
            accumulate: kernel("accumulate", &[0, 1, 2, 3, 4, 5, 7]),
            apply: kernel("apply", &[0, 1, 3, 5, 6, 7]),
            columns,
            weights,
        }
    }

    fn stride(&self) -> usize {
        self.columns.len().next_multiple_of(4)
    }
}
