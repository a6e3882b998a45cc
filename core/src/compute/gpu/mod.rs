//! Buffers and WGSL kernels on a GPU, natively and in a browser.
//!
//! Nothing here waits or fails until a result is read, so a job queues its steps and checks once.

#[cfg_attr(not(feature = "gpu"), path = "absent.rs")]
mod device;
mod matrix;

pub use device::{Buffer, Gpu, Kernel, Pipeline, Readback};
pub use matrix::GpuMatrix;

/// Which adapters will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adapters {
    /// Software too.
    Any,
    Real,
    /// With memory of their own.
    Discrete,
}

/// A step of a submission. Each sees all that the steps before it wrote.
#[derive(Clone, Copy)]
pub enum Step<'a> {
    Clear(&'a Buffer),
    /// At least this many invocations; the kernel must ignore the rest of the last workgroups.
    Run(&'a Kernel, usize),
    /// At least this many workgroups, of the size that the kernel declares.
    RunGroups(&'a Kernel, usize),
}
