//! Branching entropy along a phrase: it falls inside a word and jumps at its edge.

use alloc::{string::String, vec::Vec};

use super::{LONGEST_WORD, Scorer, Scores, Statistics};
use crate::text::{Script, counted_form};

#[derive(Clone, Debug, PartialEq)]
pub struct CurvePoint {
    pub character: char,
    /// The string that ends with the character, whose right side tells of a boundary after it.
    pub forward: (String, Scores),
    /// The string that starts with the character, whose left side tells of a boundary before it.
    pub backward: (String, Scores),
}

/// A point for each letter of the phrase.
///
/// Its strings reach to the edge of the letter's piece or, where the corpus lacks that string,
/// as far as it has one, so that a phrase typed without its spaces has a curve too.
pub fn entropy_curve(statistics: &Statistics, phrase: &str) -> Vec<CurvePoint> {
    let (phrase, mut scorer) = (counted_form(phrase), statistics.scorer());
    let mut curve = Vec::new();
    for piece in phrase.split(|c| !Script::of(c).is_wordlike()) {
        for (start, character) in piece.char_indices() {
            let end = start + character.len_utf8();
            let ending =
                (end.saturating_sub(LONGEST_WORD)..=start).filter_map(|at| piece.get(at..end));
            let starting = (end..=start + LONGEST_WORD).rev().filter_map(|at| piece.get(start..at));
            let (forward, backward) =
                (first_seen(&mut scorer, ending), first_seen(&mut scorer, starting));
            curve.push(CurvePoint { character, forward, backward });
        }
    }
    curve
}

/// The first of the strings that the corpus has, or else the last.
fn first_seen<'a>(scorer: &mut Scorer, strings: impl Iterator<Item = &'a str>) -> (String, Scores) {
    let mut found = ("", Scores::default());
    for string in strings {
        found = (string, scorer.scores(string));
        if found.1.count > 0 {
            break;
        }
    }
    (found.0.into(), found.1)
}
