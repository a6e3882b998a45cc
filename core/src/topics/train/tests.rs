use pollster::block_on;
use rand::RngExt;

use super::*;
use crate::topics::Priors;

fn train(documents: &[Vec<u32>], vocabulary: usize, settings: &Settings) -> Trained {
    let documents: Vec<&[u32]> = documents.iter().map(Vec::as_slice).collect();
    let plan = Plan::new(&documents, vocabulary, settings, u64::MAX).unwrap();
    block_on(plan.on_cpu(Job::unwatched())).unwrap()
}

/// Each topic has ten words of its own, and each document draws a topic four times.
fn planted(topics: usize, documents: usize) -> Vec<Vec<u32>> {
    let mut random = random_stream(7, 0);
    let mut document = || {
        let drawn = [(); 4].map(|()| random.random_range(0..topics as u32));
        let length = random.random_range(0..60);
        (0..length).map(|token| drawn[token % 4] * 10 + random.random_range(0..10)).collect()
    };
    (0..documents).map(|_| document()).collect()
}

#[test]
fn every_token_is_counted_once_at_any_number_of_topics() {
    let mut documents = planted(4, 60);
    documents.push((0..3000).map(|token| token % 2).collect());
    for topics in [1, 2, 16, 17, 33, 100] {
        let trained =
            train(&documents, 35, &Settings { topics, iterations: 2, ..Settings::default() });
        for word in 0..35 {
            let frequency = documents.iter().flatten().filter(|&&each| each == word).count();
            assert_eq!(trained.topics.frequency(word as usize), frequency as u64);
        }
        assert!(trained.topics.totals().is_sorted_by(|a, b| a >= b));
    }
}

#[test]
fn small_topics_are_found_beside_large_ones() {
    let mut random = random_stream(7, 0);
    let sizes = (0..6).flat_map(|topic| vec![topic; 240 / (topic as usize + 1)]);
    let documents = Vec::from_iter(
        sizes.map(|topic| (0..20).map(|_| topic * 10 + random.random_range(0..10)).collect()),
    );
    for seed in 0..4 {
        let trained = train(
            &documents,
            60,
            &Settings { topics: 6, iterations: 10, seed, ..Settings::default() },
        );
        for (topic, words) in trained.topics.relevant_words(1.0, 10).iter().enumerate() {
            assert!(
                words.iter().all(|each| each.word as usize / 10 == topic),
                "seed {seed}: {words:?}"
            );
        }
    }
}

#[test]
fn priors_are_learnt_unless_given() {
    let (documents, settings) =
        (planted(4, 300), Settings { topics: 4, iterations: 30, ..Settings::default() });
    let Trained { topics, curve } = train(&documents, 40, &settings);
    assert!(
        topics.priors.alpha.iter().all(|alpha| (0.25..0.75).contains(alpha)),
        "{:?}",
        topics.priors
    );
    assert!(curve.len() == 6 && curve[5] < 3.8, "{curve:?}");
    let given = train(&documents, 40, &Settings { alpha: Some(0.7), eta: Some(0.3), ..settings });
    assert_eq!(given.topics.priors, Priors { alpha: vec![0.7; 4], eta: 0.3 });
}

/// With a batch for each token, the sampler is exactly Gibbs's.
#[test]
fn draws_follow_the_posterior() {
    let text = Text::new(&[&[0], &[0], &[1]], 2, 2);
    let priors = Priors { alpha: vec![0.5, 1.5], eta: 0.4 };
    let mut trainer = CpuTrainer::new(&text, State::unassigned(&text, 2));
    trainer.set_logs(Logs::new(&priors, &text));
    let (mut keys, mut seen, mut due) = (random_stream(1, 0), [0.0; 8], [0.0; 8]);
    for batch in (0..3).cycle().take(9_000) {
        block_on(trainer.visit(Visit { batch, key: keys.next_u32() })).unwrap();
        let state = block_on(trainer.state()).unwrap();
        if !state.topics.contains(&UNASSIGNED) {
            let index = state.topics.iter().fold(0, |index, &topic| 2 * index + usize::from(topic));
            seen[index] += 1.0 / 9_000.0;
            due[index] = (-3.0 * Tally::new(&text, state).loss(&priors)).exp();
        }
    }
    let all: f64 = due.iter().sum();
    assert!(
        seen.iter().zip(due).all(|(seen, due)| (seen - due / all).abs() < 0.025),
        "{seen:?} {due:?}"
    );
}

#[test]
fn extreme_priors_stay_within_the_integers() {
    let documents = [vec![0; 70_000], vec![1]];
    for (alpha, eta) in [(0.0001, 0.0001), (100.0, 100.0), (0.0001, 100.0)] {
        let settings = Settings {
            topics: 3,
            iterations: 1,
            alpha: Some(alpha),
            eta: Some(eta),
            ..Settings::default()
        };
        assert_eq!(train(&documents, 2, &settings).topics.totals().iter().sum::<u64>(), 70_001);
    }
}

#[test]
fn a_model_too_large_for_memory_is_refused() {
    let refused =
        Plan::new(&[&[0]], 100_000, &Settings { topics: 800, ..Settings::default() }, 1 << 20);
    assert_eq!(
        refused.err(),
        Some(TopicError::OutOfMemory { words: 100_000, topics: 800, megabytes: 666 })
    );
}
