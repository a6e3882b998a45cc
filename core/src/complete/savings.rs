//! The keystrokes that suggestions save a writer who takes the right one as soon as it is shown.

use alloc::vec::Vec;
use core::ops::AddAssign;

use strum::VariantArray;

use super::{
    Autocomplete, Sources,
    forecast::{Candidates, Forecast},
    keys::keys,
    tokens::{LINE_BREAK, is_too_long, is_word, tokens},
    writing::Writing,
};
use crate::text::Normalized;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Keystrokes {
    /// Without suggestions; spaces and punctuation count too.
    pub plain: usize,
    /// With each of the [`Sources`], in their order.
    pub saved: [usize; Sources::VARIANTS.len()],
}

impl AddAssign for Keystrokes {
    fn add_assign(&mut self, other: Self) {
        self.plain += other.plain;
        self.saved.iter_mut().zip(other.saved).for_each(|(sum, saved)| *sum += saved);
    }
}

/// For one text with `shown` suggestions. Taking one costs a key, and types the space after it.
pub fn keystrokes(model: &Autocomplete, text: &str, shown: usize) -> Keystrokes {
    let normalized = Normalized::new(text);
    let text = normalized.as_str().trim();
    let mut counted = Keystrokes { plain: keys(text).count(), ..Keystrokes::default() };
    let (mut writing, mut forecast) = (Writing::default(), Forecast::default());
    writing.add(model, LINE_BREAK);
    for range in tokens(text) {
        let token = &text[range.clone()];
        if let Some(word) =
            writing.id(model, token).filter(|_| is_word(token) && !is_too_long(token))
        {
            let keys = Vec::from_iter(keys(token));
            let plain = keys.len() + usize::from(text[range.end..].starts_with(' '));
            let steps = Vec::from_iter(
                (0..keys.len()).map(|typed| Candidates::new(model, &writing, &keys[..typed])),
            );
            forecast.look_ahead(model, &writing);
            for (&sources, saved) in Sources::VARIANTS.iter().zip(&mut counted.saved) {
                forecast.blend(model, &writing, sources);
                let typed =
                    steps.iter().position(|step| forecast.best(step, shown).contains(&word));
                *saved += typed.map_or(0, |typed| plain - (typed + 1));
            }
        }
        writing.add(model, token);
    }
    counted
}
