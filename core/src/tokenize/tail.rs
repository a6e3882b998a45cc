//! What may follow a noun within its eojeol.

use super::{ParticleClass, particles::agreeing_particle};
use crate::text::hangul::{self, Coda};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tail {
    Empty,
    /// One particle or several, by the class of the first.
    Particles(ParticleClass),
    /// The plural 들 or a form of 이다, whose syllables also end many other words.
    Other,
}

/// Forms of 이다 as they are after a consonant. After a vowel, their 이 may be dropped.
const COPULA: &[&str] = &[
    "이다",
    "이고",
    "이며",
    "이자",
    "이면",
    "이든",
    "이랑",
    "이라",
    "이란",
    "이라고",
    "이라는",
    "이라며",
    "이라면",
    "이라서",
    "이라면서",
    "이지만",
    "이죠",
    "이네요",
    "이기도",
    "이므로",
    "이어서",
    "이야말로",
];
const CONTRACTED_COPULA: &[&str] =
    &["인", "인데", "인가", "인지", "인데도", "임을", "임에도", "이에요", "예요", "여서"];
const COPULA_STARTS: &[&str] = &["이었", "였", "입니"];
const CONTRACTED_PARTICLES: &[&str] =
    &["엔", "서", "서는", "서도", "서의", "에선", "에겐", "뿐", "뿐만", "마다", "밖에"];

impl Tail {
    /// Reads all of `text` as what follows a noun that ends with `last`.
    pub fn after(last: char, text: &str) -> Option<Self> {
        if text.is_empty() {
            Some(Self::Empty)
        } else if let Some(class) = particles(last, text) {
            Some(Self::Particles(class))
        } else if let Some(rest) = text.strip_prefix('들').filter(|rest| !rest.starts_with('들'))
        {
            Self::after('들', rest).map(|_| Self::Other)
        } else {
            (is_copula(last, text) || CONTRACTED_PARTICLES.contains(&text)).then_some(Self::Other)
        }
    }
}

/// Whether the text starts as a tail that is rare, and often the rest of a name: 아시아나, 러시아인.
pub(super) fn is_doubtful(tail: &str) -> bool {
    tail.starts_with(['나', '라', '다', '란', '인', '서'])
}

/// The syllables that start the text, up to more than any tail has.
pub(super) fn leading_syllables(text: &str) -> &str {
    let syllables = text.chars().take(8).take_while(|&c| hangul::is_syllable(c));
    &text[..syllables.map(char::len_utf8).sum()]
}

fn is_copula(last: char, text: &str) -> bool {
    let may_drop = hangul::coda(last).is_none_or(|coda| coda == Coda::Vowel);
    COPULA.iter().any(|form| *form == text || may_drop && &form['이'.len_utf8()..] == text)
        || CONTRACTED_COPULA.contains(&text)
        || COPULA_STARTS.iter().any(|start| text.starts_with(start))
}

/// The class of the first, if the text is particles in an order that Korean allows.
fn particles(last: char, text: &str) -> Option<ParticleClass> {
    use ParticleClass::*;
    const LONGEST: usize = "에서부터라도".len();
    if text.len() > LONGEST {
        return None;
    }
    text.char_indices().rev().find_map(|(at, end)| {
        let (first, rest) = text.split_at(at + end.len_utf8());
        let class = agreeing_particle(last, first).filter(|&class| class != Vocative)?;
        let may_follow = |next| match class {
            Locative | Instrumental | Comitative | Comparative => {
                matches!(next, Special | Genitive)
            }
            _ => matches!(first, "만" | "까지" | "부터" | "조차" | "마저"),
        };
        (rest.is_empty() || particles(end, rest).is_some_and(may_follow)).then_some(class)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tail_agrees_with_its_noun_and_keeps_the_order_of_particles() {
        assert_eq!(
            Tail::after('당', "으로부터의"),
            Some(Tail::Particles(ParticleClass::Instrumental))
        );
        assert_eq!(Tail::after('m', "을"), Some(Tail::Particles(ParticleClass::Accusative)));
        assert_eq!(Tail::after('처', "라는"), Some(Tail::Other));
        assert_eq!(Tail::after('당', "들에게"), Some(Tail::Other));
        for not_a_tail in ["가", "라는", "은이", "도를", "원"] {
            assert_eq!(Tail::after('당', not_a_tail), None, "{not_a_tail}");
        }
    }
}
