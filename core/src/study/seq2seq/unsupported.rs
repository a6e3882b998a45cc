//! The numbers and names that a model wrote and its input doesn't hold.

use alloc::{string::String, vec::Vec};
use core::{iter, ops::Range};

use crate::{
    math::Arrange,
    table::TokenCell,
    text::{counted_form, lower_case},
    tokenize::{Tag, tagger::Session},
};

/// For each text, in its order.
pub fn unsupported<'a>(
    texts: impl Iterator<Item = &'a str>,
    body: &str,
    tagger: &mut Session,
) -> Vec<Vec<TokenCell>> {
    let body = counted_form(body);
    let unspaced = body.replace([' ', '\n'], "");
    let mut known = Vec::new();
    for span in numbers(&body) {
        known.push(digits(&body[span.clone()]));
        // A date such as 3.15. holds a month and a day, where 3.15 is one number.
        if body[span.end..].starts_with('.') || body[span.clone()].matches('.').count() > 1 {
            known.extend(body[span].split('.').map(digits));
        }
    }
    let cells = |text: &str| {
        let new_numbers =
            numbers(text).filter(|span| !known.contains(&digits(&text[span.clone()])));
        let mut found = Vec::from_iter(new_numbers.map(|span| (span, Tag::Sn)));
        tagger.tag(text, &[], |token| {
            let is_name = matches!(token.tag, Tag::Nnp | Tag::Sl);
            if is_name && !unspaced.contains(&*lower_case(token.form)) {
                found.push((token.span, token.tag));
            }
        });
        found.arrange_by_key(|(span, _)| span.start);
        let code_points = |byte| text[..byte].chars().count();
        let cell = |(span, tag): (Range<usize>, Tag)| TokenCell {
            start: code_points(span.start),
            end: code_points(span.end),
            form: text[span].into(),
            tag: tag.name().into(),
        };
        found.into_iter().map(cell).collect()
    };
    texts.map(cells).collect()
}

/// Runs of digits, with the commas and stops between them.
fn numbers(text: &str) -> impl Iterator<Item = Range<usize>> {
    let (bytes, mut end) = (text.as_bytes(), 0);
    let is_digit = move |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    iter::from_fn(move || {
        let start = end + bytes[end..].iter().position(u8::is_ascii_digit)?;
        end = start;
        while is_digit(end) || matches!(bytes.get(end), Some(b',' | b'.')) && is_digit(end + 1) {
            end += 1;
        }
        Some(start..end)
    })
}

fn digits(number: &str) -> String {
    number.trim_start_matches('0').replace(',', "")
}
