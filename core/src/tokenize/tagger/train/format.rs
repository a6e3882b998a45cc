//! A line of tagged text: Sejong's two columns, or CoNLL-U's ten.

use alloc::{string::String, vec::Vec};

use super::align::Morpheme;
use crate::{text::Normalized, tokenize::Tag};

/// A line that holds an eojeol, or in CoNLL-U a part of one.
pub struct Row<'a> {
    pub text: String,
    /// Forms with the names of their tags.
    pub morphemes: Vec<(&'a str, &'a str)>,
    pub is_followed_by_space: bool,
}

/// Whether the line holds no word: a comment, or one of CoNLL-U's ranges and empty nodes.
pub fn is_remark(line: &str) -> bool {
    let Some((id, rest)) = line.split_once('\t') else { return line.starts_with('#') };
    id.starts_with("# ") || id.contains(['-', '.']) && rest.split('\t').count() == 9
}

pub fn row(line: &str) -> Option<Row<'_>> {
    let (text, morphemes, is_followed_by_space) = match Vec::from_iter(line.split('\t'))[..] {
        // The Sejong corpus itself numbers its lines.
        [text, analysis] | [_, text, analysis] => (text, slashed(analysis)?, true),
        [_, text, lemma, _, tags, _, _, _, _, notes] => {
            // Some treebanks keep only the stem as the lemma, and the morphemes in a note.
            let forms = notes.split('|').find_map(|note| note.strip_prefix("OrigLemma="));
            let forms = forms.unwrap_or(lemma);
            let morphemes = forms.splitn(tags.split('+').count(), '+').zip(tags.split('+'));
            (text, morphemes.collect(), !notes.contains("SpaceAfter=No"))
        }
        _ => return None,
    };
    Some(Row { text: spelling(text), morphemes, is_followed_by_space })
}

/// Reads `흘리/VV + 었/EP`, with or without the spaces. A form may itself be `/` or `+`.
fn slashed(mut analysis: &str) -> Option<Vec<(&str, &str)>> {
    let mut morphemes = Vec::new();
    while !analysis.trim().is_empty() {
        let text = analysis.trim();
        let (form, tag, rest) = text.match_indices('/').find_map(|(slash, _)| {
            let (tag, rest) = text[slash + 1..].split_once('+').unwrap_or((&text[slash + 1..], ""));
            let tag = tag.trim_end();
            let is_name =
                tag.bytes().all(|byte| byte.is_ascii_alphabetic() || b"_-".contains(&byte));
            (slash > 0 && !tag.is_empty() && is_name).then_some((&text[..slash], tag, rest))
        })?;
        morphemes.push((form, tag));
        analysis = rest;
    }
    Some(morphemes)
}

pub fn morpheme(form: &str, tag: &str) -> Morpheme {
    // Sejong numbers homonyms, as in 배__01.
    let form =
        form.split_once("__").filter(|(word, _)| !word.is_empty()).map_or(form, |(word, _)| word);
    Morpheme { form: spelling(form), tag: sejong(tag) }
}

/// Also reads the finer tags that some corpora have, such as MMD and VV-I.
pub fn sejong(name: &str) -> Option<Tag> {
    match name.split('-').next()? {
        "MMA" | "MMD" | "MMN" => Some(Tag::Mm),
        name => name.parse().ok(),
    }
}

/// Normalised, without spaces, and with final consonants as they are typed.
fn spelling(text: &str) -> String {
    let typed = |c| match c {
        '\u{11ab}' => 'ㄴ',
        '\u{11af}' => 'ㄹ',
        '\u{11b7}' => 'ㅁ',
        '\u{11b8}' => 'ㅂ',
        '\u{11bb}' => 'ㅆ',
        _ => c,
    };
    Normalized::new(text).as_str().chars().filter(|&c| c > ' ').map(typed).collect()
}
