//! Each operation's shader, arguments and workgroups.

use alloc::vec::Vec;

use super::{
    GpuEngine,
    launch::{Launch, Shader, THREADS, room_in},
};
use crate::{
    compute::dense::{Cell, Loss, Op, Queue, Recurrence, Tensor, View},
    math::Start,
};

const ATTEND: &str = include_str!("attend.wgsl");
const LOSS: &str = include_str!("loss.wgsl");
const POINTWISE: &str = include_str!("pointwise.wgsl");
const PRODUCT: &str = include_str!("product.wgsl");
const RECUR: &str = include_str!("recur.wgsl");
const TABLE: &str = include_str!("table.wgsl");

/// The rows and columns of a product's tile, as in its shader.
const TILE: usize = 64;
/// Up to so many rows, most of a tile would be wasted.
const FEW_ROWS: usize = 16;
/// The columns that a workgroup sums, as in its shader.
const SUMMED_COLUMNS: usize = 16;

/// The workgroups that have an invocation for each of a view's values.
fn covering(view: View) -> usize {
    (view.rows * view.columns).div_ceil(THREADS)
}

impl GpuEngine {
    /// A launch whose first arguments and bindings are these views.
    fn launch(&mut self, shader: Shader, views: &[View], groups: usize) -> Launch {
        let add = |launch: Launch, &view| launch.view(view, groups).buffers([self.buffer(view)]);
        views.iter().fold(Launch::new(shader), add)
    }

    fn product(&mut self, views: [View; 3], start: Start<View>, groups: usize) -> (Launch, usize) {
        let [rows, columns] = views[2].group(0, groups).shape();
        let (entry_point, workgroups) = match rows {
            ..=FEW_ROWS => ("product_of_few", covering(views[2])),
            _ => ("product", groups * rows.div_ceil(TILE) * columns.div_ceil(TILE)),
        };
        // Without a bias, any buffer that is only read fills its binding.
        let (start, bias) = match start {
            Start::Zero => (0, views[0]),
            Start::Sum => (1, views[0]),
            Start::Bias(bias) => (2, bias),
        };
        let launch = self.launch(Shader(PRODUCT, entry_point), &views, groups);
        (launch.buffers([self.buffer(bias)]).numbers([groups, start]), workgroups)
    }

    /// Rows of one number are added by one invocation, in order, so no write is shared.
    fn scatter(&mut self, table: View, numbers: &[u32], rows: View) -> (Launch, usize) {
        let mut sorted =
            Vec::from_iter(numbers.iter().zip(0..).map(|(&number, row)| [number, row]));
        sorted.sort_unstable();
        let launch = self.launch(Shader(TABLE, "scatter"), &[rows, table], 1);
        (launch.words(sorted.into_flattened()), covering(rows))
    }

    fn recur(&mut self, run: Recurrence<'_>, is_back: bool) -> (Launch, usize) {
        let (mark, mut weights) = (self.mark(), run.weights);
        // Neighbouring invocations should read neighbouring weights, in both directions.
        if !is_back {
            let out = self.scratch(weights.columns, weights.rows);
            let numbers = &Vec::from_iter(0..out.rows as u32);
            self.run(Op::Gather { table: weights.transposed(), numbers, out });
            weights = out;
        }
        let shader = Shader(RECUR, if is_back { "recur_back" } else { "recur" });
        let launch = self.launch(shader, &[weights, run.tape, run.outputs, run.state], 1);
        self.rewind(mark);
        let switches = [run.cell == Cell::Lstm, run.is_reversed].map(usize::from);
        (launch.numbers(switches).words(run.lengths.iter().copied()), run.lengths.len())
    }

    fn loss(&mut self, loss: Loss<'_>) -> (Launch, usize) {
        let views = [loss.logits, loss.attention, loss.attention_gradients];
        let launch = self.launch(Shader(LOSS, "loss"), &views, 1).buffers([self.losses.clone()]);
        let launch = launch.numbers([loss.first_sampled]).reals([loss.boost, loss.scale]);
        (launch.words(loss.targets.iter().copied()).bytes(loss.places), loss.logits.rows)
    }
}

impl Queue for GpuEngine {
    fn scratch(&mut self, rows: usize, columns: usize) -> View {
        room_in(&mut self.scratch, self.in_use, rows * columns, &self.launcher.gpu);
        self.in_use += 1;
        View::whole(Tensor::Scratch(self.in_use - 1), rows, columns)
    }

    fn mark(&self) -> usize {
        self.in_use
    }

    fn rewind(&mut self, mark: usize) {
        self.in_use = mark;
        // Each part of a batch goes by itself, as Windows resets a GPU that is busy for 2 s.
        if mark == 0 {
            self.submit();
        }
    }

    fn run(&mut self, op: Op<'_>) {
        let (launch, workgroups) = match op {
            Op::Clear(view) => {
                let buffer = self.buffer(view);
                return self.launcher.clear(buffer);
            }
            Op::Product { left, right, start, out, groups } => {
                self.product([left, right, out], start, groups)
            }
            Op::SumRows { rows, sums } => {
                let launch = self.launch(Shader(TABLE, "sum_rows"), &[rows, sums], 1);
                (launch, rows.columns.div_ceil(SUMMED_COLUMNS))
            }
            Op::Gather { table, numbers, out } => {
                let launch = self.launch(Shader(TABLE, "gather"), &[table, out], 1);
                (launch.words(numbers.iter().copied()), covering(out))
            }
            Op::Scatter { table, numbers, rows } => self.scatter(table, numbers, rows),
            Op::Dropout(view, mask) => {
                let launch = self.launch(Shader(POINTWISE, "dropout"), &[view], 1);
                (launch.reals([mask.factor]).words([mask.seed, mask.threshold]), covering(view))
            }
            Op::Tanh(view) => {
                (self.launch(Shader(POINTWISE, "apply_tanh"), &[view], 1), covering(view))
            }
            Op::TanhBack { values, keep, gradients } => {
                let launch = self.launch(Shader(POINTWISE, "tanh_back"), &[gradients], 1);
                (launch.buffers([self.buffer(values)]).reals([keep]), covering(gradients))
            }
            Op::Recur(run) => self.recur(run, false),
            Op::RecurBack(run) => self.recur(run, true),
            Op::Attend { scores, biases, kinds, lengths } => {
                let launch = self.launch(Shader(ATTEND, "attend"), &[scores, biases], 1);
                let launch = launch.numbers([lengths.len()]).words(lengths.iter().copied());
                (launch.bytes(kinds), scores.rows)
            }
            Op::AttendBack { weights, gradients, biases, kinds } => {
                let launch = self.launch(Shader(ATTEND, "attend_back"), &[gradients, biases], 1);
                (launch.buffers([self.buffer(weights)]).numbers([0]).bytes(kinds), weights.rows)
            }
            Op::Loss(loss) => self.loss(loss),
        };
        self.launcher.queue(launch, workgroups);
    }
}
