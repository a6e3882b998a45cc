//! Text as people also type it: with spaces missing, with spaces too many, and in fragments.

use alloc::string::String;

use rand::RngExt;

use super::super::label::Label;
use crate::{math::Random, text::hangul};

/// Puts the text into `respaced`, mostly as it is. `labels` holds one for each Hangul syllable.
pub fn respace(text: &str, labels: &[Label], chance: &mut Random, respaced: &mut String) {
    respaced.clear();
    match chance.random_range(0..40_u32) {
        0..2 => drop_spaces(text, 4, chance, respaced),
        2..4 => drop_spaces(text, 2, chance, respaced),
        4..6 => drop_spaces(text, 1, chance, respaced),
        6 => detach_particles(text, labels, respaced),
        _ => respaced.push_str(text),
    }
}

/// Now and then, an eojeol or two of the text with their labels, as in a query or a list.
pub fn fragment<'a>(
    text: &str,
    labels: &'a [Label],
    chance: &mut Random,
    fragment: &mut String,
) -> Option<&'a [Label]> {
    if !chance.random_ratio(1, 4) {
        return None;
    }
    fragment.clear();
    if chance.random() {
        detach_particles(text, labels, fragment)
    } else {
        fragment.push_str(text)
    }
    let eojeols = fragment.split_inclusive(' ').map(str::len);
    let skipped = chance.random_range(0..eojeols.clone().count().max(1) as u32) as usize;
    let start: usize = eojeols.clone().take(skipped).sum();
    let end: usize = eojeols.take(skipped + 1 + usize::from(chance.random::<bool>())).sum();
    let syllables = |end| fragment[..end].chars().filter(|&c| hangul::is_syllable(c)).count();
    let labels = &labels[syllables(start)..syllables(end)];
    fragment.truncate(end);
    fragment.drain(..start);
    Some(labels)
}

fn drop_spaces(text: &str, in_four: u32, chance: &mut Random, respaced: &mut String) {
    for eojeol in text.split(' ') {
        respaced.push_str(eojeol);
        if chance.random_range(0..4) >= in_four {
            respaced.push(' ');
        }
    }
}

/// All but the particles that would read as another word on their own, as 이 and 도 would.
fn detach_particles(text: &str, mut labels: &[Label], respaced: &mut String) {
    for c in text.chars() {
        if hangul::is_syllable(c)
            && labels.split_off_first().is_some_and(|label| label.tag().is_particle())
            && ("는를을의에".contains(c) || labels.first().is_some_and(|next| !next.begins()))
        {
            respaced.push(' ');
        }
        respaced.push(c);
    }
}
