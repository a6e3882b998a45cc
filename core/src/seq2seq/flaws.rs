//! What a search must not write. Each is asked after every token, so only a text's end is new.

use alloc::vec::Vec;

use crate::text::hangul;

const BRACKETS: [(char, char); 7] =
    [('(', ')'), ('[', ']'), ('“', '”'), ('‘', '’'), ('「', '」'), ('『', '』'), ('｢', '｣')];

/// Whether a word follows itself, or the last two words or three tokens came before.
pub fn repeats(text: &str, tokens: &[u32]) -> bool {
    repeats_a_word(text) || end_came_before(&words(text), 2) || end_came_before(tokens, 3)
}

/// Whether a word follows itself, marks aside.
pub fn repeats_a_word(text: &str) -> bool {
    words(text).array_windows().any(|[word, next]| word == next)
}

fn words(text: &str) -> Vec<&str> {
    let words =
        text.split_whitespace().map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()));
    words.filter(|word| !word.is_empty()).collect()
}

fn end_came_before<T: PartialEq>(items: &[T], length: usize) -> bool {
    let mut runs = items.windows(length);
    runs.next_back().is_some_and(|last| runs.any(|run| run == last))
}

/// How many brackets and quotations are still open, or `None` if one closes that wasn't.
pub fn open_brackets(text: &str) -> Option<usize> {
    let (mut awaited, mut before) = (Vec::new(), ' ');
    for c in text.chars() {
        // As in ’26년 and don’t.
        let is_apostrophe = c == '’' && !hangul::is_syllable(before);
        if awaited.pop_if(|closer| *closer == c).is_none() && !is_apostrophe {
            BRACKETS.iter().all(|&(_, closer)| closer != c).then_some(())?;
            awaited.extend(BRACKETS.iter().filter(|pair| pair.0 == c).map(|pair| pair.1));
        }
        before = c;
    }
    Some(awaited.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brackets_pair_up_but_apostrophes_need_not() {
        let texts = ["‘봄(3월)’ 축제", "「봄 (3월", "봄 축제’ 개막", "(봄」", "’26년 don’t"];
        assert_eq!(texts.map(open_brackets), [Some(0), Some(2), None, None, Some(0)]);
    }

    #[test]
    fn a_word_may_return_but_not_at_once_or_with_its_neighbour() {
        let texts = ["산불, 산불", "산불 예방 강화 산불 예방", "산불 예방과 산불"];
        assert_eq!(texts.map(|text| repeats(text, &[])), [true, true, false]);
    }
}
