//! Sentences and eojeols of normalised text, as ranges of bytes.

use core::{iter, ops::Range};

use super::{Script, hangul};

const CLOSERS: [char; 10] = ['"', '\'', '”', '’', ')', ']', '」', '』', '》', '〉'];
const STOPS: [char; 4] = ['.', '?', '!', '。'];
const ABBREVIATIONS: [&str; 12] =
    ["Mr", "Mrs", "Ms", "Dr", "Prof", "St", "Jr", "No", "Inc", "Co", "Ltd", "vs"];
const QUOTATIVES: [&str; 6] = ["고 ", "며 ", "라고", "라며", "라는", "하고 "];

/// The sentences, trimmed and never empty. A line's end always ends one.
pub fn sentences(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut position = 0;
    iter::from_fn(move || {
        let start = position + text[position..].bytes().position(|byte| !is_space(byte))?;
        position = sentence_end(text, start);
        Some(start..start + text[start..position].trim_end_matches(' ').len())
    })
}

/// The runs between spaces.
#[inline]
pub fn eojeols(text: &str) -> impl Iterator<Item = Range<usize>> {
    const BLOCK: usize = u64::BITS as usize;
    // A bit for each byte where a run starts or ends spares a guessed branch for every byte.
    let (mut next_block, mut edges, mut was_space) = (0, 0_u64, 1_u64);
    let mut next_edge = move || {
        while edges == 0 {
            let rest = text.as_bytes().get(next_block..)?;
            let spaces = rest.first_chunk().map(space_bits).unwrap_or_else(|| {
                let mut padded = [b' '; BLOCK];
                padded[..rest.len()].copy_from_slice(rest);
                space_bits(&padded)
            });
            edges = spaces ^ (spaces << 1 | was_space);
            was_space = spaces >> (BLOCK - 1);
            next_block += BLOCK;
        }
        let edge = next_block - BLOCK + edges.trailing_zeros() as usize;
        edges &= edges - 1;
        Some(edge)
    };
    iter::from_fn(move || Some(next_edge()?..next_edge()?))
}

#[inline]
fn space_bits(block: &[u8; 64]) -> u64 {
    const GATHER_LOW_BITS: u64 = 0x0102_0408_1020_4080;
    let flags = block.map(|byte| u8::from(is_space(byte)));
    flags.as_chunks().0.iter().rev().fold(0, |bits, &eight| {
        bits << 8 | u64::from_le_bytes(eight).wrapping_mul(GATHER_LOW_BITS) >> 56
    })
}

#[inline]
fn is_space(byte: u8) -> bool {
    byte <= b' '
}

fn sentence_end(text: &str, start: usize) -> usize {
    let mut position = start;
    while let Some(found) = next_stop(text.as_bytes(), position) {
        let rest = &text[found..];
        if rest.starts_with('\n') {
            return found;
        }
        if !rest.starts_with(STOPS) {
            position = found + 1;
            continue;
        }
        let after = rest.trim_start_matches(STOPS).trim_start_matches(CLOSERS);
        position = text.len() - after.len();
        if ends_sentence(&text[start..found], &text[found..position], after) {
            return position;
        }
    }
    text.len()
}

fn next_stop(bytes: &[u8], mut position: usize) -> Option<usize> {
    const BLOCK: usize = 16;
    // 0xe3 starts 。
    let may_stop = |byte: u8| {
        (byte == b'.') | (byte == b'?') | (byte == b'!') | (byte == b'\n') | (byte == 0xe3)
    };
    while let Some(block) = bytes[position..].first_chunk::<BLOCK>()
        && !block.iter().fold(false, |any, &byte| any | may_stop(byte))
    {
        position += BLOCK;
    }
    Some(position + bytes[position..].iter().position(|&byte| may_stop(byte))?)
}

/// Whether `stop`, a run of stops and closing marks, ends the sentence.
fn ends_sentence(before: &str, stop: &str, after: &str) -> bool {
    let last = before.chars().next_back().unwrap_or(' ');
    let is_quoted = stop.ends_with(CLOSERS);
    let next_word = after.strip_prefix(' ');
    if is_quoted && QUOTATIVES.iter().any(|word| next_word.unwrap_or(after).starts_with(word)) {
        return false;
    }
    let Some(next_word) = next_word else {
        // Scraped text often loses the space after 다. and Chinese and Japanese have none.
        return match Script::of(last) {
            Script::Han | Script::Hiragana | Script::Katakana if !stop.starts_with('.') => true,
            _ if stop.starts_with('。') => true,
            _ => {
                !is_quoted && matches!(last, '다' | '요') && after.starts_with(hangul::is_syllable)
            }
        };
    };
    if stop != "." || !last.is_ascii_alphanumeric() {
        return true;
    }
    let word = &before[before.trim_end_matches(|c: char| c.is_ascii_alphanumeric()).len()..];
    if last.is_ascii_digit() {
        // Not a list's number or part of a date, but perhaps "… in 2019. The".
        return word.len() < before.len()
            && next_word.starts_with(|c: char| c.is_ascii_uppercase());
    }
    word.len() > 1 && !ABBREVIATIONS.contains(&word)
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use proptest::prelude::*;

    use super::*;

    #[test]
    fn sentences_end_where_a_reader_would_end_them() {
        for marked in [
            "비가 왔다. |길이 젖었다.|우산을 샀나? |그렇다",
            "제목\n|본문이다.",
            "“다시 오겠다.”고 했다. |“언제?” 라고 물었다.",
            "그는 “가자.” |문이 닫혔다.",
            "2021. 3. 30. 금리는 1.25%였다.",
            "Dr. Kim left the U.S. in 2019. |She came back.",
            "今日は晴れ。|明日は雨?|ㅋㅋ",
        ] {
            let text = marked.replace('|', "");
            let found: Vec<_> = sentences(&text).map(|range| &text[range]).collect();
            assert_eq!(found, marked.split('|').map(str::trim).collect::<Vec<_>>());
        }
    }

    proptest! {
        #[test]
        fn eojeols_are_the_runs_between_spaces(text in "[a가 \n]{0,200}") {
            prop_assert!(eojeols(&text).map(|range| &text[range]).eq(text.split_whitespace()));
        }

        #[test]
        fn sentences_lose_no_text(text in "[a1다요고 \n.?。”ㅋ]{0,100}") {
            let joined: alloc::string::String = sentences(&text).map(|range| &text[range]).collect();
            prop_assert_eq!(joined.replace(' ', ""), text.replace([' ', '\n'], ""));
        }
    }
}
