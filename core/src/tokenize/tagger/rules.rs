//! From segments to morphemes in their dictionary forms.

use alloc::{borrow::Cow, format, string::String, vec::Vec};
use core::ops::Range;

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

use super::segment::{DEPTH, Segment};
use crate::{
    container::{Container, ContainerWriter, ModelError},
    text::hangul,
    tokenize::{Tag, Token},
};

const SYLLABLE_BYTES: usize = 3;

/// How to read the end of a segment: 렸 as 리 + 었. The syllables before it open the first morpheme.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Analysis(pub String, pub Vec<Part>);

/// A morpheme's form and tag, and the first and the end of its syllables in the [`Analysis`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Part(pub String, pub Tag, pub u8, pub u8);

#[derive(Clone, Copy, Debug)]
pub struct Rule {
    pub analysis: u32,
    /// Whether a closer description of the segment may have a rule too.
    pub has_exceptions: bool,
}

/// Rules with exceptions, which have exceptions in turn. A segment without a rule is one morpheme.
#[derive(Debug)]
pub struct Rules {
    by_key: HashMap<u32, Rule>,
    analyses: Vec<Analysis>,
    /// The same two, as a file holds them.
    table: Vec<u32>,
    json: Vec<u8>,
}

const TABLE: &str = "rules";
const ANALYSES: &str = "analyses";

/// What is stored of a [`Segment::key`].
#[inline(always)]
pub fn short(key: u64) -> u32 {
    (key >> 32) as u32
}

impl Rules {
    pub fn new(rules: &[(u32, Rule)], analyses: Vec<Analysis>) -> Self {
        let pack =
            |&(key, rule): &(u32, Rule)| [key, rule.analysis << 1 | u32::from(rule.has_exceptions)];
        Self {
            by_key: rules.iter().copied().collect(),
            table: rules.iter().flat_map(pack).collect(),
            json: serde_json::to_vec(&analyses).expect("strings and numbers are valid JSON"),
            analyses,
        }
    }

    pub fn read(container: &Container) -> Result<Self, ModelError> {
        let (table, json): (Vec<u32>, _) = (container.list(TABLE)?, container.list(ANALYSES)?);
        let analyses = serde_json::from_slice::<Vec<Analysis>>(&json).ok();
        let analyses = analyses.filter(|analyses| analyses.iter().all(Analysis::is_sound));
        let analyses = analyses.ok_or_else(|| ModelError::invalid(ANALYSES))?;
        let unpack = |&[key, rule]: &[u32; 2]| {
            (key, Rule { analysis: rule >> 1, has_exceptions: rule & 1 == 1 })
        };
        let by_key: HashMap<_, _> = table.as_chunks().0.iter().map(unpack).collect();
        if by_key.values().any(|rule| rule.analysis as usize >= analyses.len()) {
            return Err(ModelError::invalid(TABLE));
        }
        Ok(Self { by_key, analyses, table, json })
    }

    pub fn write<'a>(&'a self, writer: ContainerWriter<'a>) -> ContainerWriter<'a> {
        writer.list(TABLE, &self.table).list(ANALYSES, &self.json)
    }

    /// The closest rule's analysis if it fits the segment's text, or else a guess.
    #[inline(always)]
    pub fn analysis(&self, segment: &Segment, text: &str) -> Option<Cow<'_, Analysis>> {
        let (mut key, mut found) = (0, None);
        for depth in 0..DEPTH {
            key = segment.key(depth, key);
            let Some(rule) = self.by_key.get(&short(key)) else { break };
            found = Some(&self.analyses[rule.analysis as usize]);
            if !rule.has_exceptions {
                break;
            }
        }
        match found {
            Some(analysis) if analysis.fits(text) => Some(Cow::Borrowed(analysis)),
            _ if !segment.label.tag().is_predicate() => None,
            _ if segment.stem_length() == segment.units.len() => None,
            _ => Analysis::regular(segment, text).map(Cow::Owned),
        }
    }
}

impl Analysis {
    /// One morpheme, spelt as it stands.
    pub fn plain(tag: Tag) -> Self {
        Self(String::new(), [Part(String::new(), tag, 0, 0)].into())
    }

    /// A stem whose last consonant opens the ending, as 비싸 + ㅂ니다 in 비쌉니다.
    #[cold]
    fn regular(segment: &Segment, text: &str) -> Option<Self> {
        let end = &text[(segment.stem_length() - 1) * SYLLABLE_BYTES..];
        let (last, rest) = (end.chars().next()?, &end[SYLLABLE_BYTES..]);
        let (open, consonant) = hangul::split_ending_consonant(last)?;
        let ending = if rest.ends_with(['다', '까', '요']) { Tag::Ef } else { Tag::Ec };
        let parts = [
            Part(open.into(), segment.label.tag(), 0, 1),
            Part(format!("{consonant}{rest}"), ending, 0, (end.len() / SYLLABLE_BYTES) as u8),
        ];
        Some(Self(end.into(), parts.into()))
    }

    #[inline(always)]
    fn fits(&self, text: &str) -> bool {
        let Self(end, parts) = self;
        end.is_empty() || text.ends_with(end) && (text.len() > end.len() || !parts[0].0.is_empty())
    }

    fn is_sound(&self) -> bool {
        let Self(end, parts) = self;
        let is_inside = |&Part(_, _, from, to): &Part| {
            from <= to && usize::from(to) * SYLLABLE_BYTES <= end.len()
        };
        !parts.is_empty() && parts.iter().all(is_inside)
    }

    /// The morphemes of the segment at `span`. `stem` is room to spell the first one in.
    #[inline(always)]
    pub fn emit(
        &self,
        text: &str,
        span: Range<usize>,
        stem: &mut String,
        emit: &mut impl FnMut(Token<'_>),
    ) {
        let Self(end, parts) = self;
        let cut = span.end - end.len();
        let at = |syllables: u8| cut + usize::from(syllables) * SYLLABLE_BYTES;
        let (kept, Part(added, tag, _, to)) = (&text[span.start..cut], &parts[0]);
        let form = if added.is_empty() {
            kept
        } else if kept.is_empty() {
            added
        } else {
            stem.clear();
            stem.extend([kept, added]);
            stem
        };
        emit(Token { form, tag: *tag, span: span.start..at(*to) });
        for Part(form, tag, from, to) in &parts[1..] {
            emit(Token { form, tag: *tag, span: at(*from)..at(*to) });
        }
    }
}
