//! The tables that a topic model gives with no text.

use alloc::{string::String, vec::Vec};
use core::ops::Range;

use crate::{
    embedding::{EmbeddingError, near_spellings},
    study::Error,
    table::{Table, Values},
    text::counted_form,
    topics::{Ranked, TopicError, TopicModel},
};

const WORDS_IN_A_SUMMARY: usize = 10;

pub fn summary(model: &TopicModel) -> Table {
    let (topics, map) = (&model.topics, model.topics.map());
    let spelled =
        |list: Vec<Ranked>| list.iter().map(|each| String::from(&model.words[each.word])).collect();
    Table::new("topics")
        .with_integers("topic", 1..=topics.topics())
        .with_text("name", model.names())
        .with_reals("share", topics.shares())
        .with_reals("alpha", topics.priors.alpha.iter().copied())
        .with_reals("x", map.iter().map(|place| place[0]))
        .with_reals("y", map.iter().map(|place| place[1]))
        .with(
            "words",
            Values::Words(
                topics.relevant_words(1.0, WORDS_IN_A_SUMMARY).into_iter().map(spelled).collect(),
            ),
        )
}

pub fn relevant(
    model: &TopicModel,
    chosen: Range<usize>,
    lambda: f64,
    top: usize,
) -> Result<Table, Error> {
    if !(0.0..=1.0).contains(&lambda) {
        return Err(TopicError::BadRelevance { value: lambda }.into());
    }
    let topics = &model.topics;
    let lists = topics.relevant_words(lambda, top);
    let rows: Vec<_> =
        chosen.flat_map(|topic| lists[topic].iter().map(move |each| (topic, each))).collect();
    let count = |&(topic, each): &(usize, &Ranked)| topics.row(each.word as usize)[topic];
    Ok(Table::new("topic_words")
        .with_integers("topic", rows.iter().map(|(topic, _)| topic + 1))
        .with_text("word", rows.iter().map(|(_, each)| &model.words[each.word]))
        .with_reals("probability", rows.iter().map(|row| topics.probability(count(row), row.0)))
        .with_reals("relevance", rows.iter().map(|(_, each)| each.score))
        .with_integers("count", rows.iter().map(count))
        .with_integers("total", rows.iter().map(|(_, each)| topics.frequency(each.word as usize))))
}

pub fn salient(model: &TopicModel, top: usize) -> Table {
    let rows = model.topics.salient_words(top);
    Table::new("salient_words")
        .with_text("word", rows.iter().map(|each| &model.words[each.word]))
        .with_reals("saliency", rows.iter().map(|each| each.score))
        .with_integers("total", rows.iter().map(|each| model.topics.frequency(each.word as usize)))
}

/// How a word's tokens are spread over the topics.
pub fn spread(model: &TopicModel, typed: &str) -> Result<Table, Error> {
    let counted = counted_form(typed.trim());
    let Some(word) = model.words.id(typed).or_else(|| model.words.id(&counted)) else {
        let near = near_spellings(&counted, model.words.strings());
        return Err(EmbeddingError::UnknownWord { word: typed.into(), near }.into());
    };
    let (counts, total) = (model.topics.row(word as usize), model.topics.frequency(word as usize));
    Ok(Table::new("word_topics")
        .with_integers("topic", 1..=counts.len())
        .with_reals("share", counts.iter().map(|&count| f64::from(count) / total as f64)))
}
