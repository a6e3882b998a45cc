use natmal_core::{
    compute::{Compute, Device, Processor, gpu::GpuMatrix},
    embedding::Search,
    math::Matrix,
};
use pollster::block_on;

use crate::any_gpu;

fn scattered(rows: usize, columns: usize) -> Matrix {
    let value = |index: usize| (index as f64).powi(2).sin() as f32;
    Matrix::new((0..rows * columns).map(value).collect(), columns)
}

#[test]
fn products_agree_whole_split_and_past_one_row_of_workgroups() {
    for (rows, columns, limit) in
        [(1, 1, 8), (301, 100, 1 << 20), (301, 37, 4_000), (270_001, 2, 1 << 27)]
    {
        let matrix = scattered(rows, columns);
        let uploaded = GpuMatrix::new(any_gpu().with_binding_limit(limit), &matrix, 2);
        let (first, middle) = (matrix.row(0), matrix.row(rows / 2));
        for vectors in [&[first, middle][..], &[middle]] {
            let found = block_on(uploaded.times(&vectors.concat())).unwrap();
            let expected = Vec::from_iter(vectors.iter().flat_map(|vector| matrix.times(vector)));
            assert_eq!(found.len(), expected.len());
            assert!(found.iter().zip(expected).all(|(gpu, cpu)| (gpu - cpu).abs() < 1e-4));
        }
    }
}

#[test]
fn an_analogy_has_the_same_answer_on_either_device_and_after_a_loss() {
    let vectors = scattered(2_000, 50);
    let (mut search, mut compute) = (Search::new(&vectors), Compute::default());
    let gpu = block_on(compute.gpu(Device::Gpu, 0.0)).unwrap().unwrap();
    let mut ask = |device| {
        let terms = [(3, 1.0), (700, -1.0), (1_999, 1.0)];
        let found = block_on(search.nearest(&vectors, &terms, 20, &mut compute, device));
        let words: Vec<_> = found.nearest.iter().map(|neighbor| neighbor.word).collect();
        (words, found.processor, found.gpu_error.is_some())
    };
    let (words, ..) = ask(Device::Cpu);
    assert_eq!(ask(Device::Gpu), (words.clone(), gpu.processor(), false));
    gpu.destroy();
    for _ in 0..2 {
        assert_eq!(ask(Device::Gpu), (words.clone(), Processor::Cpu, true));
    }
}
