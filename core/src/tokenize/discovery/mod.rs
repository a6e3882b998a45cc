//! Finding a corpus's own nouns and names, which the tagger then keeps whole.
//!
//! A string is proposed if it takes particles as a noun does ([`candidates`]). It is news only if
//! the tagger alone would cut it wrongly ([`analysis`]), and it is accepted if neither its parts
//! nor its spacing show it to be a phrase ([`verdict`]). [`nesting`] chooses among words that
//! start alike, and [`matcher`] finds them again in sentences.

mod analysis;
mod candidates;
mod matcher;
mod nesting;
mod verdict;

use alloc::{string::String, vec::Vec};
use core::cmp::Reverse;

pub use matcher::Matcher;

use self::verdict::Noun;
use super::{Tagger, tail::Tail};
use crate::{
    discover::{Histogram, Occurrences, Sample, Scores},
    job::{Cancelled, Job, Stage, parallel},
    math::Arrange,
};

/// A discovered word and the evidence for it.
#[derive(Clone, Debug, PartialEq)]
pub struct Discovered {
    /// In lower case.
    pub word: String,
    /// From the eojeols that start with it, but counting only those that hold no other word.
    pub scores: Scores,
    /// How often it is written with a space inside.
    pub spaced: u64,
    /// What follows it, the most frequent first.
    pub particles: Vec<String>,
    /// The tagger's most common wrong cut, as `자유/NNG 한국/NNP 당/NNG`.
    pub tagger_split: String,
    /// Whether its last character can be counted on: 공수 is mostly the start of 공수처, so 공수처장
    /// holds that word, while 서울시장 need not hold 서울시.
    pub is_firm: bool,
}

const PIECES_A_TASK: usize = 4096;

/// The sample's words, the most frequent first.
pub async fn discover(
    sample: Sample,
    tagger: &Tagger,
    job: Job<'_>,
) -> Result<Vec<Discovered>, Cancelled> {
    job.step(Stage::Discovering, 0, 0).await?;
    let text = Occurrences::new(sample);
    let pieces = text.sorted.len();
    let starts: Vec<_> = (0..pieces).step_by(PIECES_A_TASK).collect();
    let mut workers: Vec<_> =
        (0..parallel::threads()).map(|_| (tagger.session(), Histogram::default())).collect();
    let mut nouns = Vec::new();
    for slice in starts.chunks(8 * workers.len()) {
        job.step(Stage::Discovering, slice[0] as u64, pieces as u64).await?;
        let found = parallel::share(&mut workers, slice.iter(), |(session, histogram), &start| {
            let proposed = candidates::among(&text, start..pieces.min(start + PIECES_A_TASK));
            let judge = |candidate| verdict::judge(&text, candidate, session, histogram);
            Vec::from_iter(proposed.filter_map(judge))
        });
        nouns.extend(found.into_iter().flat_map(|(_, found)| found));
    }
    let mut kept = nesting::to_keep(&text, &nouns);
    kept.arrange_by_key(|noun| Reverse(noun.candidate.count));
    let words = parallel::share(&mut workers, kept.into_iter(), |(_, histogram), noun| {
        Discovered::new(&text, noun, histogram)
    });
    Ok(words.into_iter().map(|(_, word)| word).collect())
}

impl Discovered {
    fn new(
        text: &Occurrences,
        Noun { candidate, cut, .. }: &Noun,
        histogram: &mut Histogram,
    ) -> Self {
        let word = candidate.word;
        let particles =
            candidate.forms.iter().filter(|form| matches!(form.tail, Tail::Particles(_)));
        Self {
            word: word.into(),
            scores: Scores { count: candidate.count, ..text.scores(word, histogram) },
            spaced: text.count_spaced(word),
            particles: particles
                .map(|form| text.sorted.name(form.index)[word.len()..].into())
                .collect(),
            tagger_split: cut.clone(),
            is_firm: candidate.is_firm,
        }
    }
}
