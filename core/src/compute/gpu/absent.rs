//! A build without the `gpu` feature: no adapter opens, so none of these types has a value.

use alloc::vec::Vec;
use core::marker::PhantomData;

use super::{Adapters, Step};
use crate::compute::{GpuError, Processor};

#[derive(Clone)]
pub struct Gpu(Never);
#[derive(Clone)]
pub struct Buffer(());
pub struct Pipeline(());
pub struct Kernel(());
pub struct Readback<T>(Never, PhantomData<T>);

#[derive(Clone)]
enum Never {}

impl Gpu {
    pub async fn open(_: Adapters) -> Result<Self, GpuError> {
        Err(GpuError::NoAdapter)
    }

    pub fn processor(&self) -> Processor {
        match self.0 {}
    }

    pub fn binding_limit(&self) -> usize {
        match self.0 {}
    }

    pub fn check(&self) -> Result<(), GpuError> {
        match self.0 {}
    }

    pub fn zeros<T>(&self, _: usize) -> Buffer {
        match self.0 {}
    }

    pub fn write<T>(&self, _: &Buffer, _: &[T]) {}

    pub fn kernel(&self, _: &str, _: &str, _: &[(u32, &Buffer)]) -> Kernel {
        match self.0 {}
    }

    pub fn pipeline(&self, _: &str, _: &str) -> Pipeline {
        match self.0 {}
    }

    pub fn bind(&self, _: &Pipeline, _: &[(u32, &Buffer)]) -> Kernel {
        match self.0 {}
    }

    pub fn submit<'a>(&self, _: impl IntoIterator<Item = Step<'a>>) {}

    pub fn read<T>(&self, _: &Buffer, _: usize) -> Readback<T> {
        match self.0 {}
    }
}

impl<T> Readback<T> {
    pub async fn values(self) -> Result<Vec<T>, GpuError> {
        match self.0 {}
    }
}
