//! Undoing and redoing changes of the dictionary, cleaning and filter.

use natmal_core::{corpus::scope::Scope, tokenize::Dictionary};
use yew::AttrValue;

use super::Shared;

const DEPTH: usize = 200;

pub type Moment = (Shared<Dictionary>, Scope);

/// What is done to a word from a table or a picture.
#[derive(Clone, PartialEq)]
pub enum Refinement {
    Stop(AttrValue),
    Merge { variant: AttrValue, word: AttrValue },
    KeepWhole(AttrValue),
}

impl Refinement {
    pub fn apply(&self, dictionary: &mut Dictionary) {
        match self {
            Self::Stop(word) => dictionary.stop(word),
            Self::Merge { variant, word } => dictionary.merge(variant, word),
            Self::KeepWhole(phrase) => dictionary.keep_whole(phrase),
        }
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct History {
    earlier: Vec<Moment>,
    later: Vec<Moment>,
    /// The field of the last change. A run of typing in one field is one step.
    field: Option<&'static str>,
    /// The last change, while it is announced.
    pub refinement: Option<Refinement>,
    /// Counts the steps back and forth.
    pub turns: u32,
}

impl History {
    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.later.is_empty()
    }

    pub fn record(&mut self, before: Moment, field: Option<&'static str>) {
        if field.is_none() || field != self.field {
            self.earlier.push(before);
            self.earlier.drain(..self.earlier.len().saturating_sub(DEPTH));
        }
        (self.field, self.refinement) = (field, None);
        self.later.clear();
    }

    /// The moment that takes the place of the present one.
    pub fn turn(&mut self, present: Moment, is_back: bool) -> Option<Moment> {
        let (from, to) = match is_back {
            true => (&mut self.earlier, &mut self.later),
            false => (&mut self.later, &mut self.earlier),
        };
        let moment = from.pop()?;
        to.push(present);
        (self.field, self.refinement) = (None, None);
        self.turns += 1;
        Some(moment)
    }
}
