//! Which batches are sampled, how often, and under which priors.
//!
//! From a random start, Gibbs sampling takes a hundred sweeps or more to sort words into topics:
//! with small priors, a token hardly ever leaves the topic that its fellows are in. The warm start
//! finds the topics in an eighth of the text under larger priors and with spare topics, which
//! are merged away, and then takes in the rest by doubling.
//! A new token has no topic until it is first drawn.

use alloc::vec;

use super::text::Text;
use crate::topics::{PRIORS, Priors, Settings};

/// Where learnt priors start.
const FIRST_ALPHA: f64 = 0.1;
const FIRST_ETA: f64 = 0.01;
/// Each stage's eighths of the text, passes, and part of the warm α.
const STAGES: [(usize, usize, f64); 4] = [(1, 100, 1.0), (2, 30, 1.0), (4, 10, 0.6), (8, 6, 0.3)];
/// A run of fewer iterations gets a shorter warm start in proportion.
const ITERATIONS_FOR_A_WHOLE_WARM_START: usize = 10;
/// A stage takes more of a short text, as topics can't be found in fewer tokens each than this.
const FEWEST_TOKENS_FOR_A_TOPIC: usize = 3_000;
/// The most that a warm prior weighs beside the tokens of a document or a topic. Much more than
/// this empties some topics.
const WARM_WEIGHT: f64 = 0.2;
const MOST_SPARE_TOPICS: usize = 28;
const WARMEST_ETA: f64 = 0.5;

/// Passes over the first so many batches.
pub struct Stage {
    pub batches: usize,
    pub passes: usize,
    pub priors: Priors,
}

/// The topics of the first stage.
pub const fn with_spare_topics(topics: usize) -> usize {
    topics + if topics < MOST_SPARE_TOPICS { topics } else { MOST_SPARE_TOPICS }
}

pub fn first_priors(settings: &Settings) -> Priors {
    let alpha = vec![settings.alpha.unwrap_or(FIRST_ALPHA); settings.topics];
    Priors { alpha, eta: settings.eta.unwrap_or(FIRST_ETA) }
}

pub fn warm_start(text: &Text, settings: &Settings) -> [Stage; 4] {
    let (tokens, all_batches, first) =
        (text.words.len() as f64, text.batches.len(), first_priors(settings));
    let batch_tokens = tokens / all_batches as f64;
    let fewest_batches =
        ((FEWEST_TOKENS_FOR_A_TOPIC * settings.topics) as f64 / batch_tokens) as usize + 1;
    STAGES.map(|(eighths, passes, warmth)| {
        let topics =
            if eighths == 1 { with_spare_topics(settings.topics) } else { settings.topics };
        let batches = (all_batches * eighths / 8).max(fewest_batches).min(all_batches);
        let (length, in_a_topic) =
            (tokens / text.documents() as f64, batch_tokens * batches as f64 / topics as f64);
        let alpha =
            warmth * WARM_WEIGHT * length / (10.0 * libm::sqrt(topics as f64)).max(topics as f64);
        let eta = (WARM_WEIGHT * in_a_topic / text.vocabulary() as f64).min(WARMEST_ETA);
        let alpha = vec![alpha.clamp(first.alpha[0], *PRIORS.end()); topics];
        let shortened = (passes * settings.iterations).div_ceil(ITERATIONS_FOR_A_WHOLE_WARM_START);
        Stage {
            batches,
            passes: passes.min(shortened),
            priors: Priors { alpha, eta: eta.max(first.eta) },
        }
    })
}
