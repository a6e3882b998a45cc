//! The likelihood of a sampler's state, and the priors that raise it (Minka 2000).
//!
//! Both depend on the counts only through how often each count occurs (Wallach 2008).

use alloc::{vec, vec::Vec};

use super::{State, sample::count_topics, text::Text};
use crate::{
    job::parallel,
    topics::{PRIORS, Priors},
};

const ROUNDS: usize = 10;

/// Each count above 0 that occurs, with how often it does.
struct Histogram(Vec<(f64, f64)>);

impl Histogram {
    fn new(counts: impl Iterator<Item = u32>) -> Self {
        const SMALL: usize = 256;
        let (mut small, mut large) = ([0_u32; SMALL], Vec::new());
        for count in counts {
            match small.get_mut(count as usize) {
                Some(times) => *times += 1,
                None => large.push(count),
            }
        }
        large.sort_unstable();
        let small = (0..).zip(small).skip(1).filter(|&(_, times)| times > 0);
        let large = large.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as u32));
        Self(small.chain(large).map(|(count, times)| (count.into(), times.into())).collect())
    }

    /// Σ f(count + prior) − f(prior).
    fn rise(&self, f: fn(f64) -> f64, prior: f64) -> f64 {
        let base = f(prior);
        self.0.iter().map(|(count, times)| times * (f(count + prior) - base)).sum()
    }
}

pub struct Tally {
    vocabulary: f64,
    tokens: f64,
    document_lengths: Histogram,
    /// For each topic, its tokens in each document.
    in_documents: Vec<Histogram>,
    topic_sizes: Histogram,
    /// Each word's tokens in each topic.
    in_words: Histogram,
}

impl Tally {
    pub fn new(text: &Text, state: &State) -> Self {
        let topics = state.counts.len() / text.vocabulary();
        let (by_topic, in_words) = parallel::join(
            || counts_in_documents(text, &state.topics, topics),
            || Histogram::new(state.counts.iter().copied().filter(|&count| count > 0)),
        );
        Self {
            vocabulary: text.vocabulary() as f64,
            tokens: text.words.len() as f64,
            document_lengths: Histogram::new(text.bounds.windows(2).map(|ends| ends[1] - ends[0])),
            topic_sizes: Histogram::new(by_topic.iter().map(|counts| counts.iter().sum())),
            in_documents: by_topic
                .into_iter()
                .map(|counts| Histogram::new(counts.into_iter()))
                .collect(),
            in_words,
        }
    }

    /// −ln p(words, topics | priors) for each token.
    pub fn loss(&self, Priors { alpha, eta }: &Priors) -> f64 {
        let in_documents = self
            .in_documents
            .iter()
            .zip(alpha)
            .map(|(counts, &alpha)| counts.rise(libm::lgamma, alpha));
        let of_topics = in_documents.sum::<f64>()
            - self.document_lengths.rise(libm::lgamma, alpha.iter().sum());
        let of_words = self.in_words.rise(libm::lgamma, *eta)
            - self.topic_sizes.rise(libm::lgamma, self.vocabulary * eta);
        -(of_topics + of_words) / self.tokens
    }

    pub fn learn_alpha(&self, alpha: &mut [f64]) {
        for _ in 0..ROUNDS {
            let all = self.document_lengths.rise(digamma, alpha.iter().sum());
            for (alpha, counts) in alpha.iter_mut().zip(&self.in_documents) {
                *alpha = allowed(*alpha * counts.rise(digamma, *alpha) / all);
            }
        }
    }

    pub fn learn_eta(&self, eta: &mut f64) {
        for _ in 0..ROUNDS {
            let all = self.vocabulary * self.topic_sizes.rise(digamma, self.vocabulary * *eta);
            *eta = allowed(*eta * self.in_words.rise(digamma, *eta) / all);
        }
    }
}

/// For each topic, its tokens in each document that has any.
fn counts_in_documents(text: &Text, assigned: &[u16], topics: usize) -> Vec<Vec<u32>> {
    let (mut by_topic, mut counts) = (vec![Vec::new(); topics], vec![0; topics]);
    for document in 0..text.documents() {
        count_topics(&assigned[text.span(document..document + 1)], &mut counts);
        for (list, count) in by_topic.iter_mut().zip(&mut counts).filter(|(_, count)| **count > 0) {
            list.push(core::mem::take(count));
        }
    }
    by_topic
}

fn allowed(prior: f64) -> f64 {
    prior.clamp(*PRIORS.start(), *PRIORS.end())
}

/// The derivative of ln Γ, by its recurrence and then its asymptotic series.
fn digamma(mut x: f64) -> f64 {
    let mut sum = 0.0;
    while x < 8.0 {
        sum -= 1.0 / x;
        x += 1.0;
    }
    let square = 1.0 / (x * x);
    sum + libm::log(x) - 0.5 / x - square * (1.0 / 12.0 - square * (1.0 / 120.0 - square / 252.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digamma_of_one_is_minus_eulers_constant() {
        assert!((digamma(1.0) + 0.577_215_664_9).abs() < 1e-9);
    }

    #[test]
    fn the_loss_is_that_of_drawing_the_tokens_in_turn() {
        let text = Text::new(&[&[0, 1]], 2, 2);
        let tally = Tally::new(&text, &State { topics: vec![0, 0], counts: vec![1, 0, 1, 0] });
        let chance: f64 = (1.0 / 4.0 * 0.5) * (2.0 / 5.0 * 0.25);
        let loss = tally.loss(&Priors { alpha: vec![1.0, 3.0], eta: 0.5 });
        assert!((loss + chance.ln() / 2.0).abs() < 1e-12);
    }
}
