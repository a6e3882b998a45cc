use alloc::{format, string::String, vec, vec::Vec};
use core::slice::ChunksExact;

use super::{MOST_TOPICS, PRIORS, Priors, Ranked};
use crate::{
    container::{Container, ContainerWriter, Kind, Manifest, ModelError, Tensor},
    math::Arrange,
    text::{Interner, Strings},
    tokenize::Reading,
};

const WORDS: &str = "words";
const NAMES: &str = "names";
const COUNTS: &str = "counts";
const ALPHA: &str = "alpha";
const ETA: &str = "eta";
/// The words that stand for a topic until it is given a name.
const WORDS_IN_A_NAME: usize = 3;

/// How many of each word's tokens the sampler left in each topic.
#[derive(Clone, Debug, PartialEq)]
pub struct Topics {
    /// A row of topics for each word.
    counts: Vec<u32>,
    totals: Vec<u64>,
    pub priors: Priors,
}

impl Topics {
    pub fn new(counts: Vec<u32>, priors: Priors) -> Self {
        let mut totals = vec![0; priors.alpha.len()];
        for row in counts.chunks_exact(totals.len()) {
            totals.iter_mut().zip(row).for_each(|(total, &count)| *total += u64::from(count));
        }
        Self { counts, totals, priors }
    }

    /// The same topics, from the largest to the smallest.
    #[must_use]
    pub fn by_size(mut self) -> Self {
        let mut order: Vec<usize> = (0..self.topics()).collect();
        order.arrange_by_key(|&topic| core::cmp::Reverse(self.totals[topic]));
        let mut old = vec![0; order.len()];
        for row in self.counts.chunks_exact_mut(order.len()) {
            old.copy_from_slice(row);
            row.iter_mut().zip(&order).for_each(|(count, &topic)| *count = old[topic]);
        }
        self.totals = order.iter().map(|&topic| self.totals[topic]).collect();
        self.priors.alpha = order.iter().map(|&topic| self.priors.alpha[topic]).collect();
        self
    }

    pub fn topics(&self) -> usize {
        self.totals.len()
    }

    pub fn words(&self) -> usize {
        self.counts.len() / self.topics()
    }

    /// Each word's counts, by topic.
    pub fn rows(&self) -> ChunksExact<'_, u32> {
        self.counts.chunks_exact(self.topics())
    }

    pub fn row(&self, word: usize) -> &[u32] {
        &self.counts[word * self.topics()..][..self.topics()]
    }

    /// Each topic's tokens.
    pub fn totals(&self) -> &[u64] {
        &self.totals
    }

    /// A word's tokens.
    pub fn frequency(&self, word: usize) -> u64 {
        self.row(word).iter().copied().map(u64::from).sum()
    }

    /// Each topic's part of all tokens.
    pub fn shares(&self) -> Vec<f64> {
        let tokens = self.totals.iter().sum::<u64>() as f64;
        self.totals.iter().map(|&total| total as f64 / tokens).collect()
    }

    /// p(word | topic) for a word with that count in the topic.
    pub fn probability(&self, count: u32, topic: usize) -> f64 {
        let eta = self.priors.eta;
        (f64::from(count) + eta) / (self.totals[topic] as f64 + self.words() as f64 * eta)
    }
}

/// Topics with their vocabulary, as a file holds them.
#[derive(Clone, Debug)]
pub struct TopicModel {
    pub manifest: Manifest,
    /// The most frequent first.
    pub words: Interner,
    /// What the user calls each topic; empty where they haven't said.
    pub given_names: Vec<String>,
    pub topics: Topics,
}

