//! Finding discovered words in a sentence, but not as chance parts of other words.

use alloc::{boxed::Box, vec, vec::Vec};
use core::ops::Range;

use hashbrown::HashMap;

use crate::{
    discover::{LONGEST_WORD, cuts_a_unit},
    math::Arrange,
    text::{Interner, hangul, lower_case},
    tokenize::{
        Lexicon,
        tagger::Session,
        tail::{Tail, is_doubtful, leading_syllables},
    },
};

/// Whether the text is a syllable that makes a noun of a name, and leaves the name as it is.
pub fn is_suffix(text: &str) -> bool {
    text.len() == '법'.len_utf8()
        && "법장안측계발행표식용설론파산형제권전판군역점팀주화성적씨님".contains(text)
}

fn is_prefix(text: &str) -> bool {
    text.len() == '반'.len_utf8() && "반친비탈전현구신대".contains(text)
}

#[derive(Debug, Default)]
pub struct Matcher {
    words: Interner,
    /// The words with lower ids than this are firm.
    firm: u32,
    /// A bit for the hash of each word's start, which rules out nearly every place in a sentence.
    filter: Box<[u64]>,
    /// For each start, a bit for the length in bytes of each word that has it.
    lengths: HashMap<u64, u64>,
}

const FILTER_BITS: u32 = 18;

/// A word's first eight bytes or, if it has a letter or digit among them and so may be shorter,
/// its first three; whatever their case.
#[inline(always)]
fn start_of(bytes: &[u8]) -> u64 {
    const LEAD_BITS: u64 = 0x0080_0000_8000_0080;
    let eight =
        u64::from_le_bytes(bytes.first_chunk().copied().unwrap_or_else(|| {
            core::array::from_fn(|at| bytes.get(at).copied().unwrap_or_default())
        }));
    let mask = if eight & LEAD_BITS == LEAD_BITS { u64::MAX } else { 0xff_ffff };
    // Sets the lower-case bit of the bytes that are ASCII.
    (eight | (!eight & 0x8080_8080_8080_8080) >> 2) & mask
}

#[inline(always)]
fn filter_bit(start: u64) -> (usize, u64) {
    let hash = start.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - FILTER_BITS);
    (hash as usize / 64, 1 << (hash % 64))
}

impl Matcher {
    pub fn new(lexicon: &Lexicon) -> Self {
        let mut words: Interner = lexicon.firm_words.iter().collect();
        let firm = words.len() as u32;
        lexicon.other_words.iter().for_each(|word| _ = words.intern(word));
        let (mut filter, mut lengths) = (vec![0; 1 << (FILTER_BITS - 6)], HashMap::new());
        for word in words.strings().iter().filter(|word| (1..=LONGEST_WORD).contains(&word.len())) {
            let start = start_of(word.as_bytes());
            let (index, bit) = filter_bit(start);
            filter[index] |= bit;
            *lengths.entry(start).or_default() |= 1 << word.len();
        }
        Self { words, firm, filter: filter.into(), lengths }
    }

    /// Adds its words to `whole`, sorted and disjoint ranges that take precedence.
    pub fn add_to(&self, whole: &mut Vec<Range<usize>>, sentence: &str, session: &mut Session) {
        if self.words.is_empty() {
            return;
        }
        let (given, mut position) = (whole.len(), 0);
        for gap in 0..=given {
            let next = whole[..given].get(gap).cloned().unwrap_or(sentence.len()..sentence.len());
            while let Some(start) = self.next_start(sentence.as_bytes(), position..next.start) {
                let end = self.longest(sentence, start..next.start, session);
                whole.extend(end.map(|end| start..end));
                position = end.unwrap_or_else(|| sentence.ceil_char_boundary(start + 1));
            }
            position = next.end;
        }
        if given > 0 {
            whole.arrange_by_key(|range| range.start);
        }
    }

    #[inline]
    fn next_start(&self, bytes: &[u8], Range { mut start, end }: Range<usize>) -> Option<usize> {
        while start < end {
            let (index, bit) = filter_bit(start_of(&bytes[start..]));
            if self.filter[index] & bit != 0 {
                return Some(start);
            }
            // A step into a character of two or four bytes is harmless, since no word starts there.
            start += 1 + 2 * usize::from(bytes[start] >= 0xe0);
        }
        None
    }

    /// The end of the longest word that starts `room` and is meant there.
    fn longest(&self, sentence: &str, room: Range<usize>, session: &mut Session) -> Option<usize> {
        let mut lengths = *self.lengths.get(&start_of(&sentence.as_bytes()[room.start..]))?;
        while let Some(length) = lengths.checked_ilog2() {
            lengths ^= 1 << length;
            let span = room.start..room.start + length as usize;
            if let Some(word) = sentence[..room.end].get(span.clone())
                && let Some(id) = self.words.id(&lower_case(word))
                && is_meant(sentence, &span, id < self.firm, session)
            {
                return Some(span.end);
            }
        }
        None
    }
}

/// Whether the characters are the word here: at once if they make an eojeol but for its tail, and
/// otherwise unless the tagger sees another word across their edge, as in 마이크로소프트.
fn is_meant(sentence: &str, span: &Range<usize>, is_firm: bool, session: &mut Session) -> bool {
    const REACH: usize = 8;
    let (before, word, after) =
        (&sentence[..span.start], &sentence[span.clone()], &sentence[span.end..]);
    let edges = |left: &str, right: &str| left.chars().next_back().zip(right.chars().next());
    if [edges(before, word), edges(word, after)]
        .into_iter()
        .flatten()
        .any(|(a, b)| cuts_a_unit(a, b))
    {
        return false;
    }
    let head = before.chars().rev().take(REACH).take_while(|&c| hangul::is_syllable(c));
    let (head, tail) = (head.map(char::len_utf8).sum::<usize>(), leading_syllables(after).len());
    let is_tail = word.ends_with(|last| Tail::after(last, &after[..tail]).is_some());
    let is_sure_tail = is_tail && !is_doubtful(after);
    if head == 0 && is_sure_tail {
        return true;
    }
    let (eojeol, end) = (&sentence[span.start - head..span.end + tail], head + word.len());
    let mut is_meant = true;
    session.tag(eojeol, &[], |token| {
        let crosses = |edge| token.span.start < edge && edge < token.span.end;
        is_meant &= !crosses(head) || is_firm && is_prefix(&eojeol[token.span.start..head]);
        is_meant &= !crosses(end)
            || is_sure_tail
            || is_tail && token.span.start > head
            || is_firm && is_suffix(&eojeol[end..token.span.end]);
    });
    is_meant
}
