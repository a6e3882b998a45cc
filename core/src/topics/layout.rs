//! The topic map: principal coordinates of the topics' Jensen-Shannon divergences, as in LDAvis.

use alloc::{vec, vec::Vec};
use core::f64::consts::LN_2;

use super::Topics;
use crate::math::symmetric_eigen;

impl Topics {
    /// Each topic's place. An axis along which the topics don't differ is all 0.
    pub fn map(&self) -> Vec<[f64; 2]> {
        let size = self.topics();
        let mut inner: Vec<f64> = self.divergences().iter().map(|gap| -0.5 * gap * gap).collect();
        let means: Vec<f64> =
            inner.chunks(size).map(|row| row.iter().sum::<f64>() / size as f64).collect();
        let mean = means.iter().sum::<f64>() / size as f64;
        for (cell, value) in inner.iter_mut().enumerate() {
            *value += mean - means[cell / size] - means[cell % size];
        }
        let axes = symmetric_eigen(&inner, size);
        let along = |axis: usize, topic: usize| {
            let axis = axes.get(axis).filter(|axis| axis.value > 1e-12);
            axis.map_or(0.0, |axis| f64::from(axis.vector[topic]) * libm::sqrt(axis.value))
        };
        (0..size).map(|topic| [along(0, topic), along(1, topic)]).collect()
    }

    /// Of the counts as they are: then only words that two topics share bring them below ln 2.
    fn divergences(&self) -> Vec<f64> {
        let size = self.topics();
        let mut divergences = vec![LN_2; size * size];
        let mut present = Vec::new();
        let x_ln_x = |x: f64| x * libm::log(x);
        for row in self.rows() {
            present.clear();
            for (topic, &count) in row.iter().enumerate().filter(|&(_, &count)| count > 0) {
                let share = f64::from(count) / self.totals()[topic] as f64;
                let own = x_ln_x(share);
                for &(other, other_share, others) in &present {
                    divergences[topic * size + other] +=
                        0.5 * (own + others - x_ln_x(share + other_share));
                }
                present.push((topic, share, own));
            }
        }
        for topic in 0..size {
            divergences[topic * size + topic] = 0.0;
            (0..topic).for_each(|other| {
                divergences[other * size + topic] = divergences[topic * size + other]
            });
        }
        divergences
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::topics::Priors;

    fn map(counts: &[u32], topics: usize) -> Vec<[f64; 2]> {
        Topics::new(counts.into(), Priors { alpha: vec![0.1; topics], eta: 0.01 }).map()
    }

    #[test]
    fn one_topic_and_identical_topics_lie_at_the_centre() {
        assert_eq!(map(&[3, 4], 1), [[0.0; 2]]);
        assert_eq!(map(&[3, 3, 3, 4, 4, 4], 3), [[0.0; 2]; 3]);
    }

    #[test]
    fn two_topics_lie_their_divergence_apart() {
        for (counts, divergence) in
            [([5, 0, 0, 5], LN_2), ([5, 0, 5, 5], 0.75 * (4.0_f64 / 3.0).ln())]
        {
            let [[left, 0.0], [right, 0.0]] = map(&counts, 2)[..] else { panic!("not on a line") };
            assert!(((left - right).abs() - divergence).abs() < 1e-6);
        }
    }

    #[test]
    fn an_empty_topic_has_a_finite_place() {
        assert!(map(&[5, 1, 0, 1, 5, 0], 3).as_flattened().iter().all(|x| x.is_finite()));
    }
}
