use natmal_core::{
    compute::GpuError,
    job::Job,
    topics::{
        Settings,
        train::{Plan, Stop},
    },
};
use pollster::block_on;

use crate::any_gpu;

/// Documents of many lengths, and one whose counts are too large to have a table entry each.
fn plan(topics: usize, iterations: usize) -> Plan {
    let document =
        |number: u32| (0..number % 50).map(|at| number % 4 * 10 + at * at % 11).collect();
    let documents: Vec<Vec<u32>> = (0..60).map(document).chain([vec![0; 1200]]).collect();
    let documents = Vec::from_iter(documents.iter().map(Vec::as_slice));
    Plan::new(&documents, 41, &Settings { topics, iterations, ..Settings::default() }, u64::MAX)
        .unwrap()
}

#[test]
fn the_gpu_gives_the_cpus_counts_and_priors() {
    let gpu = any_gpu();
    for plan in [plan(2, 6), plan(20, 1), plan(83, 1)] {
        let on_cpu = block_on(plan.on_cpu(Job::unwatched())).unwrap();
        assert!(block_on(plan.on_gpu(&gpu, Job::unwatched())).unwrap() == on_cpu);
    }
}

#[test]
fn a_small_or_lost_gpu_gives_an_error_and_no_topics() {
    let on = |gpu| block_on(plan(2, 1).on_gpu(&gpu, Job::unwatched())).err();
    assert_eq!(on(any_gpu().with_binding_limit(4096)), Some(Stop::Gpu(GpuError::TooLarge)));
    let lost = any_gpu();
    lost.destroy();
    assert!(matches!(on(lost), Some(Stop::Gpu(GpuError::Failed { .. }))));
}
