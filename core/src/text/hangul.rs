//! The arithmetic of Hangul syllables.

use alloc::string::String;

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

/// Settles each particle that is written in both forms after a quoted word: “검찰”은(는) becomes
/// “검찰”은. After a word that isn't Hangul, whose sound is unknown, both forms stay.
pub fn with_agreeing_particles(message: &str) -> String {
    const PAIRS: [(&str, &str, &str); 5] = [
        ("은(는)", "은", "는"),
        ("이(가)", "이", "가"),
        ("을(를)", "을", "를"),
        ("과(와)", "과", "와"),
        ("(으)로", "으로", "로"),
    ];
    let mut settled = String::new();
    for piece in message.split_inclusive(['”', '’']) {
        let ending = settled.chars().nth_back(1).and_then(coda);
        let pair = PAIRS.into_iter().find(|(both, ..)| piece.starts_with(both));
        let Some((ending, (both, closed, open))) = ending.zip(pair) else {
            settled += piece;
            continue;
        };
        let is_open = ending == Coda::Vowel || (ending == Coda::Rieul && open == "로");
        settled.extend([if is_open { open } else { closed }, &piece[both.len()..]]);
    }
    settled
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_particle_agrees_with_its_word() {
        assert_eq!(
            with_agreeing_particles(
                "“검찰”은(는) ‘바다’을(를) “서울”(으)로 “법원”(으)로 “AI”이(가)"
            ),
            "“검찰”은 ‘바다’를 “서울”로 “법원”으로 “AI”이(가)"
        );
    }
}
