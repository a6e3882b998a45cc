use alloc::vec::Vec;
use core::ops::Range;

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
    /// Rows of the input table, or else bags in rising order. Slots past the count repeat the last.
    pub inputs: [u32; INPUTS],
    /// Rows of the output table, the true ones first. Slots past the count hold any of its rows.
    pub targets: [u32; TARGETS],
    pub input_count: u16,
    pub target_count: u8,
    pub true_count: u8,
}

/// A row's part in a bag, which is an input that is the weighted mean of some rows. As in word2vec
/// and fastText, each of them takes the bag's whole change, so that the mean moves by as much.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Member {
    pub row: u32,
    pub share: f32,
}

/// Examples whose inputs are all rows, or else all bags.
#[derive(Default)]
pub struct Examples {
    pub list: Vec<Example>,
    /// In `members`.
    pub bag_ends: Vec<u32>,
    pub members: Vec<Member>,
}

impl Examples {
    pub fn clear(&mut self) {
        self.list.clear();
        self.bag_ends.clear();
        self.members.clear();
    }

    #[inline(always)]
    pub fn has_bags(&self) -> bool {
        !self.bag_ends.is_empty()
    }

    #[inline(always)]
    pub fn add_bag(&mut self, members: impl Iterator<Item = Member>) {
        self.members.extend(members);
        self.bag_ends.push(self.members.len() as u32);
    }

    /// Where a bag stands in `members`.
    #[inline(always)]
    pub fn bag(&self, bag: u32) -> Range<usize> {
        let start = bag.checked_sub(1).map_or(0, |previous| self.bag_ends[previous as usize]);
        start as usize..self.bag_ends[bag as usize] as usize
    }

    /// Changes each row that is named, of the input table and of the output table.
    pub fn redirect(&mut self, input: impl Fn(&mut u32), target: impl Fn(&mut u32)) {
        let has_bags = self.has_bags();
        self.members.iter_mut().for_each(|member| input(&mut member.row));
        for example in &mut self.list {
            if !has_bags {
                example.inputs.iter_mut().for_each(&input);
            }
            example.targets.iter_mut().for_each(&target);
        }
    }
}

/// One example in this many has its loss taken, as a mean over pairs of an input and a target.
pub const LOSS_SAMPLING: usize = 32;
