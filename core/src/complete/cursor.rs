//! Suggestions for the place where a text ends.

use alloc::{string::String, vec::Vec};

use super::{
    Autocomplete, Sources,
    forecast::{Candidates, Forecast},
    keys::keys,
    tokens::{is_word, tokens},
    writing::Writing,
};
use crate::text::{Normalized, Script};

/// The bytes that are read of the text before the cursor, and of earlier writing. They bound the
/// time of an answer.
const TEXT_BYTES: usize = 100_000;
const LEARNT_BYTES: usize = 600_000;

/// A model, and what it has learnt from its user.
pub struct Completer {
    pub model: Autocomplete,
    /// Between calls it holds only what was learnt, though it keeps the ids of later words.
    writing: Writing,
    forecast: Forecast,
    /// The text that the forecast follows. It stays the same for all the keys of a word.
    followed: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Completion {
    /// The likeliest first.
    pub suggestions: Vec<Suggestion>,
    /// The byte from which a suggestion replaces the text.
    pub start: usize,
    /// Whether the suggestions are for the next word, and the text lacks the space before it.
    pub needs_space: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    pub word: String,
    pub probability: f32,
}

impl Completer {
    pub fn new(model: Autocomplete) -> Self {
        Self { model, writing: Writing::default(), forecast: Forecast::default(), followed: None }
    }

    /// Adapts to this earlier writing, oldest first, and forgets any other. Returns its words.
    pub fn learn(&mut self, text: &str) -> usize {
        (self.writing, self.followed) = (Writing::default(), None);
        self.writing
            .add_text(&self.model, Normalized::new(tail(text, LEARNT_BYTES)).as_str().trim_end());
        self.writing.words().count()
    }

    /// Completes the text's last word. After a space, a stop, or a whole word that nothing longer
    /// starts with, it suggests the next word.
    pub fn complete(&mut self, text: &str, count: usize) -> Completion {
        let near = tail(text, TEXT_BYTES);
        let normalized = Normalized::new(near);
        let written = normalized.as_str();
        let (before, typed) = split_typed(written);
        if !ends_clause(written) {
            let suggestions = self.suggest(before, typed, count);
            if !suggestions.is_empty() || !self.knows(typed) {
                let start = match typed {
                    "" => near.len(),
                    _ => normalized.original(before.len()..written.len()).start,
                };
                return Completion {
                    suggestions,
                    start: text.len() - near.len() + start,
                    needs_space: false,
                };
            }
        }
        let suggestions = self.suggest(&(String::from(written) + " "), "", count);
        Completion { suggestions, start: text.len(), needs_space: true }
    }

    fn knows(&self, word: &str) -> bool {
        self.model.vocabulary.id(word).is_some()
    }

    fn suggest(&mut self, before: &str, typed: &str, count: usize) -> Vec<Suggestion> {
        let Self { model, writing, forecast, followed } = self;
        if followed.as_deref() != Some(before) {
            let learnt = writing.len();
            writing.add_text(model, before);
            forecast.look_ahead(model, writing);
            forecast.blend(model, writing, Sources::All);
            writing.truncate(learnt);
            *followed = Some(before.into());
        }

        let candidates = Candidates::new(model, writing, &Vec::from_iter(keys(typed)));
        let total = forecast.total(&candidates);
        let suggestion = |id| Suggestion {
            word: writing.token(model, id).into(),
            probability: forecast.probability(id) / total,
        };
        forecast.best(&candidates, count).into_iter().map(suggestion).collect()
    }
}

fn tail(text: &str, bytes: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(bytes))..]
}

/// The text before the word that is being typed, and that word so far.
fn split_typed(text: &str) -> (&str, &str) {
    // A phone's 천지인 keyboard shows dots for a vowel that isn't finished.
    let undotted = text.trim_end_matches(['ㆍ', '\u{119e}', '\u{11a2}']);
    let text = if undotted.ends_with(|c| Script::of(c) == Script::Jamo) { undotted } else { text };
    let eojeol = text.rfind([' ', '\n']).map_or(0, |space| space + 1);
    let last = tokens(&text[eojeol..]).last().map(|token| eojeol + token.start);
    text.split_at(last.filter(|&start| is_word(&text[start..])).unwrap_or(text.len()))
}

/// Whether the text ends in a mark that a space would follow, as the point of 3.5 doesn't.
fn ends_clause(text: &str) -> bool {
    let before = text.strip_suffix(['.', ',', '?', '!', ':', ';']);
    before.is_some_and(|before| !before.ends_with(|c: char| c.is_ascii_digit()))
}
