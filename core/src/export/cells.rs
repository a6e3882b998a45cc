use alloc::string::String;
use core::fmt::Write;

use crate::table::Values;

/// A cell as plain text: numbers in full, words between spaces, and tokens as `form/tag`.
pub fn text<'a>(values: &'a Values, row: usize, buffer: &'a mut String) -> &'a str {
    buffer.clear();
    match values {
        Values::Text(cells) => return &cells[row],
        Values::Integer(cells) => _ = write!(buffer, "{}", cells[row]),
        Values::Real(cells) => _ = write!(buffer, "{:?}", cells[row]),
        Values::Words(cells) => cells[row].iter().for_each(|word| buffer.extend([word, " "])),
        Values::Tokens(cells) => {
            for token in &cells[row] {
                let slash = if token.tag.is_empty() { "" } else { "/" };
                buffer.extend([&token.form, slash, &token.tag, " "]);
            }
        }
    }
    buffer.strip_suffix(' ').unwrap_or(buffer)
}

pub fn is_numeric(values: &Values) -> bool {
    matches!(values, Values::Integer(_) | Values::Real(_))
}
