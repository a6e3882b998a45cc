use alloc::{format, vec, vec::Vec};
use core::ops::Range;

use super::super::{
    example::{Example, Examples, INPUTS, LOSS_SAMPLING, Member, TARGETS},
    generator::Yield,
};
use crate::{
    compute::{
        GpuError,
        gpu::{Buffer, Gpu, Kernel, Readback, Step},
    },
    container::Loss,
    math::Matrix,
};

/// The device sums the loss in whole numbers of this.
const LOSS_UNIT: f64 = 1.0 / 64.0;

type Quad = [f32; 4];

#[derive(Clone, Copy)]
pub struct Layout {
    pub inputs: usize,
    pub outputs: usize,
    pub dim: usize,
    /// The most that one batch holds.
    pub batch: Yield,
}

impl Layout {
    fn first_bag(&self) -> usize {
        self.inputs + self.outputs
    }

    fn first_common(&self) -> usize {
        self.first_bag() + self.batch.bags
    }

    fn rows(&self) -> usize {
        self.first_common() + 2
    }
}

/// The input table, the output table, a batch's bags and two common directions, row after row.
///
/// Tables past the binding limit are split by columns. Each example then touches each shard in the
/// same way, and no kernel needs more than one shard at a time.
pub struct Tables {
    gpu: Gpu,
    layout: Layout,
    stable_load: f32,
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
    bag_ends: Buffer,
    members: Buffer,
    shadows: Buffer,
}

struct Shard {
    columns: Range<usize>,
    weights: Buffer,
    score: Kernel,
    accumulate: Kernel,
    find_common: Kernel,
    project: Kernel,
    apply: Kernel,
    bags: Option<BagKernels>,
}

struct BagKernels {
    pool: Kernel,
    share_loads: Kernel,
    spread: Kernel,
}

impl Tables {
    /// All zeros.
    pub fn new(gpu: &Gpu, layout: Layout, stable_load: f32) -> Result<Self, GpuError> {
        let (rows, Layout { dim, batch, .. }) = (layout.rows(), layout);
        let widest = 4 * (gpu.binding_limit() / size_of::<Quad>() / rows);
        if widest == 0 {
            return Err(GpuError::TooLarge);
        }
        let shared = Shared {
            batch: gpu.zeros::<u32>(8),
            examples: gpu.zeros::<Example>(batch.examples),
            scores: gpu.zeros::<[Quad; 2]>(batch.examples * INPUTS),
            tally: gpu.zeros::<u32>(1 + rows),
            touched: gpu.zeros::<u32>(rows),
            loss: gpu.zeros::<u32>(2),
            bag_ends: gpu.zeros::<u32>(batch.bags.max(1)),
            members: gpu.zeros::<Member>(batch.members.max(1)),
            shadows: gpu.zeros::<Quad>(rows),
        };
        let shard = |start| Shard::new(gpu, &shared, layout, start..dim.min(start + widest));
        let shards = (0..dim).step_by(widest).map(shard).collect();
        Ok(Self { gpu: gpu.clone(), layout, stable_load, shared, shards })
    }

    pub fn set_inputs(&self, fill: impl Fn(usize, &mut [f32])) {
        let mut vector = vec![0.0; self.layout.dim];
        for shard in &self.shards {
            let mut values = vec![0.0; self.layout.inputs * shard.stride()];
            for (number, row) in values.chunks_exact_mut(shard.stride()).enumerate() {
                fill(number, &mut vector);
                row[..shard.columns.len()].copy_from_slice(&vector[shard.columns.clone()]);
            }
            self.gpu.write(&shard.weights, &values);
        }
    }

    pub async fn rows(&self, rows: Range<usize>) -> Result<Matrix, GpuError> {
        let dim = self.layout.dim;
        let mut vectors = vec![0.0; rows.len() * dim];
        for shard in &self.shards {
            let readback = self.gpu.read::<f32>(&shard.weights, rows.end * shard.stride());
            let values = readback.values().await?;
            let wanted = values.chunks_exact(shard.stride()).skip(rows.start);
            for (vector, row) in vectors.chunks_exact_mut(dim).zip(wanted) {
                vector[shard.columns.clone()].copy_from_slice(&row[..shard.columns.len()]);
            }
        }
        Ok(Matrix::new(vectors, dim))
    }

