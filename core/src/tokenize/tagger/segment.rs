//! A labelled text's segments: morphemes, or groups of them that share a syllable.

use core::{iter, ops::Range};

use super::{
    features::mix,
    label::Label,
    units::{Choice, Unit, Units},
};

/// No word has more syllables, so a longer segment is cut, unless it is to be kept whole.
const LONGEST: usize = 20;
/// How many ever closer descriptions of a segment the rules can tell apart.
pub const DEPTH: usize = 5;

pub struct Segment<'a> {
    pub label: Label,
    pub units: &'a [Unit],
    labels: &'a [Label],
    next_label: Label,
    codes: &'a [u16],
}

#[inline(always)]
pub fn segments<'a>(units: &'a Units, labels: &'a [Label]) -> impl Iterator<Item = Segment<'a>> {
    let (mut start, mut label) = (0, Label::NOUN);
    iter::from_fn(move || {
        if labels.get(start)?.begins() {
            label = labels[start];
        }
        let mut end = start + 1;
        while labels.get(end).is_some_and(|label| !label.begins())
            && (end - start < LONGEST || units.list[end].choice != Choice::Any)
        {
            end += 1;
        }
        let range = core::mem::replace(&mut start, end)..end;
        Some(Segment {
            label,
            units: &units.list[range.clone()],
            labels: &labels[range],
            next_label: labels.get(end).copied().unwrap_or(Label::FOREIGN),
            codes: &units.codes,
        })
    })
}

impl Segment<'_> {
    #[inline(always)]
    pub fn span(&self) -> Range<usize> {
        self.units[0].start..self.units[self.units.len() - 1].end
    }

    /// Whether the rules have a say in it.
    #[inline(always)]
    pub fn may_inflect(&self) -> bool {
        !self.label.is_noun() && self.label != Label::FOREIGN
    }

    /// How many of its syllables come before those that are all ending.
    #[inline(always)]
    pub fn stem_length(&self) -> usize {
        self.labels.iter().rposition(|&label| label != Label::IN_ENDING).unwrap_or(0) + 1
    }

    /// The key at this depth, from the key at the depth before (0 at first).
    #[inline(always)]
    pub fn key(&self, depth: usize, wider: u64) -> u64 {
        let start = self.units[0].place;
        let end = start + self.units.len();
        let with = |key, places: Range<usize>| self.codes[places].iter().copied().fold(key, mix);
        match depth {
            // From the stem's last syllable on, which is all that a regular contraction depends on.
            0 => with(mix(1, self.label.index() as u16), start + self.stem_length() - 1..end),
            1 => {
                let is_joined = self.codes[end] >= '가' as u16;
                mix(wider, if is_joined { self.next_label } else { Label::FOREIGN }.index() as u16)
            }
            2 => with(wider, start..end),
            3 => with(wider, end..end + 1),
            _ => with(wider, start - 3..start),
        }
    }
}
