//! The GPU against the CPU. Without an adapter these tests fail; lavapipe is one that runs anywhere.

mod search;
mod seq2seq;
mod topics;
mod training;

use natmal_core::compute::gpu::{Adapters, Gpu};

fn any_gpu() -> Gpu {
    pollster::block_on(Gpu::open(Adapters::Any)).expect("a GPU adapter")
}
