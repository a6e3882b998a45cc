//! Choosing the number of topics.

use alloc::{collections::BTreeSet, vec::Vec};

use super::{Coherence, MOST_TOPICS, TopicError};
use crate::text::evened;

const ONE_HELD_OUT_IN: usize = 10;
/// Perplexities within this factor of each other count as equal.
const AS_GOOD: f64 = 1.02;
/// So do coherences within this, however small their error: copies of one topic all score alike.
const AS_COHERENT: f64 = 0.02;

/// Numbers of topics as a user types them: 12, 5-30, 5-30:5 (in steps of 5), or 8,12,20.
pub fn candidates(typed: &str) -> Result<Vec<usize>, TopicError> {
    let number =
        |text: &str| text.trim().parse().ok().filter(|number| (1..=MOST_TOPICS).contains(number));
    let range = |text: &str| {
        let (range, step) =
            text.split_once(':').filter(|(range, _)| range.contains('-')).unwrap_or((text, "1"));
        let (first, last) = range.split_once(['-', ':']).unwrap_or((range, range));
        Some(
            Some(number(first)?..=number(last)?)
                .filter(|range| !range.is_empty())?
                .step_by(number(step)?),
        )
    };
    let text = evened(typed).replace("..", "-").replace(['~', '–'], "-");
    let ranges: Option<Vec<_>> = text.split(',').map(range).collect();
    let ranges = ranges.ok_or_else(|| TopicError::BadCandidates { typed: typed.into() })?;
    Ok(BTreeSet::from_iter(ranges.into_iter().flatten()).into_iter().collect())
}

/// How a number of topics did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trial {
    pub topics: usize,
    /// The mean over the topics.
    pub coherence: Coherence,
    /// The standard error of the mean `c_v`.
    pub c_v_error: f64,
    pub perplexity: f64,
}

impl Trial {
    pub fn new(coherences: &[Coherence], log_likelihood: f64) -> Self {
        let topics = coherences.len() as f64;
        let mean = |of: &dyn Fn(&Coherence) -> f64| coherences.iter().map(of).sum::<f64>() / topics;
        let coherence = Coherence { npmi: mean(&|each| each.npmi), c_v: mean(&|each| each.c_v) };
        let variance = mean(&|each| (each.c_v - coherence.c_v) * (each.c_v - coherence.c_v));
        Self {
            topics: coherences.len(),
            coherence,
            c_v_error: libm::sqrt(variance / (topics - 1.0).max(1.0)),
            perplexity: libm::exp(-log_likelihood),
        }
    }
}

/// The documents to train on, and the tenth of them to measure perplexity on. Which one of each ten
/// is held out moves along, in case the text is in an order that repeats.
pub fn hold_out<T: Copy>(documents: &[T]) -> (Vec<T>, Vec<T>) {
    let (mut kept, mut held) = (Vec::new(), Vec::new());
    for (index, &document) in documents.iter().enumerate() {
        let is_held = (index + index / ONE_HELD_OUT_IN) % ONE_HELD_OUT_IN == 1;
        if is_held { &mut held } else { &mut kept }.push(document);
    }
    (kept, held)
}

/// Of the trials as coherent as the best, to within its standard error, the one with the fewest
/// topics that predicts as well as any of them.
pub fn suggest(trials: &[Trial]) -> Option<usize> {
    let best = trials.iter().max_by(|a, b| a.coherence.c_v.total_cmp(&b.coherence.c_v))?;
    let coherent = trials.iter().filter(|trial| {
        trial.coherence.c_v >= best.coherence.c_v - best.c_v_error.max(AS_COHERENT)
    });
    let lowest = coherent.clone().map(|trial| trial.perplexity).min_by(f64::total_cmp)?;
    coherent.filter(|trial| trial.perplexity <= lowest * AS_GOOD).map(|trial| trial.topics).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_typed_in_several_ways() {
        for typed in ["4-6", "4..6", "4 ~ 6", "4:6", "6, 4,5-6", "４-６"] {
            assert_eq!(candidates(typed).unwrap(), [4, 5, 6]);
        }
        assert_eq!(candidates("5-17:5").unwrap(), [5, 10, 15]);
        assert!(
            ["", "0", "6-4", "1001", "2-9:0", "many"]
                .iter()
                .all(|typed| candidates(typed).is_err())
        );
    }

    #[test]
    fn more_topics_must_stay_coherent_and_predict_better() {
        let trial = |(topics, c_v, perplexity)| Trial {
            topics,
            coherence: Coherence { npmi: 0.0, c_v },
            c_v_error: 0.02,
            perplexity,
        };
        let trials = [(5, 0.70, 900.0), (10, 0.69, 800.0), (15, 0.69, 795.0), (20, 0.60, 700.0)];
        assert_eq!(suggest(&trials.map(trial)), Some(10));
        let copies =
            [(3, 0.992, 6.0), (6, 0.994, 6.0)].map(|each| Trial { c_v_error: 0.0, ..trial(each) });
        assert_eq!(suggest(&copies), Some(3));
    }

    #[test]
    fn a_tenth_is_held_out_from_every_place_in_turn() {
        assert_eq!(hold_out(&Vec::from_iter(0..40)).1, [1, 10, 29, 38]);
    }
}
