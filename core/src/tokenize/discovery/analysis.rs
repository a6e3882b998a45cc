//! What the tagger alone makes of a candidate.

use alloc::{format, string::String, vec::Vec};
use core::ops::Range;

use super::candidates::{Candidate, Form, RARE_FORM};
use crate::{
    discover::Occurrences,
    tokenize::{Tag, Token, tagger::Session, tail::Tail},
};

/// A morpheme by its bytes in the candidate. The last may reach beyond it.
pub type Part = (Range<usize>, Tag);

/// One occurrence as the tagger cut it.
#[derive(Debug)]
pub struct Cut {
    pub parts: Vec<Part>,
    /// The sorted piece in which it stands.
    pub index: usize,
    pub tail: Tail,
}

impl Cut {
    pub fn is_whole(&self, word: &str) -> bool {
        matches!(&self.parts[..], [(span, tag)] if span.len() == word.len() && is_noun(*tag))
    }

    pub fn ends_with(&self, word: &str) -> bool {
        self.parts.last().is_some_and(|(span, _)| span.end == word.len())
    }

    /// The morphemes as they stand in the word.
    pub fn forms<'a>(&self, word: &'a str) -> impl DoubleEndedIterator<Item = (&'a str, Tag)> {
        self.parts.iter().map(|(span, tag)| (&word[span.start..span.end.min(word.len())], *tag))
    }

    /// As `자유/NNG 한국/NNP 당/NNG`.
    pub fn written(&self, text: &Occurrences) -> String {
        let eojeol = text.sorted.name(self.index);
        let syllables = self.parts.chunk_by(|(a, _), (b, _)| b.start < a.end).map(|parts| {
            let end = parts.iter().map(|(span, _)| span.end).max().unwrap_or_default();
            let tags: Vec<_> = parts.iter().map(|(_, tag)| tag.name()).collect();
            format!("{}/{}", &eojeol[parts[0].0.start..end], tags.join("+"))
        });
        syllables.collect::<Vec<_>>().join(" ")
    }
}

pub fn is_noun(tag: Tag) -> bool {
    matches!(tag, Tag::Nng | Tag::Nnp | Tag::Sl)
}

/// Tags a few occurrences in their contexts: more of a frequent word, and of each form in turn.
pub fn cuts(text: &Occurrences, candidate: &Candidate, session: &mut Session) -> Vec<Cut> {
    // A small corpus is quick to tag anyway, and has few words, each of which matters.
    let least = (1_000_000 / text.total()).clamp(4, 32);
    let wanted = least.max((candidate.count.ilog2() + 1).into());
    let matters =
        |form: &&Form| form.count * RARE_FORM >= candidate.count && form.tail != Tail::Other;
    let rounds = (0..wanted).flat_map(|round| {
        let unspent =
            candidate.forms.iter().filter(matters).take_while(move |form| form.count > round);
        // A stride spreads the rounds over the corpus.
        unspent.map(move |form| (form.index, form.tail, round * (form.count / wanted).max(1)))
    });
    let derivative = candidate.derivative.map(|index| (index, Tail::Other, 0));
    let mut quote = String::new();
    let tagged = rounds.take(wanted as usize).chain(derivative).map(|(index, tail, nth)| {
        let start = text.quote(index, nth as usize, &mut quote);
        let (word, eojeol) = (start..start + candidate.word.len(), text.sorted.name(index));
        let mut parts = Vec::new();
        session.tag(&quote, &[], |Token { span, tag, .. }| {
            if word.contains(&span.start) {
                parts.push((span.start - start..(span.end - start).min(eojeol.len()), tag));
            }
        });
        Cut { parts, index, tail }
    });
    tagged.filter(|cut| !cut.parts.is_empty()).collect()
}
