//! Korean particles: their classes, and finding one at the end of a word without a tagger.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::Tag;
use crate::{
    text::hangul::{self, Coda},
    wording::Language,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[derive(EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum ParticleClass {
    Nominative,
    Accusative,
    Locative,
    /// Also directional and qualifying.
    Instrumental,
    Genitive,
    Comitative,
    Comparative,
    Vocative,
    Quotative,
    Special,
}

/// What a particle's form asks of the syllable before it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum After {
    Any,
    Consonant,
    Vowel,
    VowelOrRieul,
    OtherConsonant,
}

/// The particles of the published method.
#[inline]
fn listed(form: &str) -> Option<(ParticleClass, After)> {
    use {After::*, ParticleClass::*};
    Some(match form {
        "이" => (Nominative, Consonant),
        "가" => (Nominative, Vowel),
        "께서" => (Nominative, Any),
        "을" => (Accusative, Consonant),
        "를" => (Accusative, Vowel),
        "에" | "에게" | "께" | "한테" | "더러" | "에서" | "에게서" | "한테서" => {
            (Locative, Any)
        }
        "으로" | "으로써" | "으로서" => (Instrumental, OtherConsonant),
        "로" | "로써" | "로서" => (Instrumental, VowelOrRieul),
        "의" => (Genitive, Any),
        "과" => (Comitative, Consonant),
        "와" => (Comitative, Vowel),
        "하고" => (Comitative, Any),
        "보다" | "처럼" | "만큼" | "같이" => (Comparative, Any),
        "아" | "이여" | "이시여" => (Vocative, Consonant),
        "야" | "여" | "시여" => (Vocative, Vowel),
        "만" | "도" | "조차" | "마저" | "까지" | "부터" => (Special, Any),
        "은" | "이나" | "이나마" | "이라도" | "이야" | "이라야" => {
            (Special, Consonant)
        }
        "는" | "나" | "나마" | "라도" | "라야" => (Special, Vowel),
        _ => return None,
    })
}

impl After {
    /// How a foreign word or a number ends can't be seen, so any form may follow it.
    fn allows(self, last: char) -> bool {
        hangul::coda(last).is_none_or(|coda| match self {
            Self::Any => true,
            Self::Consonant => coda != Coda::Vowel,
            Self::Vowel => coda == Coda::Vowel,
            Self::VowelOrRieul => coda != Coda::Consonant,
            Self::OtherConsonant => coda == Coda::Consonant,
        })
    }
}

impl ParticleClass {
    /// The class of a token, if it is a particle.
    pub fn of(form: &str, tag: Tag) -> Option<Self> {
        Some(match tag {
            Tag::Jks | Tag::Jkc => Self::Nominative,
            Tag::Jko => Self::Accusative,
            Tag::Jkg => Self::Genitive,
            Tag::Jkv => Self::Vocative,
            Tag::Jkq => Self::Quotative,
            Tag::Jx => Self::Special,
            Tag::Jc if form.ends_with('나') => Self::Special,
            Tag::Jc => Self::Comitative,
            Tag::Jkb => match listed(form) {
                Some((class, _)) => class,
                None if form.ends_with('랑') => Self::Comitative,
                None if form.starts_with(['로', '으']) => Self::Instrumental,
                None if form.starts_with(['대', '마', '만']) => Self::Comparative,
                None => Self::Locative,
            },
            _ => return None,
        })
    }

    pub fn name(self, language: Language) -> &'static str {
        let korean = match self {
            Self::Nominative => "주격",
            Self::Accusative => "대격",
            Self::Locative => "처격",
            Self::Instrumental => "구격·향격·자격격",
            Self::Genitive => "속격",
            Self::Comitative => "공동격",
            Self::Comparative => "비교격",
            Self::Vocative => "호격",
            Self::Quotative => "인용격",
            Self::Special => "특수조사",
        };
        if language == Language::Korean { korean } else { self.into() }
    }

    fn tag(self) -> Tag {
        match self {
            Self::Nominative => Tag::Jks,
            Self::Accusative => Tag::Jko,
            Self::Locative | Self::Instrumental | Self::Comitative | Self::Comparative => Tag::Jkb,
            Self::Genitive => Tag::Jkg,
            Self::Vocative => Tag::Jkv,
            Self::Quotative => Tag::Jkq,
            Self::Special => Tag::Jx,
        }
    }
}

/// Listed particles that end the word and leave a stem, longest first, by where they start.
fn endings(word: &str) -> impl Iterator<Item = (usize, ParticleClass, After)> {
    const SYLLABLE_BYTES: usize = 3;
    (1..=3).rev().filter_map(|syllables| {
        let start =
            word.len().checked_sub(syllables * SYLLABLE_BYTES).filter(|&start| start > 0)?;
        let (class, after) = listed(word.get(start..)?)?;
        Some((start, class, after))
    })
}

/// The published count's particle of an eojeol: its longest listed ending, and where that starts.
pub fn published_particle(eojeol: &str) -> Option<(usize, ParticleClass)> {
    endings(eojeol).next().map(|(start, class, _)| (start, class))
}

/// Where the word's final particle starts, if one agrees with the syllable before it.
pub(super) fn final_particle(word: &str) -> Option<(usize, Tag)> {
    endings(word)
        .find(|&(start, _, after)| word[..start].ends_with(|last| after.allows(last)))
        .map(|(start, class, _)| (start, class.tag()))
}

/// The class of a listed particle, if it agrees with the character before it.
pub(super) fn agreeing_particle(last: char, form: &str) -> Option<ParticleClass> {
    listed(form).filter(|(_, after)| after.allows(last)).map(|(class, _)| class)
}

/// The tag of a listed particle.
pub(super) fn particle_tag(form: &str) -> Option<Tag> {
    listed(form).map(|(class, _)| class.tag())
}
