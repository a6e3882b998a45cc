//! What news text holds beside the news: bylines, tags, addresses and copyright notices.

use alloc::{borrow::Cow, string::String, vec::Vec};
use core::ops::Range;

use memchr::memmem;

use super::Cleanup;
use crate::{
    math::Arrange,
    text::{Normalized, hangul::is_syllable, tags},
    tokenize::web,
};

const WRITERS: [&str; 4] = ["기자", "특파원", "통신원", "논설위원"];
const SIGN_OFFS: [&str; 5] =
    ["입니다.", "가 보도합니다.", "가 취재했습니다.", "가 전합니다.", "의 보도입니다."];
const PHOTO: &str = "사진=";
const COPYRIGHTS: [&str; 5] = ["ⓒ", "©", "무단", "ights reserved", "ights Reserved"];
const OPENERS: [char; 4] = ['(', '[', '【', '<'];
const CLOSERS: [char; 4] = [')', ']', '】', '>'];

// In bytes, of which a syllable takes three.
const LONGEST_TAG: usize = 150;
const LONGEST_NAMES: usize = 120;
const LONGEST_CREDITS: usize = 180;
const LONGEST_NOTICE: usize = 400;

pub struct Cut {
    pub cleanup: Cleanup,
    /// In bytes. Cuts may overlap.
    pub span: Range<usize>,
}

/// What these cleanups cut from a title or a body, in the text's order.
pub fn cuts(part: &str, is_title: bool, cleaning: &[Cleanup]) -> Vec<Cut> {
    if cleaning.iter().all(|cleanup| cleanup.drops_documents()) {
        return Vec::new();
    }
    let normalized = Normalized::new(part);
    let (text, mut cuts) = (normalized.as_str(), Vec::new());
    for &cleanup in cleaning {
        let mut cut = |span| cuts.push(Cut { cleanup, span: normalized.original(span) });
        match cleanup {
            Cleanup::Tags => tags(text).filter(|tag| tag.len() <= LONGEST_TAG).for_each(cut),
            Cleanup::Addresses => {
                web::spans(text).for_each(&mut cut);
                around(text, &["www."], bare_address, &mut cut);
            }
            Cleanup::Bylines if !is_title => {
                around(text, &WRITERS, byline, &mut cut);
                around(text, &[PHOTO], photo_credit, &mut cut);
            }
            Cleanup::Footers if !is_title => around(text, &COPYRIGHTS, notice, &mut cut),
            _ => (),
        }
    }
    cuts.arrange_by_key(|cut| cut.span.start);
    cuts.dedup_by(|next, kept| next.cleanup == kept.cleanup && next.span.end <= kept.span.end);
    cuts
}

/// The text with a space in place of each cut.
pub fn without<'a>(text: &'a str, cuts: &[Cut]) -> Cow<'a, str> {
    if cuts.is_empty() {
        return text.into();
    }
    let (mut left, mut position) = (String::with_capacity(text.len()), 0);
    for span in cuts.iter().map(|cut| cut.span.clone()).chain(Some(text.len()..text.len())) {
        let piece = text[position..span.start.max(position)].trim_matches(' ');
        left.extend([if left.is_empty() || piece.is_empty() { "" } else { " " }, piece]);
        position = position.max(span.end);
    }
    left.into()
}

/// Cuts what `extent` finds around each of the marks, once.
fn around(
    text: &str,
    marks: &[&str],
    extent: fn(&str, Range<usize>) -> Option<Range<usize>>,
    cut: &mut dyn FnMut(Range<usize>),
) {
    let mut places = Vec::new();
    for mark in marks {
        places.extend(memmem::find_iter(text.as_bytes(), mark).map(|at| at..at + mark.len()));
    }
    places.arrange_by_key(|place| place.start);
    let mut floor = 0;
    for place in places {
        if let Some(span) = (place.start >= floor).then(|| extent(text, place)).flatten() {
            floor = span.end;
            cut(span);
        }
    }
}

/// The next bytes of the line, and whether they are all that is left of it.
fn rest_of_line(text: &str, from: usize, most: usize) -> (&str, bool) {
    let rest = &text[from..text.floor_char_boundary(from + most)];
    rest.split_once('\n').map_or((rest, from + most >= text.len()), |(line, _)| (line, true))
}

/// Where the sentence that reaches `at` began, if that is near.
fn sentence_start(text: &str, at: usize) -> Option<usize> {
    let floor = text.ceil_char_boundary(at.saturating_sub(LONGEST_NAMES));
    let ends_sentence = |&(stop, mark): &(usize, &str)| {
        mark != "." || !text[..floor + stop].ends_with(|c: char| c.is_ascii_alphanumeric())
    };
    let stop = text[floor..at].rmatch_indices(['\n', '.', '?', '!', '”', '"']).find(ends_sentence);
    stop.map(|(stop, mark)| floor + stop + mark.len()).or((floor == 0).then_some(0))
}

