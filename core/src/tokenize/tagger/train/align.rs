//! Matching an eojeol's morphemes with its syllables, which tagged text leaves unsaid.

use alloc::{string::String, vec, vec::Vec};
use core::ops::Range;

use super::super::{
    label::Label,
    rules::{Analysis, Part},
};
use crate::{text::hangul, tokenize::Tag};

/// Matching takes quadratic time, and no real eojeol has more characters.
const LONGEST: usize = 200;

pub struct Morpheme {
    pub form: String,
    /// `None` where the text's tag isn't one of Sejong's, which matters only to Hangul.
    pub tag: Option<Tag>,
}

/// A Hangul syllable's label, and the analysis of the segment that it begins, if it does.
pub type Syllable = (Label, Option<Analysis>);

/// `None` if the morphemes can't be those of this eojeol.
pub fn syllables(eojeol: &str, morphemes: &[Morpheme]) -> Option<Vec<Syllable>> {
    let surface = Vec::from_iter(eojeol.chars());
    let spans = spans(&surface, morphemes)?;
    let mut syllables = Vec::new();
    let mut at = 0;
    while at < surface.len() {
        if !hangul::is_syllable(surface[at]) {
            at += 1;
            continue;
        }
        let first = spans.iter().position(|span| span.contains(&at))?;
        let limit = at + surface[at..].iter().take_while(|&&c| hangul::is_syllable(c)).count();
        let mut last = first;
        while spans.get(last + 1).is_some_and(|next| next.start < spans[last].end.min(limit)) {
            last += 1;
        }
        let segment = at..spans[last].end.min(limit);
        let tag = morphemes[first].tag?;
        let mut label = Label::beginning(tag)?;
        if label.is_noun() && last > first {
            // Nouns are too many to be looked up in the rules, but a contracted one (땐) has to be.
            label = Label::beginning(Tag::Nnb)?;
        }
        let is_cut = spans[first].start < at || spans[last].end > limit;
        let analysis = if is_cut || label.is_noun() {
            Analysis::plain(tag)
        } else {
            analysis(&surface, segment.clone(), &morphemes[first..=last], &spans[first..=last])?
        };
        syllables.push((label, Some(analysis)));
        let inner = |at| if at < spans[first].end { label.inside() } else { Label::IN_ENDING };
        syllables.extend(segment.clone().skip(1).map(|at| (inner(at), None)));
        at = segment.end;
    }
    Some(syllables)
}

fn analysis(
    surface: &[char],
    segment: Range<usize>,
    morphemes: &[Morpheme],
    spans: &[Range<usize>],
) -> Option<Analysis> {
    let own = &surface[segment.start..spans.get(1).map_or(segment.end, |second| second.start)];
    let kept = own.iter().zip(morphemes[0].form.chars()).take_while(|&(&a, b)| a == b).count();
    let cut = segment.start + kept;
    let part = |(index, (morpheme, span)): (usize, (&Morpheme, &Range<usize>))| {
        let form = morpheme.form.chars().skip(if index == 0 { kept } else { 0 }).collect();
        let [from, to] = [span.start, span.end].map(|at| at.saturating_sub(cut) as u8);
        Some(Part(form, morpheme.tag?, from, to))
    };
    let parts = morphemes.iter().zip(spans).enumerate().map(part).collect::<Option<_>>()?;
    Some(Analysis(surface[cut..segment.end].iter().collect(), parts))
}

/// The characters of the surface that each morpheme covers. Each letter of a morpheme either takes
/// the next character or shares the last one, whichever fits best overall.
fn spans(surface: &[char], morphemes: &[Morpheme]) -> Option<Vec<Range<usize>>> {
    let letters = morphemes.iter().flat_map(|each| each.form.chars().map(|c| (c, each.tag)));
    let letters = Vec::from_iter(letters);
    let is_spelt = morphemes.iter().all(|morpheme| !morpheme.form.is_empty());
    if letters.len() > LONGEST || letters.len() < surface.len() || !is_spelt {
        return None;
    }
    // The best fit of so many letters to so many characters, and whether the last one took its own.
    let width = surface.len() + 1;
    let mut best = vec![(i32::MIN / 2, false); (letters.len() + 1) * width];
    best[0].0 = 0;
    for (row, &(letter, tag)) in letters.iter().enumerate() {
        for (column, &c) in surface.iter().enumerate() {
            let taking = best[row * width + column].0 + likeness(letter, c);
            let sharing = best[row * width + column + 1].0 + ease_of_sharing(letter, tag, c);
            best[(row + 1) * width + column + 1] = (taking, true).max((sharing, false));
        }
    }
    if best.last()?.0 < -(letters.len() as i32) {
        return None;
    }
    let mut places = vec![0; letters.len()];
    let mut column = surface.len();
    for row in (0..letters.len()).rev() {
        places[row] = column.checked_sub(1)?;
        column -= usize::from(best[(row + 1) * width + column].1);
    }
    let mut places = &places[..];
    let span = |morpheme: &Morpheme| {
        let own = places.split_off(..morpheme.form.chars().count())?;
        Some(*own.first()?..own.last()? + 1)
    };
    morphemes.iter().map(span).collect()
}

fn likeness(letter: char, c: char) -> i32 {
    match (initial(letter), initial(c)) {
        _ if letter == c => 4,
        (Some(a), Some(b)) if a == b => 2,
        (Some(_), Some(_)) => -2,
        _ => -8,
    }
}

/// Lone letters and syllables that open with a vowel melt into the syllable before them. An unspoken
/// copula is better put with the ending, so that the noun stays a segment of its own.
fn ease_of_sharing(letter: char, tag: Option<Tag>, c: char) -> i32 {
    match letter {
        _ if !hangul::is_syllable(c) => -8,
        _ if tag == Some(Tag::Vcp) => -5,
        'ㄱ'..='ㅎ' | '아'..='잏' => 0,
        _ if letter == c => 2,
        _ => -3,
    }
}

fn initial(c: char) -> Option<u32> {
    const SYLLABLES_AN_INITIAL: u32 = 21 * 28;
    hangul::is_syllable(c).then(|| (c as u32 - '가' as u32) / SYLLABLES_AN_INITIAL)
}
