//! The topic map: principal coordinates of the topics' Jensen-Shannon divergences, as in LDAvis.

use alloc::{collections::BTreeMap, vec, vec::Vec};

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

    /// With M(p, q) = Σ (p + q) ln (p + q), a divergence is M(p, p) / 4 + M(q, q) / 4 − M(p, q) / 2.
    fn divergences(&self) -> Vec<f64> {
        let (size, mixtures) = (self.topics(), self.mixtures());
        let at = |a: usize, b: usize| mixtures[a.max(b) * size + a.min(b)];
        let divergence = |a, b| 0.25 * (at(a, a) + at(b, b)) - 0.5 * at(a, b);
        (0..size * size).map(|cell| divergence(cell / size, cell % size)).collect()
    }

    /// M of each two topics, on and below the diagonal. Most counts are 0, so the sum is first
    /// taken as if no word were in both, which needs only how often each count occurs.
    fn mixtures(&self) -> Vec<f64> {
        let size = self.topics();
        let floors = Vec::from_iter((0..size).map(|topic| self.probability(0, topic)));
        let term = |p: f64, q: f64| (p + q) * libm::log(p + q);
        let (mut sums, mut tallies) = (vec![0.0; size * size], vec![BTreeMap::new(); size]);
        let mut present = Vec::new();
        for row in self.rows() {
            present.clear();
            for (a, &count) in row.iter().enumerate().filter(|&(_, &count)| count > 0) {
                *tallies[a].entry(count).or_insert(0.0) += 1.0;
                let p = self.probability(count, a);
                present.push((a, p));
                for &(b, q) in &present {
                    sums[a * size + b] += term(p, q) - term(p, floors[b]) - term(floors[a], q)
                        + term(floors[a], floors[b]);
                }
            }
        }
        let rise = |a: usize, b: usize| {
            let floor = term(floors[a], floors[b]);
            let of = |(&count, words): (&u32, &f64)| {
                words * (term(self.probability(count, a), floors[b]) - floor)
            };
            tallies[a].iter().map(of).sum::<f64>()
        };
        for (a, b) in (0..size).flat_map(|a| (0..=a).map(move |b| (a, b))) {
            let floor = self.words() as f64 * term(floors[a], floors[b]);
            sums[a * size + b] += floor + rise(a, b) + rise(b, a);
        }
        sums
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
    fn two_topics_lie_the_divergence_of_their_probabilities_apart() {
        let counts = vec![5, 0, 5, 2, 0, 7, 1, 1, 0, 0];
        let topics = Topics::new(counts, Priors { alpha: vec![0.1; 2], eta: 0.5 });
        let of_word = |row: &[u32]| {
            let [p, q] = [0, 1].map(|topic| topics.probability(row[topic], topic));
            0.5 * (p * (2.0 * p / (p + q)).ln() + q * (2.0 * q / (p + q)).ln())
        };
        let divergence: f64 = topics.rows().map(of_word).sum();
        let [[left, 0.0], [right, 0.0]] = topics.map()[..] else { panic!("not on a line") };
        assert!(((left - right).abs() - divergence).abs() < 1e-6);
    }

    #[test]
    fn an_empty_topic_has_a_finite_place() {
        assert!(map(&[5, 1, 0, 1, 5, 0], 3).as_flattened().iter().all(|x| x.is_finite()));
    }
}
