//! What a search steers away from. Each is asked after every token, so only a text's end is new.

use alloc::vec::Vec;

const BRACKETS: [(char, char); 10] = [
    ('(', ')'),
    ('[', ']'),
    ('“', '”'),
    ('„', '“'),
    ('‘', '’'),
    ('"', '"'),
    ('\'', '\''),
    ('「', '」'),
    ('『', '』'),
    ('｢', '｣'),
];

/// Whether the last word follows itself, or the last two words or three tokens came before.
/// The groups of a number such as 1,000,000,000 don't count.
pub fn repeats(text: &str, tokens: &[u32]) -> bool {
    let words = words(text);
    let is_in_number = text.trim_end_matches(',').ends_with(|c: char| c.is_ascii_digit());
    words.last_chunk().is_some_and(|[before, last]| before == last)
        || end_came_before(&words, 2)
        || !is_in_number && end_came_before(tokens, 3)
}

/// Whether any word follows itself, marks aside.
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

/// The brackets and quotation marks without a partner.
#[derive(Debug, PartialEq, Eq)]
pub struct Unpaired {
    pub open: usize,
    /// They close nothing.
    pub stray: usize,
}

pub fn unpaired(text: &str) -> Unpaired {
    let (mut awaited, mut stray) = (Vec::new(), 0);
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        if awaited.pop_if(|closer| *closer == c).is_some() || is_apostrophe(before, c, after) {
            continue;
        }
        match BRACKETS.iter().find(|pair| pair.0 == c) {
            Some(&(_, closer)) => awaited.push(closer),
            None => stray += usize::from(BRACKETS.iter().any(|pair| pair.1 == c)),
        }
    }
    Unpaired { open: awaited.len(), stray }
}

/// As in don’t and ‘26년. One that starts a word may have its year still to come.
fn is_apostrophe(before: &str, c: char, after: &str) -> bool {
    let is_in_latin = before.ends_with(|c: char| c.is_ascii_alphabetic());
    let is_of_year = after.bytes().take_while(u8::is_ascii_digit).count() == 2;
    let starts_word = c == '’' && !before.ends_with(char::is_alphanumeric);
    matches!(c, '\'' | '‘' | '’') && (is_in_latin || is_of_year || starts_word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brackets_pair_up_but_apostrophes_need_not() {
        let count = |text| [unpaired(text).open, unpaired(text).stray];
        let whole = ["‘봄(3월)’ '축제'", "‘26년 don’t ’25 ’", "„Guten Tag“ \"봄\""];
        assert_eq!(whole.map(count), [[0, 0]; 3]);
        assert_eq!(["「봄 '3월", "봄 축제’ 개막", "(봄」"].map(count), [[2, 0], [0, 1], [1, 1]]);
    }

    #[test]
    fn a_word_may_return_but_not_at_once_or_with_its_neighbour() {
        let texts = ["산불, 산불", "산불 예방 강화 산불 예방", "산불 예방과 산불"];
        assert_eq!(texts.map(|text| repeats(text, &[])), [true, true, false]);
        assert_eq!(["하하하하", "1,000,"].map(|text| repeats(text, &[7; 4])), [true, false]);
    }
}
