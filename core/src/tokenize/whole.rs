//! Finding the words that must stay whole.

use alloc::{string::String, vec::Vec};
use core::{cmp::Reverse, ops::Range};

use aho_corasick::AhoCorasick;

use super::{
    Tag, Token,
    tagger::Session,
    tail::{Tail, is_doubtful, leading_syllables},
};
use crate::{
    math::Arrange,
    text::{Normalized, Script, hangul},
};

/// A word of this many characters is seldom a chance part of another.
const DISTINCTIVE: usize = 3;

#[derive(Debug, Default)]
pub(super) struct WholeWords {
    /// Normalised, with single spaces.
    pub words: Vec<String>,
    matcher: Option<AhoCorasick>,
    has_phrases: bool,
}

impl WholeWords {
    pub fn new<'a>(words: impl Iterator<Item = &'a str>) -> Self {
        let plain =
            |word| Vec::from_iter(Normalized::new(word).as_str().split_whitespace()).join(" ");
        let words: Vec<_> = words.map(plain).filter(|word| !word.is_empty()).collect();
        let build = || AhoCorasick::builder().ascii_case_insensitive(true).build(&words);
        Self {
            matcher: (!words.is_empty()).then(|| build().expect("far fewer than 2³¹ states")),
            has_phrases: words.iter().any(|word| word.contains(' ')),
            words,
        }
    }

    /// Fills `found` with sorted, disjoint ranges, preferring the earlier and then the longer word.
    pub fn find(&self, sentence: &str, found: &mut Vec<Range<usize>>) {
        if !(self.has_phrases && sentence.contains("  ")) {
            return self.find_as_spaced(sentence, found);
        }
        let is_spare = |at: usize| sentence.as_bytes()[at..].starts_with(b"  ");
        let places = Vec::from_iter((0..sentence.len()).filter(|&at| !is_spare(at)));
        let single_spaced =
            sentence.char_indices().filter(|&(at, _)| !is_spare(at)).map(|(_, c)| c);
        self.find_as_spaced(&String::from_iter(single_spaced), found);
        found.iter_mut().for_each(|range| *range = places[range.start]..places[range.end - 1] + 1);
    }

    fn find_as_spaced(&self, sentence: &str, found: &mut Vec<Range<usize>>) {
        found.clear();
        let Some(matcher) = &self.matcher else { return };
        let matches = matcher.find_overlapping_iter(sentence).map(|found| found.range());
        found.extend(matches.filter(|range| stands_apart(sentence, range)));
        found.arrange_by_key(|range| (range.start, Reverse(range.end)));
        found.dedup_by(|next, kept| next.start < kept.end);
    }

    /// Emits tokens that are taken as given, with each run that spells a phrase as one.
    pub fn join(
        &self,
        line: &str,
        spans: impl Iterator<Item = Range<usize>>,
        emit: &mut impl FnMut(Token<'_>),
    ) {
        let token = |span: Range<usize>| Token { form: &line[span.clone()], tag: Tag::Word, span };
        if !self.has_phrases {
            return spans.map(token).for_each(emit);
        }
        let spans = Vec::from_iter(spans);
        let mut rest = &spans[..];
        while let Some(first) = rest.first() {
            let length = |phrase: &str| {
                let mut next = rest.iter().map(|span| &line[span.clone()]);
                let follows =
                    |word: &str| next.next().is_some_and(|next| next.eq_ignore_ascii_case(word));
                phrase.split(' ').all(follows).then(|| phrase.split(' ').count())
            };
            let runs = self.words.iter().filter_map(|phrase| Some((length(phrase)?, phrase)));
            let run = runs.max().filter(|&(length, _)| length > 1);
            let (length, form) =
                run.map_or((1, &line[first.clone()]), |run| (run.0, run.1.as_str()));
            emit(Token { form, tag: Tag::Word, span: first.start..rest[length - 1].end });
            rest = &rest[length..];
        }
    }
}

/// Whether the match is the word itself: 물 is in 물을, but not in 물론 or 선물.
fn stands_apart(sentence: &str, range: &Range<usize>) -> bool {
    let (before, word, after) =
        (&sentence[..range.start], &sentence[range.clone()], &sentence[range.end..]);
    let joined = |left: &str, right: &str| {
        let script = Script::of(left.chars().next_back()?);
        (script.is_wordlike() && script == Script::of(right.chars().next()?)).then_some(script)
    };
    let (left, right) = (joined(before, word), joined(word, after));
    if [left, right].iter().any(|side| matches!(side, Some(Script::Letter | Script::Digit))) {
        return false;
    }
    word.chars().count() >= DISTINCTIVE
        || left != Some(Script::Hangul)
            && (right != Some(Script::Hangul) || starts_with_tail(word, after))
}

/// Whether the syllables after a word are its tail, or a form of 하다 or 되다.
fn starts_with_tail(word: &str, after: &str) -> bool {
    let syllables = leading_syllables(after);
    word.ends_with(|last| Tail::after(last, syllables).is_some())
        || ["하", "한다", "했", "되", "된", "됐"].iter().any(|verb| syllables.starts_with(verb))
}

/// Whether a short word and what looks like its tail are another word that the tagger knows: 개 is
/// not in 개인, nor 한국 in 한국인. An unknown word that swallows a common particle is no such word.
pub(super) fn starts_another_word(
    sentence: &str,
    range: &Range<usize>,
    session: &mut Session,
) -> bool {
    let (word, tail) = (&sentence[range.clone()], leading_syllables(&sentence[range.end..]));
    let is_in_doubt = match word.chars().count() {
        _ if tail.is_empty() || !word.ends_with(hangul::is_syllable) => false,
        1 => !tail.starts_with(['을', '를', '은', '는', '에', '으']),
        length => length < DISTINCTIVE && is_doubtful(tail),
    };
    let mut is_crossed = false;
    if is_in_doubt {
        session.tag(&sentence[range.start..range.end + tail.len()], &[], |token| {
            is_crossed |= token.span.start < word.len() && word.len() < token.span.end;
        });
    }
    is_crossed
}
