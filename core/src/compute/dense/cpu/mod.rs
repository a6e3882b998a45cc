//! The operations on the CPU's vector units, with a lane for each thread.

mod adam;
mod lane;
mod pointwise;
mod recur;
mod rows;
mod vectors;

use alloc::{rc::Rc, vec::Vec};
use core::{iter, mem};

use lane::{Lane, LaneQueue};
pub use rows::softmax;

use super::{Adam, Queue, View, Weights};
use crate::job::parallel;

/// Larger tensors fall out of the caches between operations.
pub const MOST_VALUES: usize = 1 << 22;

pub struct CpuEngine {
    pub weights: Weights,
    pub moments: [Weights; 2],
    lanes: Vec<Lane>,
}

impl CpuEngine {
    pub fn new(weights: Weights) -> Self {
        let lanes = iter::repeat_with(Lane::default).take(parallel::threads()).collect();
        Self { weights, moments: Default::default(), lanes }
    }

    pub fn lanes(&self) -> usize {
        self.lanes.len()
    }

    pub fn each<T: Send, R: Send>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        work: impl Fn(&mut dyn Queue, T) -> R + Sync + Send,
    ) -> Vec<R> {
        let weights = &self.weights[..];
        let shares = self.lanes.iter_mut().zip(items);
        parallel::map(shares, |(lane, item)| work(&mut LaneQueue { lane, weights }, item))
    }

    pub fn read(&self, lane: usize, view: View) -> Vec<f32> {
        self.lanes[lane].tensors.values(view.of, &self.weights)[..view.rows * view.columns].into()
    }

    pub fn take_loss(&mut self) -> f64 {
        self.lanes.iter_mut().map(|lane| mem::take(&mut lane.loss)).sum()
    }

    pub fn update(&mut self, adam: Adam) {
        self.lanes.iter_mut().for_each(Lane::forget_weights);
        let gradients = self.lanes.iter_mut().map(|lane| &mut lane.tensors.gradients[..]);
        let moments = self.moments.each_mut().map(|moment| &mut Rc::make_mut(moment)[..]);
        adam::update(adam, &mut Rc::make_mut(&mut self.weights)[..], moments, gradients);
    }

    pub fn free_lanes(&mut self) {
        self.lanes.fill_with(Lane::default);
    }
}
