//! Finding the words that must stay whole.

use alloc::vec::Vec;
use core::{cmp::Reverse, ops::Range};

use aho_corasick::AhoCorasick;

use super::{
    tagger::Session,
    tail::{Tail, is_doubtful, leading_syllables},
};
use crate::text::{Normalized, Script, hangul};

/// A word of this many characters is seldom a chance part of another.
const DISTINCTIVE: usize = 3;

#[derive(Debug, Default)]
pub(super) struct WholeWords {
    matcher: Option<AhoCorasick>,
}

impl WholeWords {
    pub fn new<'a>(words: impl Iterator<Item = &'a str>) -> Self {
        let normalized: Vec<_> = words.map(Normalized::new).collect();
        let words: Vec<_> = normalized
            .iter()
            .map(|word| word.as_str().trim())
            .filter(|word| !word.is_empty())
            .collect();
        let build = || AhoCorasick::builder().ascii_case_insensitive(true).build(&words);
        Self { matcher: (!words.is_empty()).then(|| build().expect("far fewer than 2³¹ states")) }
    }

    /// Fills `found` with sorted, disjoint ranges, preferring the earlier and then the longer word.
    pub fn find(&self, sentence: &str, found: &mut Vec<Range<usize>>) {
        found.clear();
        let Some(matcher) = &self.matcher else { return };
        let matches = matcher.find_overlapping_iter(sentence).map(|found| found.range());
        found.extend(matches.filter(|range| stands_apart(sentence, range)));
        found.sort_unstable_by_key(|range| (range.start, Reverse(range.end)));
        found.dedup_by(|next, kept| next.start < kept.end);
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
