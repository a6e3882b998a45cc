//! Where numbers are crunched: the CPU's vector units, or a GPU.

pub mod cpu;
pub mod dense;
mod error;
pub mod gpu;

use alloc::string::String;
use core::fmt;

pub use error::GpuError;
use gpu::{Adapters, Gpu};
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantNames};

use crate::job::parallel;

/// The device that the user asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[derive(EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Device {
    /// A real GPU, for work that is large enough to gain from one.
    #[default]
    Auto,
    Cpu,
    /// Any adapter, even one that is software.
    Gpu,
}

/// The device that did the work.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Processor {
    Cpu,
    /// Browsers may withhold the name.
    Gpu {
        name: String,
    },
}

/// Opening an adapter and compiling kernels can take a second, which shorter work never wins back.
const SECONDS_WORTH_A_GPU: f64 = 3.0;
/// An integrated GPU shares the CPU's memory, so it is not expected to beat this many threads.
const THREADS_WORTH_AN_INTEGRATED_GPU: usize = 4;

/// Opens a GPU when work first calls for one, and keeps it.
#[derive(Default)]
pub struct Compute {
    opened: Option<(Device, Result<Gpu, GpuError>)>,
}

impl Compute {
    /// The GPU for work that would keep one CPU thread busy for about `thread_seconds`, or `None`
    /// if the CPU should do it. Only [`Device::Gpu`] can fail.
    pub async fn gpu(
        &mut self,
        device: Device,
        thread_seconds: f64,
    ) -> Result<Option<Gpu>, GpuError> {
        let threads = parallel::threads();
        match device {
            Device::Cpu => Ok(None),
            Device::Auto if thread_seconds < SECONDS_WORTH_A_GPU * threads as f64 => Ok(None),
            Device::Auto => {
                let has_few_threads = threads < THREADS_WORTH_AN_INTEGRATED_GPU;
                let adapters = if has_few_threads { Adapters::Real } else { Adapters::Discrete };
                Ok(self.open(device, adapters).await.ok())
            }
            Device::Gpu => self.open(device, Adapters::Any).await.map(Some),
        }
    }

    async fn open(&mut self, device: Device, adapters: Adapters) -> Result<Gpu, GpuError> {
        let gpu = match self.opened.take() {
            Some((opened_for, gpu)) if opened_for == device => gpu,
            _ => Gpu::open(adapters).await,
        };
        self.opened = Some((device, gpu.clone()));
        gpu.and_then(|gpu| gpu.check().map(|()| gpu))
    }
}

impl fmt::Display for Processor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cpu => f.write_str("CPU"),
            Self::Gpu { name } if name.is_empty() => f.write_str("GPU"),
            Self::Gpu { name } => write!(f, "GPU ({name})"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_work_opens_no_adapter() {
        let mut compute = Compute::default();
        assert!(matches!(pollster::block_on(compute.gpu(Device::Auto, 0.5)), Ok(None)));
        assert!(matches!(pollster::block_on(compute.gpu(Device::Cpu, 1e9)), Ok(None)));
        assert!(compute.opened.is_none());
    }
}