    /// More examples than a batch holds make several, over the same bags.
    pub fn update(&self, examples: &Examples, rate: f32) {
        let (layout, bags) = (self.layout, examples.bag_ends.len());
        self.gpu.write(&self.shared.bag_ends, &examples.bag_ends);
        self.gpu.write(&self.shared.members, &examples.members);
        let first_input = if examples.has_bags() { layout.first_bag() } else { 0 };
        for batch in examples.list.chunks(layout.batch.examples) {
            let sizes = [batch.len(), bags, first_input, layout.inputs, layout.first_common()]
                .map(|size| size as u32);
            let reals = [rate, self.stable_load].map(f32::to_bits);
            self.gpu.write(&self.shared.batch, &[&sizes[..], &reals].concat());
            self.gpu.write(&self.shared.examples, batch);
            let named = batch.len() * (INPUTS + TARGETS) + examples.members.len();
            self.gpu.submit(self.steps(batch.len(), bags, named.min(layout.rows())));
        }
    }

    fn steps(&self, examples: usize, bags: usize, most_touched: usize) -> Vec<Step<'_>> {
        let mut steps = Vec::new();
        for shard in &self.shards {
            steps.extend(shard.bags.iter().map(|each| Step::Run(&each.pool, bags * shard.quads())));
            steps.push(Step::Run(&shard.score, examples * INPUTS));
        }
        steps.extend(self.shards[0].bags.iter().map(|each| Step::Run(&each.share_loads, bags)));
        for shard in &self.shards {
            let quads = shard.quads();
            steps.push(Step::Run(&shard.accumulate, examples * quads));
            steps.extend(shard.bags.iter().map(|each| Step::Run(&each.spread, bags * quads)));
            steps.push(Step::Run(&shard.find_common, 2 * quads));
            steps.push(Step::Run(&shard.project, most_touched));
        }
        for shard in &self.shards {
            steps.push(Step::Run(&shard.apply, most_touched * shard.quads()));
        }
        steps.push(Step::Clear(&self.shared.tally));
        steps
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
    Ok(Loss { sum: f64::from(values[0]) * LOSS_UNIT, count: values[1].into() })
}

impl Shard {
    fn new(gpu: &Gpu, shared: &Shared, layout: Layout, columns: Range<usize>) -> Self {
        let (rows, dim, quads) = (layout.rows(), layout.dim, columns.len().div_ceil(4));
        let (weights, changes) = (gpu.zeros::<Quad>(rows * quads), gpu.zeros::<Quad>(rows * quads));
        let shape = gpu.zeros::<u32>(4);
        gpu.write(
            &shape,
            &[quads as u32, (columns.start == 0).into(), (columns.end == dim).into()],
        );

        let source = format!(
            "const INPUTS = {INPUTS}u; const TARGETS = {TARGETS}u;
            const LOSS_SAMPLING = {LOSS_SAMPLING}u; const LOSS_UNIT = {LOSS_UNIT:?};\n{}\n{}\n{}",
            include_str!("../update.wgsl"),
            include_str!("../common.wgsl"),
            include_str!("../pool.wgsl")
        );
        let Shared { batch, examples, scores, tally, touched, loss, bag_ends, members, shadows } =
            shared;
        let by_binding = [
            batch, &shape, examples, &weights, scores, tally, touched, &changes, loss, bag_ends,
            members, shadows,
        ];
        let kernel = |entry_point, bindings: &[u32]| {
            let buffers = bindings.iter().map(|&binding| (binding, by_binding[binding as usize]));
            gpu.kernel(&source, entry_point, &Vec::from_iter(buffers))
        };
        Self {
            score: kernel("score", &[0, 1, 2, 3, 4, 5, 6, 8]),
            accumulate: kernel("accumulate", &[0, 1, 2, 3, 4, 5, 7]),
            find_common: kernel("find_common", &[0, 1, 2, 3]),
            project: kernel("project", &[0, 1, 3, 5, 6, 7, 11]),
            apply: kernel("apply", &[0, 1, 3, 5, 6, 7, 11]),
            bags: (layout.batch.bags > 0).then(|| BagKernels {
                pool: kernel("pool", &[0, 1, 3, 9, 10]),
                share_loads: kernel("share_loads", &[0, 5, 6, 9, 10]),
                spread: kernel("spread", &[0, 1, 5, 7, 9, 10]),
            }),
            columns,
            weights,
        }
    }

    fn quads(&self) -> usize {
        self.stride() / 4
    }

    fn stride(&self) -> usize {
        self.columns.len().next_multiple_of(4)
    }
}
