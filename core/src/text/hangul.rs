//! The arithmetic of Hangul syllables.

const FIRST: u32 = '가' as u32;
const FINALS: u32 = 28;
const RIEUL: u32 = 8;

#[inline]
pub fn is_syllable(c: char) -> bool {
    ('가'..='힣').contains(&c)
}

/// A syllable without its final ㄴ, ㄹ, ㅁ or ㅂ, which can each open an ending, and that letter.
pub fn split_ending_consonant(c: char) -> Option<(char, char)> {
    let last = is_syllable(c).then(|| (c as u32 - FIRST) % FINALS)?;
    let letters = [(4, 'ㄴ'), (RIEUL, 'ㄹ'), (16, 'ㅁ'), (17, 'ㅂ')];
    let (_, letter) = letters.into_iter().find(|&(number, _)| number == last)?;
    Some((char::from_u32(c as u32 - last)?, letter))
}

/// How a syllable ends, which decides the form of the particle after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coda {
    Vowel,
    /// ㄹ takes 은 and 을 like other consonants, but 로 like a vowel.
    Rieul,
    Consonant,
}

#[inline]
pub fn coda(c: char) -> Option<Coda> {
    is_syllable(c).then(|| match (c as u32 - FIRST) % FINALS {
        0 => Coda::Vowel,
        RIEUL => Coda::Rieul,
        _ => Coda::Consonant,
    })
}
