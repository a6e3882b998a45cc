use alloc::{string::String, vec::Vec};

use memchr::memmem;
use serde::{Deserialize, Serialize};

use crate::{
    import::{Date, Document},
    text::{Normalized, counted_form},
};

/// A document must meet every part that is given.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Filter {
    /// The first and last day, both included. A document without a date is outside any range.
    pub from: Option<Date>,
    pub to: Option<Date>,
    pub groups: Vec<String>,
    pub outlets: Vec<String>,
    /// It holds at least one of these.
    pub holding: Vec<String>,
    /// It holds none of these.
    pub lacking: Vec<String>,
}

impl Filter {
    pub(super) fn passes(&self, document: &Document<'_>) -> bool {
        let is_among = |chosen: &[String], value| {
            chosen.is_empty() || chosen.iter().any(|chosen| is_within(value, chosen))
        };
        self.from.is_none_or(|from| document.date.is_some_and(|date| from <= date))
            && self.to.is_none_or(|to| document.date.is_some_and(|date| date <= to))
            && is_among(&self.groups, document.group)
            && is_among(&self.outlets, document.outlet)
            && self.passes_words(document)
    }

    fn passes_words(&self, document: &Document<'_>) -> bool {
        if self.holding.is_empty() && self.lacking.is_empty() {
            return true;
        }
        let parts = [document.title, document.body].map(searched_form);
        let holds_any = |words: &[String]| {
            let mut words = words.iter().map(|word| searched_form(word));
            words.any(|word| parts.iter().any(|part| holds(part, &word)))
        };
        (self.holding.is_empty() || holds_any(&self.holding)) && !holds_any(&self.lacking)
    }
}

/// Whether a value is the chosen one or lies under it, as 경제>부동산 does under 경제.
pub fn is_within(value: &str, chosen: &str) -> bool {
    let value = counted_form(value);
    let rest = value.strip_prefix(&counted_form(chosen));
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('>'))
}

fn searched_form(text: &str) -> String {
    Normalized::new(text).as_str().trim().to_ascii_lowercase()
}

/// 검찰 is in 대검찰청, but AI is not in “said”.
fn holds(text: &str, word: &str) -> bool {
    let is_letter = |c: char| c.is_ascii_alphabetic();
    let joins = |left: &str, right: &str| left.ends_with(is_letter) && right.starts_with(is_letter);
    !word.is_empty()
        && memmem::find_iter(text.as_bytes(), word)
            .any(|at| !joins(&text[..at], word) && !joins(word, &text[at + word.len()..]))
}
