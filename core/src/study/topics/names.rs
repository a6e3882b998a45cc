//! The names that a user gave, carried from one training to the next by their topics' words.

use alloc::{string::String, vec::Vec};
use core::cmp::Reverse;

use crate::{math::Arrange, topics::TopicModel};

const WORDS: usize = 10;
/// With fewer of those in common, it is another topic.
const FEWEST_SHARED: usize = 4;

#[derive(Clone)]
pub struct Label {
    name: String,
    words: Vec<String>,
}

fn top_words(model: &TopicModel) -> Vec<Vec<String>> {
    let topics = model.topics.telling_words(WORDS).into_iter();
    topics.map(|top| top.iter().map(|each| model.words[each.word].into()).collect()).collect()
}

pub fn labels(model: &TopicModel) -> Vec<Label> {
    let named = model.given_names.iter().zip(top_words(model)).filter(|(name, _)| !name.is_empty());
    named.map(|(name, words)| Label { name: name.clone(), words }).collect()
}

/// Names the topics, the best match first. Returns the labels that fit none.
pub fn hand_on(labels: Vec<Label>, model: &mut TopicModel) -> Vec<Label> {
    let mut matches = Vec::new();
    for (topic, words) in top_words(model).iter().enumerate() {
        for (number, label) in labels.iter().enumerate() {
            let shared = label.words.iter().filter(|word| words.contains(word)).count();
            matches.extend((shared >= FEWEST_SHARED).then_some((shared, number, topic)));
        }
    }
    matches.arrange_by_key(|&(shared, ..)| Reverse(shared));
    let mut left = Vec::from_iter(labels.into_iter().map(Some));
    for (_, number, topic) in matches {
        if let Some(label) = left[number].take_if(|_| model.given_names[topic].is_empty()) {
            model.given_names[topic] = label.name;
        }
    }
    left.into_iter().flatten().collect()
}
