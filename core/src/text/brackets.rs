use core::{iter, ops::Range};

const BRACKETS: [(char, char); 2] = [('[', ']'), ('【', '】')];

/// The places of tags such as [단독], with their brackets. Of nested ones, the innermost.
pub fn tags(text: &str) -> impl Iterator<Item = Range<usize>> {
    // 0xe3 starts 【
    let mut starts = memchr::memchr2_iter(b'[', 0xe3, text.as_bytes());
    let mut floor = 0;
    iter::from_fn(move || {
        starts.find_map(|start| {
            let rest = text.get(start..).filter(|_| start >= floor)?;
            let (open, close) = BRACKETS.into_iter().find(|&(open, _)| rest.starts_with(open))?;
            let inside = &rest[open.len_utf8()..];
            let after = inside[inside.find([open, close, '\n'])?..].strip_prefix(close)?;
            floor = text.len() - after.len();
            Some(start..floor)
        })
    })
}
