use alloc::{format, vec::Vec};

use super::{Buffer, Gpu, Kernel, Step};
use crate::{compute::GpuError, math::Matrix};

/// Invocations for a row, as in the kernel.
const LANES: usize = 16;

/// A matrix that stays on the device, in as many parts as the binding limit calls for.
pub struct GpuMatrix {
    gpu: Gpu,
    columns: usize,
    vectors: Buffer,
    parts: Vec<Part>,
}

struct Part {
    rows: usize,
    times: Kernel,
    products: Buffer,
}

impl GpuMatrix {
    /// With room to multiply by `batch` vectors at once.
    pub fn new(gpu: Gpu, matrix: &Matrix, batch: usize) -> Self {
        let columns = matrix.columns();
        let vectors = gpu.zeros::<f32>(batch * columns);
        let source = format!("const COLUMNS = {columns}u;\n{}", include_str!("times.wgsl"));
        let part = |values: &[f32]| {
            let rows = values.len() / columns;
            let (table, products) =
                (gpu.zeros::<f32>(values.len()), gpu.zeros::<f32>(batch * rows));
            gpu.write(&table, values);
            let times = gpu.kernel(&source, "times", &[(0, &table), (1, &vectors), (2, &products)]);
            Part { rows, times, products }
        };
        let most_values =
            (gpu.binding_limit() / size_of::<f32>()).min(u32::MAX as usize / 2 / LANES);
        let rows_in_a_part = (most_values / columns.max(batch)).max(1);
        let parts = matrix.values().chunks(rows_in_a_part * columns).map(part).collect();
        Self { gpu, columns, vectors, parts }
    }

    /// For each vector in turn, its inner product with every row.
    pub async fn times(&self, vectors: &[f32]) -> Result<Vec<f32>, GpuError> {
        let count = vectors.len() / self.columns;
        self.gpu.write(&self.vectors, vectors);
        let steps = self.parts.iter().map(|part| Step::Run(&part.times, count * part.rows * LANES));
        self.gpu.submit(steps);
        let readbacks: Vec<_> = self
            .parts
            .iter()
            .map(|part| self.gpu.read::<f32>(&part.products, count * part.rows))
            .collect();
        let mut by_part = Vec::new();
        for readback in readbacks {
            by_part.push(readback.values().await?);
        }
        let mut products = Vec::new();
        for vector in 0..count {
            for (part, values) in self.parts.iter().zip(&by_part) {
                products.extend_from_slice(&values[vector * part.rows..][..part.rows]);
            }
        }
        Ok(products)
    }
}
