//! Strings that take particles as nouns do.

use alloc::vec::Vec;
use core::{cmp::Reverse, ops::Range};

use super::matcher::is_suffix;
use crate::{
    discover::{Occurrences, Sorted},
    math::Arrange,
    text::hangul,
    tokenize::{ParticleClass, tail::Tail},
};

/// An eojeol that is a string and a tail.
#[derive(Clone, Copy, Debug)]
pub struct Form {
    /// Among the sorted pieces.
    pub index: usize,
    pub count: u64,
    pub tail: Tail,
}

#[derive(Debug)]
pub struct Candidate<'a> {
    pub word: &'a str,
    /// The most frequent first.
    pub forms: Vec<Form>,
    /// The occurrences of all its forms.
    pub count: u64,
    /// How many classes of particle it takes.
    pub classes: u32,
    /// See [`super::Discovered::is_firm`].
    pub is_firm: bool,
    /// The most frequent sorted piece in which a suffix follows it, if that is common.
    pub derivative: Option<usize>,
}

/// A form is too rare to matter if the word is this many times as frequent.
pub const RARE_FORM: u64 = 50;

/// Below this count, a word isn't worth the risk of being wrong about it.
fn min_count(text: &Occurrences) -> u64 {
    match text.total() {
        ..5_000 => 2,
        5_000..500_000 => 3,
        _ => 5,
    }
}

/// The candidates that first appear in these sorted pieces, in order of spelling.
pub fn among(text: &Occurrences, pieces: Range<usize>) -> impl Iterator<Item = Candidate<'_>> {
    let (sorted, min_count) = (&text.sorted, min_count(text));
    pieces
        .flat_map(move |index| sorted.new_prefixes(index, min_count))
        .filter(|(word, pieces)| pieces.len() > 1 && has_shape_of_name(word))
        .filter_map(move |(word, pieces)| Candidate::new(sorted, word, pieces, min_count))
}

/// Three syllables or more, which the tagger may get wrong, or syllables with Latin letters or a
/// final number (한국GM, 코로나19, G20). Other digits make quantities.
fn has_shape_of_name(word: &str) -> bool {
    let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
    let syllables = stem.chars().filter(|&c| hangul::is_syllable(c)).count();
    let letters = stem.bytes().filter(u8::is_ascii_alphabetic).count();
    let has_number = stem.len() < word.len();
    syllables * '가'.len_utf8() + letters == stem.len()
        && word.len() >= 3
        && match (syllables, letters) {
            (0, _) => letters > 0 && has_number,
            (_, 0) => syllables + usize::from(has_number) >= 3,
            _ => true,
        }
}

fn forms(sorted: &Sorted, word: &str, pieces: Range<usize>) -> impl Iterator<Item = Form> {
    let last = word.chars().next_back().unwrap_or_default();
    pieces.filter_map(move |index| {
        let tail = Tail::after(last, &sorted.name(index)[word.len()..])?;
        Some(Form { index, count: sorted.count(index..index + 1), tail })
    })
}

fn classes<'a>(forms: impl Iterator<Item = &'a Form>) -> u32 {
    let bit =
        |form: &Form| if let Tail::Particles(class) = form.tail { 1 << class as u32 } else { 0 };
    forms.fold(0_u32, |classes, form| classes | bit(form)).count_ones()
}

fn total<'a>(forms: impl Iterator<Item = &'a Form>) -> u64 {
    forms.map(|form| form.count).sum()
}

impl<'a> Candidate<'a> {
    fn new(sorted: &Sorted, word: &'a str, pieces: Range<usize>, min_count: u64) -> Option<Self> {
        let mut forms: Vec<_> = forms(sorted, word, pieces.clone()).collect();
        let (count, classes) = (total(forms.iter()), classes(forms.iter()));
        let stands_alone = sorted.is_whole(word.len(), &pieces);
        // Misspelt verbs pass for nouns, and their endings for a few particles.
        let least_forms = if word.ends_with(['다', '요', '데']) { 5 } else { 2 };
        if count < min_count
            || classes + u32::from(stands_alone) < least_forms
            || is_fragment(sorted, word, pieces.clone())
            || holds_a_tail(sorted, word, &forms)
        {
            return None;
        }
        forms.arrange_by_key(|form| Reverse(form.count));
        let shorter = sorted.count_starting(&word[..word.floor_char_boundary(word.len() - 1)]);
        let is_firm = count > shorter - sorted.count(pieces.clone());
        let has_suffix =
            |&index: &usize| sorted.name(index)[word.len()..].get(..3).is_some_and(is_suffix);
        let derivative = pieces
            .filter(|&index| is_firm && sorted.count(index..index + 1) * RARE_FORM >= count)
            .filter(has_suffix)
            .max_by_key(|&index| sorted.count(index..index + 1));
        Some(Self { word, forms, count, classes, is_firm, derivative })
    }
}

/// Whether the string mostly goes on with one syllable that is neither particle nor suffix, as
/// 우리나 does.
fn is_fragment(sorted: &Sorted, word: &str, pieces: Range<usize>) -> bool {
    let all = sorted.count(pieces.clone());
    let usual = sorted.continuations(word.len(), pieces).find(|&(_, count)| 5 * count > 4 * all);
    usual.is_some_and(|(next, _)| {
        !"이가은는을를의에으로와과도".contains(next) && !is_suffix(next.encode_utf8(&mut [0; 4]))
    })
}

/// Whether the string is, or often may be, a shorter noun and its tail. 대통령에 is, and 연구가 may
/// be; 김정은 isn't, since 김정 has no other use and 은이 is no tail.
fn holds_a_tail(sorted: &Sorted, word: &str, word_forms: &[Form]) -> bool {
    word.char_indices().zip(word.char_indices().skip(1)).any(|((_, last), (cut, _))| {
        let Some(tail) = Tail::after(last, &word[cut..]) else { return false };
        let is_own = |form: &&Form| Tail::after(last, &sorted.name(form.index)[cut..]).is_none();
        let own = || word_forms.iter().filter(is_own);
        if classes(own()) == 0 {
            return true;
        }
        let stem_forms = forms(sorted, &word[..cut], sorted.starting_with(&word[..cut]));
        let other = stem_forms.filter(|form| !sorted.name(form.index).starts_with(word));
        // The rarer a particle, the more seldom the stem is what is meant.
        let is_common = matches!(&word[cut..], "은" | "는" | "에" | "을" | "를" | "의")
            || tail == Tail::Particles(ParticleClass::Nominative);
        let weight = if is_common || classes(own()) < 2 { 1 } else { 20 };
        weight * total(own()) <= other.map(|form| form.count).sum()
    })
}
