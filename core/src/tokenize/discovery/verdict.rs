//! Telling words from phrases that were written without their space.

use alloc::{string::String, vec::Vec};

use super::{
    analysis::{Cut, cuts, is_noun},
    candidates::Candidate,
};
use crate::{
    discover::{Histogram, Occurrences, Scores},
    math::Arrange,
    tokenize::{Tag, tagger::Session, tail::Tail},
};

/// A candidate that is taken to be one noun.
#[derive(Debug)]
pub struct Noun<'a> {
    pub candidate: Candidate<'a>,
    /// The tagger's most common wrong cut or, if it made none, its right one.
    pub cut: String,
    pub is_miscut: bool,
}

/// From this count on, the count is evidence by itself.
const FREQUENT: u64 = 10;
/// Morphemes that follow any noun at all, and make no new word of it.
const CLITICS: &str =
    "들 님 씨 측 적 쯤 씩 째 별 등 중 간 내 외 속 상 뿐 것 거 게 듯 분 때 때문 끼리 따위";
/// Nouns that point, as determiners do, or serve as adverbs.
const POINTERS: &str = "이번 저번 지난번 다음 오늘 어제 내일 올해 작년 내년 지난해 이날 요즘 얼마 지금 현재 최근 해당 일부 전체 진짜 완전";
/// What follows the letter that stands for an unnamed person or firm.
const AFTER_INITIALS: &str = "양 군 사";

/// What the tagger's cut of a string suggests, from the least in need of proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Shape {
    /// One noun, or a noun that has swallowed its particle.
    Whole,
    /// With a part of one syllable or in another script: 구름재 + 댐, 한국 + GM.
    Derived,
    /// Longer nouns: 삼성 + 전자, but also 경제 + 문제.
    Compound,
    /// With a modifier or a particle inside: 국민 + 의 + 힘, but also 좋은 + 영화.
    Phrase,
    /// A verb, an adverb, a quantity, or a noun and a clitic.
    NoNoun,
}

fn shape(word: &str, cut: &Cut) -> Shape {
    use Tag::{Mm, Nnb, Nr, Sn, Xpn, Xr, Xsn};
    let is_among = |list: &str, form| list.split(' ').any(|listed| listed == form);
    let is_nominal = |tag| is_noun(tag) || matches!(tag, Xpn | Xsn | Nnb | Sn | Xr);
    let parts: Vec<_> = cut.forms(word).collect();
    match parts[..] {
        [(_, tag)] if is_noun(tag) => Shape::Whole,
        [] | [_] | [(_, Mm | Nr), (_, Nnb)] => Shape::NoNoun,
        [(first, _), .., (last, tag)]
            if !is_nominal(tag)
                || is_among(CLITICS, last)
                || is_among(POINTERS, first)
                || first.len() == 1 && is_among(AFTER_INITIALS, &word[1..]) =>
        {
            Shape::NoNoun
        }
        _ if !parts.iter().all(|&(_, tag)| is_nominal(tag)) => Shape::Phrase,
        _ if parts.iter().any(|(form, _)| form.is_ascii() || form.chars().count() == 1) => {
            Shape::Derived
        }
        _ => Shape::Compound,
    }
}

pub fn judge<'a>(
    text: &Occurrences,
    candidate: Candidate<'a>,
    session: &mut Session,
    histogram: &mut Histogram,
) -> Option<Noun<'a>> {
    let (word, cuts) = (candidate.word, cuts(text, &candidate, session));
    let wrong = || cuts.iter().filter(|cut| !cut.is_whole(word));
    let likes = |cut: &&Cut| wrong().filter(|other| other.parts == cut.parts).count();
    let Some(usual) = wrong().rev().max_by_key(likes) else {
        return Some(Noun { cut: cuts.first()?.written(text), candidate, is_miscut: false });
    };
    let mut shapes: Vec<_> = cuts.iter().map(|cut| shape(word, cut)).collect();
    shapes.arrange();
    let shape = shapes[shapes.len() / 2];
    let is_adverb_too = cuts.iter().any(|cut| cut.parts == [(0..word.len(), Tag::Mag)]);
    let is_word = !is_adverb_too
        && has_clear_end(&candidate, &cuts)
        && holds_together(text, &candidate, shape, usual)
        && is_proven(text, &candidate, shape, histogram);
    is_word.then(|| Noun { candidate, cut: usual.written(text), is_miscut: true })
}

/// One particle proves little, unless the word mostly stands alone or the tagger sees it end there.
fn has_clear_end(candidate: &Candidate, cuts: &[Cut]) -> bool {
    candidate.classes >= 2
        || candidate.count >= FREQUENT && candidate.forms[0].tail == Tail::Empty
        || cuts.iter().any(|cut| cut.tail != Tail::Empty && cut.ends_with(candidate.word))
}

/// Whether the parts belong together more than words that meet by chance, as in 유럽영화.
fn holds_together(text: &Occurrences, candidate: &Candidate, shape: Shape, cut: &Cut) -> bool {
    /// Of the word's count to the geometric mean of those of its outer parts.
    const LEAST_RATIO: f64 = 0.012;
    let Candidate { word, count, classes, .. } = *candidate;
    let parts = || cut.forms(word).map(|(form, _)| form);
    let uses = |part: Option<&str>| text.sorted.count_starting(part.unwrap_or(word)).max(1);
    match shape {
        Shape::Whole => true,
        // A rare 중앙역 is best counted as the 중앙 that the text uses anyway.
        Shape::Derived => {
            let is_common = |part: &str| uses(Some(part)) > 2 * count;
            count >= FREQUENT
                || parts().any(str::is_ascii)
                || !parts().any(|part| part.chars().count() > 1 && is_common(part))
        }
        Shape::Compound | Shape::Phrase => {
            let mean = libm::sqrt(uses(parts().next()) as f64 * uses(parts().next_back()) as f64);
            (classes >= 2 || count >= FREQUENT) && count as f64 >= LEAST_RATIO * mean
        }
        Shape::NoNoun => false,
    }
}

/// The more a string looks like a phrase, the more seldom it may be spaced, and the more varied
/// its neighbours must be, so that one sentence copied many times proves nothing.
fn is_proven(
    text: &Occurrences,
    candidate: &Candidate,
    shape: Shape,
    histogram: &mut Histogram,
) -> bool {
    let (closed_per_spaced, least_variety) = match shape {
        Shape::Whole => (2, 2),
        Shape::Derived => (5, 2),
        Shape::Compound => (8, 3),
        Shape::Phrase | Shape::NoNoun => (10, 3),
    };
    let mut variety = || {
        let Scores { left, right, .. } = text.scores(candidate.word, histogram);
        left.variety.max(right.variety)
    };
    candidate.count >= closed_per_spaced * text.count_spaced(candidate.word)
        && (candidate.classes >= least_variety || variety() >= least_variety)
}