fn bare_address(text: &str, mark: Range<usize>) -> Option<Range<usize>> {
    let rest = rest_of_line(text, mark.end, LONGEST_NOTICE).0;
    let length = rest.find(|c: char| !c.is_ascii_graphic() || CLOSERS.contains(&c));
    let host = rest[..length.unwrap_or(rest.len())].trim_end_matches(['.', ',']);
    (host.contains('.') && !text[..mark.start].ends_with('/'))
        .then_some(mark.start..mark.end + host.len())
}

/// As in “다. 김별 기자”, “(은류=해원통신) 김별 기자 =” and “[은류일보 김별 기자]”.
fn byline(text: &str, title: Range<usize>) -> Option<Range<usize>> {
    let start = sentence_start(text, title.start);
    let (after, ends_line) = rest_of_line(text, title.end, LONGEST_CREDITS);
    if after.starts_with(is_syllable) {
        let sign_off = SIGN_OFFS.iter().find(|sign_off| after.starts_with(**sign_off))?;
        return are_names(&text[start?..title.start], 3)
            .then_some(start?..title.end + sign_off.len());
    }
    if let Some(brackets) = in_brackets(text, &title, after) {
        return Some(brackets);
    }
    let (names, next) = (text[start?..title.start].trim(), after.trim_start());
    // A headline may end in 기자 too.
    let is_all = start? == 0 && title.end + after.len() == text.len() && next.is_empty();
    let length = match next.split(' ').next().unwrap_or_default() {
        _ if !are_names(names, if is_all { 2 } else { 7 }) => return None,
        word if word.starts_with('=') => after.len() - next.len() + 1,
        _ if ends_line && are_credits(next) => after.len(),
        word if word.contains('@') => 0,
        // Where line breaks were lost, a caption's byline runs on into the article.
        word if start? > 0 && is_one_name(names) && word.starts_with(is_syllable) => {
            (word != "등" && !word.starts_with("출신")).then_some(0)?
        }
        _ => return None,
    };
    Some(start?..title.end + length)
}

fn in_brackets(text: &str, title: &Range<usize>, after: &str) -> Option<Range<usize>> {
    let floor = text.ceil_char_boundary(title.start.saturating_sub(LONGEST_NAMES));
    let open = floor + text[floor..title.start].rfind(OPENERS)?;
    let (names, (close, closer)) = (&text[open..title.start], after.match_indices(CLOSERS).next()?);
    (are_names(names, 7) && !names.contains(CLOSERS) && are_credits(after[..close].trim()))
        .then_some(open..title.end + close + closer.len())
}

/// A few words, none of which ends as only a word of a sentence does.
fn are_names(text: &str, most_words: usize) -> bool {
    let is_prose =
        |word: &str| word.ends_with(['을', '를', '는', '던', '다']) || word.ends_with("에서");
    (1..=most_words).contains(&text.split_whitespace().count())
        && !text.contains('\n')
        && !text.split_whitespace().any(is_prose)
}

fn is_one_name(text: &str) -> bool {
    text.chars().count() == 3 && text.chars().all(is_syllable)
}

/// Nothing, or an address, further writers or the source of pictures.
fn are_credits(text: &str) -> bool {
    let names_more = ["사진", "영상", "그래픽"].iter().any(|word| text.starts_with(word))
        || WRITERS.iter().any(|title| text.contains(title));
    !text.contains("다.") && !text.contains('?') && (names_more || !text.starts_with(is_syllable))
}

fn photo_credit(text: &str, mark: Range<usize>) -> Option<Range<usize>> {
    let (after, ends_line) = rest_of_line(text, mark.end, LONGEST_NAMES);
    let to_line_end = || {
        let is_apart = !text[..mark.start].ends_with(is_syllable);
        (ends_line && is_apart && !after.contains("다."))
            .then_some(mark.start..mark.end + after.len())
    };
    let bracketed = || {
        let open = text[..mark.start].strip_suffix(OPENERS)?.len();
        let (close, closer) = after.match_indices(CLOSERS).next()?;
        Some(open..mark.end + close + closer.len())
    };
    bracketed().or_else(to_line_end)
}

/// From its sentence's start to its line's end, unless the article goes on there.
fn notice(text: &str, mark: Range<usize>) -> Option<Range<usize>> {
    let (after, ends_line) = rest_of_line(text, mark.end, LONGEST_NOTICE);
    let holds = |words: &[&str]| words.iter().any(|word| after.contains(word));
    let is_notice = match &text[mark.clone()] {
        "무단" => holds(&["전재", "배포"]) && holds(&["금지", "금합"]),
        // Letters in circles also number a list.
        "ⓒ" => !text[text.ceil_char_boundary(mark.start.saturating_sub(4000))..mark.start]
            .contains('ⓑ'),
        _ => true,
    };
    let is_prose = |(at, _)| !["금합니", "금지합니"].iter().any(|end| after[..at].ends_with(end));
    (is_notice && ends_line && !after.match_indices("다.").any(is_prose))
        .then(|| sentence_start(text, mark.start).unwrap_or(mark.start)..mark.end + after.len())
}
