//! How text is read: settings from the address, and the dictionary from the workspace.

use natmal_core::tokenize::{Dictionary, Reading, Tag, TokenizerKind};
use yew::Callback;

use super::Fragment;

pub fn reading(fragment: &Fragment, dictionary: &Dictionary) -> Reading {
    Reading {
        tokenizer: tokenizer(fragment).0,
        discover: discover(fragment).0,
        dictionary: dictionary.clone(),
        tags: tags(fragment).0,
        min_length: min_length(fragment).0,
        ..Reading::default()
    }
}

pub fn tokenizer(fragment: &Fragment) -> (TokenizerKind, Callback<TokenizerKind>) {
    fragment.choice("tokenizer")
}

pub fn discover(fragment: &Fragment) -> (bool, Callback<bool>) {
    fragment.setting("discover", Reading::default().discover)
}

pub fn min_length(fragment: &Fragment) -> (usize, Callback<usize>) {
    fragment.setting("min-length", Reading::default().min_length)
}

pub fn tags(fragment: &Fragment) -> (Vec<Tag>, Callback<Vec<Tag>>) {
    let written = |tags: Vec<Tag>| Vec::from_iter(tags.iter().map(|tag| tag.name())).join(".");
    let (names, change) = fragment.setting("tags", written(Reading::default().tags));
    (names.split('.').filter_map(|name| name.parse().ok()).collect(), change.reform(written))
}
