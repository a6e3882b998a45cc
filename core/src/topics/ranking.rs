//! Which words say most about a topic, and about the model.

use alloc::{vec, vec::Vec};

use super::Topics;
use crate::math::Arrange;

/// The weight that readers did best with in Sievert and Shirley's study.
const TELLING: f64 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ranked {
    pub word: u32,
    pub score: f64,
}

impl Topics {
    /// Each topic's `top` words by relevance (Sievert and Shirley 2014), which is
    /// λ ln p(w|k) + (1 − λ) ln (p(w|k) / p(w)). Words with no token in the topic are left out,
    /// unless the whole vocabulary is asked for.
    pub fn relevant_words(&self, lambda: f64, top: usize) -> Vec<Vec<Ranked>> {
        let tokens = self.totals().iter().sum::<u64>() as f64;
        let mut lists = vec![Vec::new(); self.topics()];
        for (row, word) in self.rows().zip(0..) {
            let lift = (1.0 - lambda) * libm::log(tokens / self.frequency(word as usize) as f64);
            for (topic, &count) in row.iter().enumerate() {
                if count > 0 || top == usize::MAX {
                    lists[topic].push(Ranked {
                        word,
                        score: libm::log(self.probability(count, topic)) + lift,
                    });
                }
            }
        }
        lists.into_iter().map(|list| best(list, top)).collect()
    }

    pub fn telling_words(&self, top: usize) -> Vec<Vec<Ranked>> {
        self.relevant_words(TELLING, top)
    }

    /// The words that are frequent and tell topics apart (Chuang et al. 2012):
    /// p(w) Σ p(k|w) ln (p(k|w) / p(k)).
    pub fn salient_words(&self, top: usize) -> Vec<Ranked> {
        let (shares, tokens) = (self.shares(), self.totals().iter().sum::<u64>() as f64);
        let saliency = |(row, word): (&[u32], u32)| {
            let frequency = self.frequency(word as usize) as f64;
            let term = |(&count, share): (&u32, &f64)| {
                f64::from(count) / tokens * libm::log(f64::from(count) / frequency / share)
            };
            Ranked {
                word,
                score: row.iter().zip(&shares).filter(|&(&count, _)| count > 0).map(term).sum(),
            }
        };
        best(self.rows().zip(0..).map(saliency).collect(), top)
    }
}

fn best(mut list: Vec<Ranked>, top: usize) -> Vec<Ranked> {
    let order = |a: &Ranked, b: &Ranked| b.score.total_cmp(&a.score).then(a.word.cmp(&b.word));
    if top < list.len() {
        list.select_nth_unstable_by(top, order);
        list.truncate(top);
    }
    list.arrange_by(order);
    list
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::topics::Priors;

    #[test]
    fn a_low_weight_prefers_words_of_one_topic_alone() {
        let topics =
            Topics::new(vec![60, 60, 30, 0, 0, 30], Priors { alpha: vec![0.1; 2], eta: 0.01 });
        let words = |list: &[Ranked]| Vec::from_iter(list.iter().map(|each| each.word));
        assert_eq!(words(&topics.relevant_words(1.0, 9)[0]), [0, 1]);
        assert_eq!(words(&topics.relevant_words(0.0, 9)[0]), [1, 0]);
        assert_eq!(words(&topics.relevant_words(1.0, usize::MAX)[1]), [0, 2, 1]);
        let salient = topics.salient_words(9);
        assert_eq!(words(&salient), [1, 2, 0]);
        assert!((salient[0].score - 2_f64.ln() / 6.0).abs() < 1e-12);
    }
}
