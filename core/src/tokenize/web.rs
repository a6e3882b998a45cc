//! What scraped text holds beside its words: addresses, HTML tags and entities.

use core::{iter, ops::Range};

/// Other names in angle brackets, such as a film's, are text.
const PLAIN_TAGS: &str = "a b i p u br hr em li ol ul td th tr h1 h2 h3 h4 div sub sup \
                          body font head html span table tbody center strong";
const HOST_ENDINGS: [&str; 10] =
    [".com", ".net", ".org", ".kr", ".co", ".io", ".ly", ".be", ".me", ".gl"];

/// Their places in the sentence, in order.
pub fn spans(sentence: &str) -> impl Iterator<Item = Range<usize>> {
    let is_sign = |byte: u8| (byte == b'/') | (byte == b'@') | (byte == b'&') | (byte == b'<');
    // Few sentences have any sign, and without an early exit the check runs on the vector units.
    let has_sign = sentence.bytes().fold(false, |any, byte| any | is_sign(byte));
    let (mut floor, mut position) = (0, if has_sign { 0 } else { sentence.len() });
    iter::from_fn(move || {
        loop {
            let sign = position
                + sentence.as_bytes()[position..].iter().position(|&byte| is_sign(byte))?;
            let (before, after) = (&sentence[floor..sign], &sentence[sign + 1..]);
            let reach = match sentence.as_bytes()[sign] {
                b'/' => web_address(before, after),
                b'@' => mail_address(before, after),
                b'&' => entity(after).map(|length| (0, length)),
                _ => html_tag(after).map(|length| (0, length)),
            };
            position = sign + 1;
            if let Some((back, forward)) = reach {
                position += forward;
                floor = position;
                return Some(sign - back..position);
            }
        }
    })
}

fn leading<'a>(text: &'a str, marks: &str) -> &'a str {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || marks.contains(c));
    &text[..text.len() - rest.len()]
}

fn trailing<'a>(text: &'a str, marks: &str) -> &'a str {
    &text[text.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || marks.contains(c)).len()..]
}

/// How far it reaches back and forward from its first slash.
fn web_address(before: &str, after: &str) -> Option<(usize, usize)> {
    let scheme = ["https:", "http:"].into_iter().find(|scheme| before.ends_with(scheme));
    let host = || {
        let host = trailing(before, ".-").trim_start_matches(['.', '-']);
        HOST_ENDINGS.iter().any(|ending| host.ends_with(ending)).then_some(host)
    };
    let start = scheme.or_else(host)?;
    let rest = leading(after, "/.-_~%?=&#+:@").trim_end_matches(['.', '?', ':']);
    Some((start.len(), rest.len()))
}

fn mail_address(before: &str, after: &str) -> Option<(usize, usize)> {
    let name = trailing(before, "._+-").trim_start_matches(['.', '-']);
    let host = leading(after, ".-").trim_end_matches(['.', '-']);
    (!name.is_empty() && host.contains('.')).then_some((name.len(), host.len()))
}

/// The length of `nbsp;` or `#39;`. In R&D; there is none.
fn entity(after: &str) -> Option<usize> {
    let name = leading(after, "#");
    let is_name = name.len() > 1 && name.starts_with(|c: char| c == '#' || c.is_ascii_lowercase());
    (is_name && after[name.len()..].starts_with(';')).then_some(name.len() + 1)
}

fn html_tag(after: &str) -> Option<usize> {
    let end = after.find(['<', '>']).filter(|&end| after[end..].starts_with('>'))?;
    let inside = after[..end].trim_start_matches('/');
    let name = leading(inside, "");
    let is_tag = match inside[name.len()..].trim_end_matches(['/', ' ']) {
        "" => inside.len() < end || PLAIN_TAGS.split(' ').any(|tag| tag.eq_ignore_ascii_case(name)),
        attributes => attributes
            .strip_prefix(' ')
            .is_some_and(|first| first[leading(first, "-").len()..].starts_with('=')),
    };
    (is_tag && name.starts_with(|c: char| c.is_ascii_alphabetic())).then_some(end + 1)
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use proptest::prelude::*;

    use super::*;

    #[test]
    fn addresses_and_markup_are_told_from_text() {
        for marked in [
            "글은 |https://example.org/a?b=1&c=2|에, (|t.co/x1|).",
            "문의는 |hong.gd@example.co.kr|. @natmal 3@4",
            "|<b>|봄|</b>||<BR />||<a href=\"/x\">|비|&nbsp;||&#39;|",
            "<Parasite> <기생충> <The Host> R&D; and/or 3/4 a<b, c>d",
        ] {
            let text = marked.replace('|', "");
            let found: Vec<_> = spans(&text).map(|span| &text[span]).collect();
            assert_eq!(found, marked.split('|').skip(1).step_by(2).collect::<Vec<_>>());
        }
    }

    proptest! {
        #[test]
        fn spans_never_overlap(text in "([ab가 /@&<>;=.]|http:|\\.com){0,30}") {
            let mut end = 0;
            for span in spans(&text) {
                prop_assert!(end <= span.start && text.get(span.clone()).is_some());
                end = span.end;
            }
        }
    }
}
