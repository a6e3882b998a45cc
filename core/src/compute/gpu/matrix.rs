use alloc::vec::Vec;

use super::{Buffer, Gpu, Kernel, Step};
use crate::{compute::GpuError, math::Matrix};

/// Invocations for a row, as in the kernel.
const LANES: usize = 16;

/// A matrix that stays on the device, in as many parts as the binding limit calls for.
pub struct GpuMatrix {
    gpu: Gpu,
    vector: Buffer,
    parts: Vec<Part>,
}

struct Part {
    rows: usize,
    times: Kernel,
    products: Buffer,
}

impl GpuMatrix {
    pub fn new(gpu: Gpu, matrix: &Matrix) -> Self {
        let columns = matrix.columns();
        let vector = gpu.zeros::<f32>(columns);
        let part = |values: &[f32]| {
            let rows = values.len() / columns;
            let (table, products) = (gpu.zeros::<f32>(values.len()), gpu.zeros::<f32>(rows));
            gpu.write(&table, values);
            let buffers = [(0, &table), (1, &vector), (2, &products)];
            Part {
                rows,
                times: gpu.kernel(include_str!("times.wgsl"), "times", &buffers),
                products,
            }
        };
        let rows_in_a_part = (gpu.binding_limit() / size_of::<f32>() / columns).max(1);
        let parts = matrix.values().chunks(rows_in_a_part * columns).map(part).collect();
        Self { gpu, vector, parts }
    }

    /// Each row's inner product with `vector`.
    pub async fn times(&self, vector: &[f32]) -> Result<Vec<f32>, GpuError> {
        self.gpu.write(&self.vector, vector);
        self.gpu.submit(self.parts.iter().map(|part| Step::Run(&part.times, part.rows * LANES)));
        let readbacks: Vec<_> =
            self.parts.iter().map(|part| self.gpu.read::<f32>(&part.products, part.rows)).collect();
        let mut products = Vec::new();
        for readback in readbacks {
            products.extend(readback.values().await?);
        }
        Ok(products)
    }
}
