//! Dense networks, written once as a dozen operations that run on either device.

mod cpu;
mod gpu;
mod op;

use alloc::{boxed::Box, rc::Rc, vec::Vec};

use cpu::CpuEngine;
pub use cpu::softmax;
use gpu::GpuEngine;
pub use op::{Adam, Cell, Loss, Mask, Op, Queue, Recurrence, Tensor, View};

use super::{GpuError, Processor, gpu::Gpu};
use crate::math::Matrix;

/// A matrix for each of a network's weights, copied only when a sharer changes it.
pub type Weights = Rc<Vec<Matrix>>;

/// A network's weights on a device. Work is shared among lanes, each with its own scratch tensors
/// and gradients: one for each thread, or the one of a GPU.
pub struct Engine(Device);

enum Device {
    Cpu(CpuEngine),
    Gpu(Box<GpuEngine>),
}

impl Engine {
    /// On the GPU if there is one and the weights fit it, and otherwise on the CPU.
    pub fn new(weights: &Weights, gpu: Option<&Gpu>) -> Self {
        Self(match gpu.and_then(|gpu| GpuEngine::new(gpu.clone(), weights)) {
            Some(engine) => Device::Gpu(engine.into()),
            None => Device::Cpu(CpuEngine::new(weights.clone())),
        })
    }

    pub fn gpu(&self) -> Option<&Gpu> {
        match &self.0 {
            Device::Cpu(_) => None,
            Device::Gpu(engine) => Some(engine.gpu()),
        }
    }

    pub fn is_gpu(&self) -> bool {
        self.gpu().is_some()
    }

    pub fn processor(&self) -> Processor {
        self.gpu().map_or(Processor::Cpu, Gpu::processor)
    }

    pub fn lanes(&self) -> usize {
        match &self.0 {
            Device::Cpu(engine) => engine.lanes(),
            Device::Gpu(_) => 1,
        }
    }

    /// The values that a scratch tensor should stay within.
    pub fn most_values(&self) -> usize {
        match &self.0 {
            Device::Cpu(_) => cpu::MOST_VALUES,
            Device::Gpu(engine) => engine.gpu().binding_limit() / size_of::<f32>(),
        }
    }

    /// Works on each item in the lane of its number.
    pub fn each<T: Send, R: Send>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        work: impl Fn(&mut dyn Queue, T) -> R + Sync + Send,
    ) -> Vec<R> {
        match &mut self.0 {
            Device::Cpu(engine) => engine.each(items, work),
            Device::Gpu(engine) => {
                let done = items.into_iter().map(|item| work(&mut **engine, item)).collect();
                engine.submit();
                done
            }
        }
    }

    /// The values of some whole scratch tensors of a lane.
    pub async fn read(&self, lane: usize, views: &[View]) -> Result<Vec<Vec<f32>>, GpuError> {
        match &self.0 {
            Device::Cpu(engine) => Ok(views.iter().map(|&view| engine.read(lane, view)).collect()),
            Device::Gpu(engine) => engine.read(views).await,
        }
    }

    /// The sum of every [`Op::Loss`] since the last call.
    pub async fn take_loss(&mut self) -> Result<f64, GpuError> {
        match &mut self.0 {
            Device::Cpu(engine) => Ok(engine.take_loss()),
            Device::Gpu(engine) => engine.take_loss().await,
        }
    }

    /// Moves the weights against the sum of the lanes' gradients.
    pub fn update(&mut self, adam: Adam) {
        match &mut self.0 {
            Device::Cpu(engine) => engine.update(adam),
            Device::Gpu(engine) => engine.update(adam),
        }
    }

    pub async fn weights(&self) -> Result<Weights, GpuError> {
        match &self.0 {
            Device::Cpu(engine) => Ok(engine.weights.clone()),
            Device::Gpu(engine) => engine.weights().await,
        }
    }

    /// Adam's two moments. It frees the lanes' memory too, for the file that they go into.
    pub async fn moments(&mut self) -> Result<[Weights; 2], GpuError> {
        match &mut self.0 {
            Device::Cpu(engine) => {
                engine.free_lanes();
                Ok(engine.moments.clone())
            }
            Device::Gpu(engine) => engine.moments().await,
        }
    }

    /// Readies the engine for updates.
    pub fn set_moments(&mut self, moments: [Weights; 2]) {
        match &mut self.0 {
            Device::Cpu(engine) => engine.moments = moments,
            Device::Gpu(engine) => engine.set_moments(&moments),
        }
    }
}
