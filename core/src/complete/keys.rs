//! Text as the keys that type it on the two-set (두벌식) keyboard.
//!
//! An input method shows ㄱ, 고, 곺 and 고프 on the way to 고프다. As keys, each is simply the start
//! of the next.

use core::iter;

use unicode_normalization::char::decompose_canonical;

const INITIALS: [char; 19] = [
    'ㄱ', 'ㄲ', 'ㄴ', 'ㄷ', 'ㄸ', 'ㄹ', 'ㅁ', 'ㅂ', 'ㅃ', 'ㅅ', 'ㅆ', 'ㅇ', 'ㅈ', 'ㅉ', 'ㅊ', 'ㅋ',
    'ㅌ', 'ㅍ', 'ㅎ',
];
const FINALS: [char; 27] = [
    'ㄱ', 'ㄲ', 'ㄳ', 'ㄴ', 'ㄵ', 'ㄶ', 'ㄷ', 'ㄹ', 'ㄺ', 'ㄻ', 'ㄼ', 'ㄽ', 'ㄾ', 'ㄿ', 'ㅀ', 'ㅁ',
    'ㅂ', 'ㅄ', 'ㅅ', 'ㅆ', 'ㅇ', 'ㅈ', 'ㅊ', 'ㅋ', 'ㅌ', 'ㅍ', 'ㅎ',
];
/// A syllable such as 괜 or 닭 takes four keys, and 괆 five.
const MOST_KEYS: usize = 5;

/// Shift is not a key here: ㄲ is one key, and so is a capital, which equals its small letter.
pub fn keys(text: &str) -> impl Iterator<Item = char> {
    text.chars().flat_map(|c| {
        let (mut keys, mut count) = (['\0'; MOST_KEYS], 0);
        let mut press = |key| {
            keys[count] = key;
            count += 1;
        };
        if crate::text::hangul::is_syllable(c) {
            decompose_canonical(c, |jamo| keys_of(letter(jamo)).for_each(&mut press));
        } else {
            keys_of(letter(c)).for_each(press);
        }
        keys.into_iter().take(count)
    })
}

/// Whether typing `word` begins with the keys `typed` and takes more.
pub fn continues(word: &str, typed: &[char]) -> bool {
    let mut keys = keys(word);
    typed.iter().all(|&key| keys.next() == Some(key)) && keys.next().is_some()
}

/// The letter on the keyboard, which is the same at either end of a syllable.
fn letter(c: char) -> char {
    let after = |first: char| c as usize - first as usize;
    match c {
        '\u{1100}'..='\u{1112}' => INITIALS[after('\u{1100}')],
        '\u{1161}'..='\u{1175}' => {
            char::from_u32('ㅏ' as u32 + after('\u{1161}') as u32).unwrap_or(c)
        }
        '\u{11a8}'..='\u{11c2}' => FINALS[after('\u{11a8}')],
        _ => c.to_lowercase().next().unwrap_or(c),
    }
}

fn keys_of(letter: char) -> impl Iterator<Item = char> {
    let (first, second) = match letter {
        'ㅘ' => ('ㅗ', 'ㅏ'),
        'ㅙ' => ('ㅗ', 'ㅐ'),
        'ㅚ' => ('ㅗ', 'ㅣ'),
        'ㅝ' => ('ㅜ', 'ㅓ'),
        'ㅞ' => ('ㅜ', 'ㅔ'),
        'ㅟ' => ('ㅜ', 'ㅣ'),
        'ㅢ' => ('ㅡ', 'ㅣ'),
        'ㄳ' => ('ㄱ', 'ㅅ'),
        'ㄵ' => ('ㄴ', 'ㅈ'),
        'ㄶ' => ('ㄴ', 'ㅎ'),
        'ㄺ' => ('ㄹ', 'ㄱ'),
        'ㄻ' => ('ㄹ', 'ㅁ'),
        'ㄼ' => ('ㄹ', 'ㅂ'),
        'ㄽ' => ('ㄹ', 'ㅅ'),
        'ㄾ' => ('ㄹ', 'ㅌ'),
        'ㄿ' => ('ㄹ', 'ㅍ'),
        'ㅀ' => ('ㄹ', 'ㅎ'),
        'ㅄ' => ('ㅂ', 'ㅅ'),
        _ => return iter::once(letter).chain(None),
    };
    iter::once(first).chain(Some(second))
}

#[cfg(test)]
mod tests {
    use alloc::{string::String, vec::Vec};

    use super::*;

    fn leads_to(typed: &str, word: &str) -> bool {
        continues(word, &Vec::from_iter(keys(typed)))
    }

    #[test]
    fn every_state_of_an_input_method_leads_to_the_word() {
        for (states, word) in [
            ("ㄱ 고 곺 고프 고픋", "고프다"),
            ("ㄷ 다 달 닭 달갸", "달걀"),
            ("고 과 관 괁", "관점"),
            ("으 의 읫", "의사"),
            ("업 없 없ㄷ", "없다"),
            ("b Bt", "BTS"),
        ] {
            for typed in states.split(' ') {
                assert!(leads_to(typed, word), "{typed}");
            }
        }
    }

    #[test]
    fn other_keys_do_not() {
        for typed in ["ㄲ", "가", "곱", "고프다", "고프다가"] {
            assert!(!leads_to(typed, "고프다"), "{typed}");
        }
    }

    #[test]
    fn compound_letters_take_two_keys_and_tense_ones_one() {
        assert_eq!(String::from_iter(keys("괆꺾ㅄÉ1")), "ㄱㅗㅏㄹㅁㄲㅓㄲㅂㅅé1");
    }
}
