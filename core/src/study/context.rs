//! A word in its sentences.

use alloc::{format, string::String, vec::Vec};
use core::ops::Range;

use aho_corasick::AhoCorasick;
use serde::{Deserialize, Serialize};

use super::{Error, Note, Report, SelectionError, Study, particles::written_out};
use crate::{
    corpus::Corpus,
    job::{Job, Stage},
    table::Table,
    tokenize::{Session, Tokenizer, WordFilter},
};

/// Rows of `doc`, `left`, `word` and `right`, in the text's order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ContextRequest {
    pub word: String,
    pub matching: Matching,
    /// Lists, once each, the sentences that hold this counted word as well.
    pub with: Option<String>,
    /// The most characters of the sentence on each side.
    pub width: usize,
    /// Stops after this many rows.
    pub most: Option<usize>,
}

impl Default for ContextRequest {
    fn default() -> Self {
        Self { word: String::new(), matching: Matching::Word, with: None, width: 30, most: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Matching {
    /// What `keywords` counts as this word or n-gram; if there is none, its characters.
    Word,
    Characters,
    Particle,
}

enum Pattern<'a> {
    Words { phrase: Vec<u32>, with: Option<u32>, corpus: &'a Corpus, filter: &'a WordFilter },
    Characters(AhoCorasick),
    Particle(&'a str),
}

impl Pattern<'_> {
    fn characters(text: &str) -> Self {
        let matcher = AhoCorasick::builder().ascii_case_insensitive(true).build([text]);
        Self::Characters(matcher.expect("far fewer than 2³¹ states"))
    }

    fn may_be_in(&self, document: usize) -> bool {
        let Self::Words { phrase, with, corpus, .. } = self else { return true };
        occurrences(corpus, document, phrase, *with) > 0
    }

    fn find(&self, sentence: &str, session: &mut Session<'_>) -> Vec<Range<usize>> {
        let mut found = Vec::new();
        match self {
            Self::Characters(matcher) => {
                found.extend(matcher.find_iter(sentence).map(|found| found.range()))
            }
            Self::Particle(particle) => session.tokenize(sentence, |token| {
                if token.tag.is_particle() && written_out(token.form) == *particle {
                    found.push(token.span);
                }
            }),
            Self::Words { phrase, with, corpus, filter } => {
                let words = counted_words(sentence, session, corpus, filter);
                let is_phrase = |run: &&[(_, Range<usize>)]| {
                    run.iter().map(|word| word.0).eq(phrase.iter().map(|&id| Some(id)))
                };
                let runs = words.windows(phrase.len()).filter(is_phrase);
                found.extend(runs.map(|run| run[0].1.start..run[run.len() - 1].1.end));
                if with.is_some() {
                    found.truncate(usize::from(words.iter().any(|word| word.0 == *with)));
                }
            }
        }
        found
    }
}

/// The ids and places of what the corpus holds of the sentence.
fn counted_words(
    sentence: &str,
    session: &mut Session<'_>,
    corpus: &Corpus,
    filter: &WordFilter,
) -> Vec<(Option<u32>, Range<usize>)> {
    let (mut tokens, mut words) = (Vec::new(), Vec::new());
    session
        .tokenize(sentence, |token| tokens.push((String::from(token.form), token.tag, token.span)));
    let mut rest = tokens.as_slice();
    while let Some((form, tag, span)) = rest.first() {
        let stopped = filter.cut_stopword(rest.iter().map(|(form, tag, _)| (form.as_str(), *tag)));
        let word = filter.word(form, *tag).filter(|_| stopped == 0);
        words.extend(word.map(|word| (corpus.words.id(&word), span.clone())));
        rest = &rest[stopped.max(1)..];
    }
    words
}

fn occurrences(corpus: &Corpus, document: usize, phrase: &[u32], with: Option<u32>) -> usize {
    let in_sentence = |sentence: &[u32]| {
        let runs = sentence.windows(phrase.len());
        let found = runs.filter(|run| run[0] == phrase[0] && *run == phrase).count();
        with.map_or(found, |with| usize::from(found > 0 && sentence.contains(&with)))
    };
    corpus.sequences.sentences(document).map(in_sentence).sum()
}

/// The ids of a word or of an n-gram's words, any of which may itself hold spaces.
pub(super) fn phrase_ids(corpus: &Corpus, filter: &WordFilter, typed: &str) -> Option<Vec<u32>> {
    let (mut ids, mut rest) = (Vec::new(), typed);
    while !rest.is_empty() {
        let mut ends = [rest.len()].into_iter().chain(rest.rmatch_indices(' ').map(|(at, _)| at));
        let (id, end) =
            ends.find_map(|end| Some((corpus.words.id(&filter.query(&rest[..end]))?, end)))?;
        ids.push(id);
        rest = rest[end..].trim_start();
    }
    Some(ids)
}

impl Study {
    pub(super) async fn context(
        &mut self,
        request: &ContextRequest,
        job: Job<'_>,
    ) -> Result<Report, Error> {
        let tokenizer = self.tokenizer(job).await?;
        let normalized = tokenizer.normalize(&request.word);
        let word = normalized.as_str().trim();
        if word.is_empty() {
            return Err(Error::EmptyQuery);
        }
        if request.matching == Matching::Word {
            let with = self.word_ids(request.with.as_slice(), job).await?.pop();
            let (corpus, filter) = (&*self.corpus(job).await?, &self.filter(job).await?);
            if let Some(phrase) = phrase_ids(corpus, filter, word)
                && let total @ 1.. = (0..corpus.documents())
                    .map(|document| occurrences(corpus, document, &phrase, with))
                    .sum::<usize>()
            {
                let table = self
                    .concordance(
                        &Pattern::Words { phrase, with, corpus, filter },
                        &tokenizer,
                        request,
                        job,
                    )
                    .await?;
                let note = Note::cut(table.rows(), total);
                return Ok(Report::new(table).with_note(note));
            }
            if let Some(other) = &request.with {
                return Err(
                    SelectionError::NeverTogether { words: [word.into(), other.clone()] }.into()
                );
            }
        }
        let pattern = if request.matching == Matching::Particle {
            Pattern::Particle(word)
        } else {
            Pattern::characters(word)
        };
        let table = self.concordance(&pattern, &tokenizer, request, job).await?;
        let note = match table.rows() {
            0 => Some(Note::NotFound { word: word.into() }),
            _ => (request.matching == Matching::Word)
                .then(|| Note::FoundAsText { word: word.into() }),
        };
        Ok(Report::new(table).with_note(note))
    }

    async fn concordance(
        &self,
        pattern: &Pattern<'_>,
        tokenizer: &Tokenizer,
        request: &ContextRequest,
        job: Job<'_>,
    ) -> Result<Table, Error> {
        let (source, most) = (self.source()?, request.most.unwrap_or(usize::MAX));
        let mut session = tokenizer.session();
        let (mut rows, mut indices, mut bytes) = (Vec::new(), 0.., 0);
        'batches: for batch in source.batches() {
            job.step(Stage::Reading, bytes, source.bytes()).await?;
            let batch = batch?;
            bytes += batch.bytes() as u64;
            for (document, index) in
                batch.iter().zip(&mut indices).filter(|&(_, index)| pattern.may_be_in(index))
            {
                for normalized in tokenizer.parts(&document).map(|part| tokenizer.normalize(part)) {
                    for sentence in tokenizer
                        .sentences(normalized.as_str())
                        .map(|range| &normalized.as_str()[range])
                    {
                        let found = pattern
                            .find(sentence, &mut session)
                            .into_iter()
                            .take(most - rows.len());
                        rows.extend(
                            found.map(|span| (index + 1, around(sentence, span, request.width))),
                        );
                        if rows.len() == most {
                            break 'batches;
                        }
                    }
                }
            }
        }
        let table = Table::new("context").with_integers("doc", rows.iter().map(|row| row.0));
        let names = ["left", "word", "right"].into_iter().enumerate();
        Ok(names.fold(table, |table, (part, name)| {
            table.with_text(name, rows.iter_mut().map(|row| core::mem::take(&mut row.1[part])))
        }))
    }
}

/// The text before the span, in it and after it.
fn around(sentence: &str, span: Range<usize>, width: usize) -> [String; 3] {
    let (before, after) = (&sentence[..span.start], &sentence[span.end..]);
    let left = match before.char_indices().nth_back(width) {
        Some((at, c)) => format!("…{}", &before[at + c.len_utf8()..]),
        None => before.into(),
    };
    let right = after
        .char_indices()
        .nth(width)
        .map_or_else(|| after.into(), |(at, _)| format!("{}…", &after[..at]));
    [left, sentence[span].into(), right]
}
