use bytemuck::{Pod, Zeroable};

pub const INPUTS: usize = 10;
pub const TARGETS: usize = 6;

/// The unit of training on either back end: every input should predict the true targets and none
/// of the others. Sharing targets makes the step a small matrix product (Ji et al. 2016).
///
/// The loss of an input `x` and a target `y` is `-ln σ(x·y)` if the target is true, and
/// `-ln (1 - σ(x·y))` if not. With `error = label - σ(x·y)`, its gradients are `-error × y` and
/// `-error × x`. So each input moves by `rate × Σ error × y`, each target by `rate × Σ error × x`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Example {
    /// Rows of the input table. Slots past the count hold any of its rows.
    pub inputs: [u32; INPUTS],
    /// Rows of the output table, the true ones first. Slots past the count hold any of its rows.
    pub targets: [u32; TARGETS],
    pub input_count: u16,
    pub target_count: u8,
    pub true_count: u8,
}

/// The loss of a sample of examples.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Loss {
    pub sum: f64,
    /// Pairs of an input and a target.
    pub pairs: u64,
}

/// One example in this many has its loss taken.
pub const LOSS_SAMPLING: usize = 32;

impl Loss {
    pub fn mean(self) -> Option<f32> {
        (self.pairs > 0).then(|| (self.sum / self.pairs as f64) as f32)
    }
}

impl core::ops::AddAssign for Loss {
    fn add_assign(&mut self, other: Self) {
        self.sum += other.sum;
        self.pairs += other.pairs;
    }
}
