//! Learning the rules: the commonest analysis of each kind of segment, and its exceptions.

use alloc::{collections::BTreeMap, vec::Vec};
use core::cmp::Reverse;

use hashbrown::HashMap;

use super::{
    super::{
        label::Label,
        rules::{Analysis, Rule, Rules, short},
        segment::{DEPTH, segments},
        units::Units,
    },
    text::{Sentence, label_units},
};

/// By depth, how many more segments a rule has to get right to be kept.
const LEAST_GAIN: [u32; DEPTH] = [1, 2, 2, 3, 5];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Case {
    keys: [u32; DEPTH],
    analysis: u32,
    /// The analysis that it gets without any rule.
    plain: u32,
}

#[derive(Default)]
pub struct Evidence {
    counts: HashMap<Case, u32>,
    units: Units,
    labels: Vec<Label>,
}

impl Evidence {
    pub fn count(&mut self, sentence: &Sentence) {
        let (mut labels, mut position) = (sentence.labels, 0);
        while position < sentence.text.len() {
            position = self.units.read(sentence.text, position, &mut &[][..]);
            let mut analyses = &sentence.analyses[sentence.labels.len() - labels.len()..];
            label_units(&self.units, &mut labels, &mut self.labels);
            for segment in segments(&self.units, &self.labels) {
                if segment.may_inflect() {
                    let mut key = 0;
                    let keys = core::array::from_fn(|depth| {
                        key = segment.key(depth, key);
                        short(key)
                    });
                    let plain = segment.label.tag() as u32;
                    *self.counts.entry(Case { keys, analysis: analyses[0], plain }).or_default() +=
                        1;
                }
                if segment.label != Label::FOREIGN {
                    analyses = &analyses[segment.units.len()..];
                }
            }
        }
    }

    pub fn into_rules(self, analyses: &[Analysis]) -> Rules {
        let mut cases = Vec::from_iter(self.counts);
        cases.sort_unstable();
        let mut rules = Vec::new();
        add_rules(&cases, 0, None, &mut rules);

        let (mut used, mut numbers) = (Vec::new(), HashMap::new());
        for (_, rule) in &mut rules {
            rule.analysis = *numbers.entry(rule.analysis).or_insert_with(|| {
                used.push(analyses[rule.analysis as usize].clone());
                used.len() as u32 - 1
            });
        }
        Rules::new(&rules, used)
    }
}

/// Adds the rules of this depth and below that do better than the `wider` rule's analysis.
fn add_rules(
    cases: &[(Case, u32)],
    depth: usize,
    wider: Option<u32>,
    rules: &mut Vec<(u32, Rule)>,
) {
    let Some(&least_gain) = LEAST_GAIN.get(depth) else { return };
    for group in cases.chunk_by(|(a, _), (b, _)| a.keys[depth] == b.keys[depth]) {
        let Case { keys, plain, .. } = group[0].0;
        let inherited = wider.unwrap_or(plain);
        let analysis = commonest(group, inherited, least_gain);
        let without_exceptions = rules.len();
        add_rules(group, depth + 1, Some(analysis), rules);
        let has_exceptions = rules.len() > without_exceptions;
        if analysis != inherited || has_exceptions {
            rules.push((keys[depth], Rule { analysis, has_exceptions }));
        }
    }
}

/// The commonest analysis, if it beats the `inherited` one by `least_gain`, or else that one.
fn commonest(cases: &[(Case, u32)], inherited: u32, least_gain: u32) -> u32 {
    let mut counts = BTreeMap::from([(inherited, least_gain - 1)]);
    for (case, count) in cases {
        *counts.entry(case.analysis).or_default() += count;
    }
    let rank = |&(analysis, count): &(u32, u32)| (count, analysis == inherited, Reverse(analysis));
    counts.into_iter().max_by_key(rank).map_or(inherited, |(analysis, _)| analysis)
}
