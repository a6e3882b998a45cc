//! What the model says of a syllable. There are 32 labels, so that their scores fill one vector.

use crate::tokenize::Tag;

pub const LABELS: usize = 32;
pub const LABEL_BITS: u32 = LABELS.ilog2();

/// A score for each label.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct Scores(pub [i16; LABELS]);

impl Scores {
    pub const ZERO: Self = Self([0; LABELS]);
}

/// The tags that have a label for a segment's first syllable. Each other tag shares one of these
/// labels, and the rules tell it apart by its spelling.
#[rustfmt::skip]
const BEGINS: [Tag; 23] = [
    Tag::Nng, Tag::Nnp, Tag::Nnb, Tag::Np, Tag::Nr, Tag::Vv, Tag::Va, Tag::Vx, Tag::Vcp, Tag::Mm,
    Tag::Mag, Tag::Ic, Tag::Xpn, Tag::Xsn, Tag::Xsv, Tag::Xsa, Tag::Jks, Tag::Jkb, Tag::Jx, Tag::Jc,
    Tag::Ec, Tag::Ef, Tag::Etm,
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Label(u8);

impl Label {
    pub const NOUN: Self = Self(0);
    pub const NAME: Self = Self(1);
    /// Anything but Hangul syllables.
    pub const FOREIGN: Self = Self(BEGINS.len() as u8);
    pub const IN_NOUN: Self = Self(24);
    pub const IN_NAME: Self = Self(25);
    const IN_VERB: Self = Self(26);
    const IN_ADJECTIVE: Self = Self(27);
    const IN_ADVERB: Self = Self(28);
    const IN_PARTICLE: Self = Self(29);
    /// Also the rest of any morpheme that began inside another's syllable, as 다 in 한다.
    pub const IN_ENDING: Self = Self(30);
    const IN_OTHER: Self = Self(31);

    /// The label that the low five bits name.
    #[inline(always)]
    pub const fn from_bits(bits: usize) -> Self {
        Self((bits % LABELS) as u8)
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize % LABELS
    }

    /// For the first syllable of a morpheme. `None` for tags that aren't Korean parts of speech.
    pub fn beginning(tag: Tag) -> Option<Self> {
        let shared = match tag {
            Tag::Xr | Tag::Vcn => Tag::Va,
            Tag::Maj => Tag::Mag,
            Tag::Jko | Tag::Jkg | Tag::Jkv => Tag::Jks,
            Tag::Jkq => Tag::Jkb,
            Tag::Jkc => Tag::Jc,
            Tag::Ep => Tag::Ec,
            Tag::Etn => Tag::Etm,
            _ => tag,
        };
        BEGINS.iter().position(|&own| own == shared).map(Self::from_bits)
    }

    /// For the later syllables of a morpheme that begins with this label.
    pub fn inside(self) -> Self {
        match self.tag() {
            Tag::Nng => Self::IN_NOUN,
            Tag::Nnp => Self::IN_NAME,
            Tag::Vv | Tag::Vx => Self::IN_VERB,
            Tag::Va => Self::IN_ADJECTIVE,
            Tag::Mag => Self::IN_ADVERB,
            Tag::Ec | Tag::Ef | Tag::Etm => Self::IN_ENDING,
            tag if tag.is_particle() => Self::IN_PARTICLE,
            _ => Self::IN_OTHER,
        }
    }

    /// The same label for a proper noun as for a common one, and the other way round.
    pub fn other_noun(self) -> Option<Self> {
        let is_noun = self.is_noun() || matches!(self, Self::IN_NOUN | Self::IN_NAME);
        is_noun.then_some(Self(self.0 ^ 1))
    }

    pub fn may_follow(self, before: Self) -> bool {
        let inside = if before.begins() { before.inside() } else { before };
        let may_overhang = !matches!(inside, Self::IN_NOUN | Self::IN_NAME);
        self.begins() || self == inside || self == Self::IN_ENDING && may_overhang
    }

    #[inline(always)]
    pub const fn begins(self) -> bool {
        self.0 <= Self::FOREIGN.0
    }

    #[inline(always)]
    pub const fn is_noun(self) -> bool {
        self.0 <= Self::NAME.0
    }

    /// The tag of a segment that begins with this label, unless a rule knows better.
    #[inline(always)]
    pub fn tag(self) -> Tag {
        BEGINS.get(self.index()).copied().unwrap_or(Tag::Sw)
    }
}
