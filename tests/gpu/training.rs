use std::{future, ops::ControlFlow};

use natmal_core::{
    compute::{GpuError, gpu::Gpu},
    corpus::Corpus,
    embedding::{
        Method, Settings,
        train::{Plan, Stop, Trained},
    },
    job::{Job, Monitor, Progress, Resume},
    math::Matrix,
};
use pollster::block_on;
use strum::VariantArray;

use crate::any_gpu;

const TOPICS: u32 = 8;
const WORDS: u32 = 200;

/// Each sentence draws on the words of one topic, which are those equal modulo `TOPICS`. The first
/// words are far more frequent than the last, as in real text. Each sentence is a document.
fn planted(sentences: u32) -> Corpus {
    let mut corpus = Corpus { counts: vec![0; WORDS as usize], ..Corpus::default() };
    let spelling = |word: u32| format!("w{:03}", word * 77 % 211);
    corpus.words = (0..WORDS).map(spelling).collect();
    for index in 0..sentences * 12 {
        let uniform = (f64::from(index).powi(2).sin().abs() * 1e4).fract();
        let word =
            (uniform.powi(2) * f64::from(WORDS / TOPICS)) as u32 * TOPICS + index / 12 % TOPICS;
        corpus.counts[word as usize] += 1;
        corpus.sequences.push(word);
        if index % 12 == 11 {
            corpus.sequences.end_sentence();
            corpus.sequences.end_document();
        }
    }
    corpus
}

fn plan(corpus: &Corpus, settings: Settings) -> Plan<'_> {
    Plan::new(corpus, &Settings { dim: 18, min_count: 0, sample: 0.0, ..settings }, u64::MAX)
        .unwrap()
}

fn on_gpu(plan: &Plan, gpu: &Gpu) -> Trained {
    block_on(plan.on_gpu(gpu, Job::unwatched())).unwrap()
}

fn nearest_words_share_a_topic(vectors: &Matrix) -> bool {
    let lengths = vectors.row_lengths();
    (0..vectors.rows()).all(|word| {
        let products = vectors.times(vectors.row(word));
        let cosine = |other: usize| products[other] / lengths[other];
        let others = (0..vectors.rows()).filter(|&other| other != word);
        let nearest = others.max_by(|&a, &b| cosine(a).total_cmp(&cosine(b))).unwrap();
        nearest.abs_diff(word).is_multiple_of(TOPICS as usize)
    })
}

fn final_loss(trained: &Trained) -> f32 {
    trained.curve.iter().rev().take(20).sum::<f32>() / 20.0
}

#[test]
fn both_devices_find_planted_topics_at_the_same_loss() {
    let corpus = planted(10_000);
    let wide = Settings { window: 8, negative: 8, epochs: 1, ..Settings::default() };
    let methods = Method::VARIANTS.iter().map(|&method| Settings { method, ..Settings::default() });
    for settings in methods.chain([wide]) {
        let plan = plan(&corpus, settings);
        let (gpu, cpu) =
            (on_gpu(&plan, &any_gpu()), block_on(plan.on_cpu(Job::unwatched())).unwrap());
        for (device, trained) in [("CPU", &cpu), ("GPU", &gpu)] {
            assert!(nearest_words_share_a_topic(&trained.vectors), "{device}: {settings:?}");
        }
        let (gpu, cpu) = (final_loss(&gpu), final_loss(&cpu));
        assert!((gpu / cpu - 1.0).abs() < 0.05, "{gpu} on the GPU, {cpu} on the CPU: {settings:?}");
    }
}

#[test]
fn training_repeats_exactly_and_is_the_same_with_split_tables() {
    let corpus = planted(500);
    for method in [Method::SkipGram, Method::FastText, Method::Doc2VecDm] {
        let plan = plan(&corpus, Settings { method, ..Settings::default() });
        let whole = on_gpu(&plan, &any_gpu()).vectors;
        assert_eq!(on_gpu(&plan, &any_gpu()).vectors, whole);

        // Too little for all columns of any method's rows.
        let split = on_gpu(&plan, &any_gpu().with_binding_limit(24_000)).vectors;
        let mut values = split.values().iter().zip(whole.values());
        assert!(values.all(|(split, whole)| (split - whole).abs() < 1e-3), "{method:?}");
    }
    let plan = plan(&corpus, Settings::default());
    let too_small = block_on(plan.on_gpu(&any_gpu().with_binding_limit(64), Job::unwatched()));
    assert_eq!(too_small.err(), Some(Stop::Gpu(GpuError::TooLarge)));
}

struct ResetHalfway(Gpu);

impl Monitor for ResetHalfway {
    fn progress(&self, progress: Progress) -> Resume<'_> {
        if progress.done > progress.total / 2 {
            self.0.destroy();
        }
        Box::pin(future::ready(ControlFlow::Continue(())))
    }
}

#[test]
fn a_lost_device_is_an_error_and_not_a_model() {
    let (corpus, reset) = (planted(500), ResetHalfway(any_gpu()));
    let outcome = block_on(plan(&corpus, Settings::default()).on_gpu(&reset.0, Job::new(&reset)));
    assert!(matches!(outcome, Err(Stop::Gpu(GpuError::Failed { .. }))), "{outcome:?}");
}
