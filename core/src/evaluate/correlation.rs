use alloc::{vec, vec::Vec};

use super::{ALL, Score, TestError};
use crate::math::Arrange;

/// Spearman's and Pearson's of the scored pairs, out of `total`; none if there is no pair.
pub fn correlations(scores: &[[f64; 2]], total: usize) -> Result<Vec<Score<'static>>, TestError> {
    let used = scores.len();
    if used == 0 {
        return Ok(Vec::new());
    }
    let [gold, found] = [0, 1].map(|side| Vec::from_iter(scores.iter().map(|pair| pair[side])));
    let measures =
        [("spearman", pearson(&ranks(&gold), &ranks(&found))), ("pearson", pearson(&gold, &found))];
    let score = |(measure, score): (_, f64)| match score.is_finite() {
        true => Ok(Score { section: ALL, measure, score, used, total }),
        false => Err(TestError::NoSpread { used }),
    };
    measures.into_iter().map(score).collect()
}

fn pearson(left: &[f64], right: &[f64]) -> f64 {
    let [left, right] = [left, right].map(|values| {
        let mean = values.iter().sum::<f64>() / values.len() as f64;
        Vec::from_iter(values.iter().map(|value| value - mean))
    });
    let inner = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    inner(&left, &right) / libm::sqrt(inner(&left, &left) * inner(&right, &right))
}

/// Equal values share the mean of their ranks.
fn ranks(values: &[f64]) -> Vec<f64> {
    let mut order = Vec::from_iter(0..values.len());
    order.arrange_by(|&a, &b| values[a].total_cmp(&values[b]));
    let (mut ranks, mut before) = (vec![0.0; values.len()], 0);
    for equals in order.chunk_by(|&a, &b| values[a] == values[b]) {
        let rank = before as f64 + (equals.len() + 1) as f64 / 2.0;
        equals.iter().for_each(|&place| ranks[place] = rank);
        before += equals.len();
    }
    ranks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_share_a_rank_and_no_spread_is_no_correlation() {
        assert_eq!(ranks(&[5.0, 1.0, 5.0, 9.0]), [2.5, 1.0, 2.5, 4.0]);
        let scores = correlations(&[[1.0, 1.0], [2.0, 2.0], [3.0, 9.0]], 4).unwrap();
        assert_eq!(scores[0].score, 1.0);
        assert!((scores[1].score - 8.0 / 76_f64.sqrt()).abs() < 1e-12);
        assert_eq!(
            correlations(&[[1.0, 1.0], [1.0, 2.0]], 2),
            Err(TestError::NoSpread { used: 2 })
        );
    }
}