impl TopicModel {
    pub fn read(file: &Container) -> Result<Self, ModelError> {
        file.manifest.require(Kind::Topics)?;
        Reading::check(&file.manifest)?;
        let require = ModelError::require;
        let Tensor { shape: [rows, topics], values } = file.tensor::<u32, 2>(COUNTS)?;
        require(rows > 0 && (1..=MOST_TOPICS).contains(&topics), COUNTS)?;
        require(values.chunks_exact(topics).all(|row| row.iter().any(|&count| count > 0)), COUNTS)?;
        let listed = file.strings(WORDS)?;
        let words: Interner = listed.iter().collect();
        require(listed.len() == rows && words.len() == rows, WORDS)?;
        let given_names: Vec<String> = file.strings(NAMES)?.iter().map(Into::into).collect();
        require(given_names.len() == topics, NAMES)?;
        let (alpha, eta) = (file.list::<f64>(ALPHA)?, file.list::<f64>(ETA)?);
        require(alpha.len() == topics && alpha.iter().all(|alpha| PRIORS.contains(alpha)), ALPHA)?;
        require(eta.len() == 1 && PRIORS.contains(&eta[0]), ETA)?;
        let topics = Topics::new(values, Priors { alpha, eta: eta[0] });
        Ok(Self { manifest: file.manifest.clone(), words, given_names, topics })
    }

    pub fn to_file(&self) -> Result<Vec<u8>, ModelError> {
        let Topics { counts, priors, .. } = &self.topics;
        ContainerWriter::default()
            .strings(WORDS, self.words.strings())
            .strings(NAMES, &Strings::from_iter(&self.given_names))
            .tensor(COUNTS, &[self.topics.words(), self.topics.topics()], counts)
            .list(ALPHA, &priors.alpha)
            .list(ETA, core::slice::from_ref(&priors.eta))
            .finish(&self.manifest)
    }

    /// Each topic's given name, or else its most telling words, or with no word its number.
    pub fn names(&self) -> Vec<String> {
        let name = |(topic, ranked): (usize, Vec<Ranked>)| match &self.given_names[topic][..] {
            "" if ranked.is_empty() => format!("#{}", topic + 1),
            "" => Vec::from_iter(ranked.iter().map(|each| &self.words[each.word])).join(" "),
            given => given.into(),
        };
        self.topics.telling_words(WORDS_IN_A_NAME).into_iter().enumerate().map(name).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn model() -> TopicModel {
        let priors = Priors { alpha: vec![0.1, 0.2], eta: 0.5 };
        TopicModel {
            manifest: Manifest::new(Kind::Topics, "시험"),
            words: ["배", "사과"].into_iter().collect(),
            given_names: vec![String::new(), "과일".into()],
            topics: Topics::new(vec![0, 9, 4, 1], priors).by_size(),
        }
    }

    fn reread(model: &TopicModel) -> Result<TopicModel, ModelError> {
        TopicModel::read(&Container::open(&model.to_file()?)?)
    }

    #[test]
    fn a_file_keeps_counts_priors_and_names() {
        let read = reread(&model()).unwrap();
        assert_eq!(read.topics, model().topics);
        assert_eq!(
            (read.topics.totals(), &read.topics.priors.alpha[..]),
            (&[10, 4][..], &[0.2, 0.1][..])
        );
        assert_eq!(read.topics.probability(4, 1), 0.9);
        assert_eq!(read.names(), ["배 사과", "과일"]);
    }

    #[test]
    fn an_empty_topic_goes_by_its_number() {
        let topics = Topics::new(vec![9, 0, 4, 0], model().topics.priors);
        let model = TopicModel { given_names: vec![String::new(); 2], topics, ..model() };
        assert_eq!(model.names(), ["배 사과", "#2"]);
    }

    #[test]
    fn parts_that_do_not_fit_are_refused() {
        let few_words = TopicModel { words: ["배"].into_iter().collect(), ..model() };
        assert_eq!(reread(&few_words).unwrap_err(), ModelError::invalid(WORDS));
        let mut no_prior = model();
        no_prior.topics.priors.eta = 0.0;
        assert_eq!(reread(&no_prior).unwrap_err(), ModelError::invalid(ETA));
    }
}
