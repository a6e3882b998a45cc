//! The part of an article that a model read, shaded by its attention.

use natmal_core::table::Table;
use yew::prelude::*;

use super::headlines::Focus;

/// The first `read` code points, under the weights of one word or of a whole headline.
pub fn passage(article: &str, read: usize, weights: &Table, (headline, word): Focus) -> Html {
    let mut letters = Vec::from_iter(article.chars().take(read).map(|letter| (0.0, letter)));
    let [headlines, words, starts, ends] =
        ["row", "word", "start", "end"].map(|name| weights.integers(name));
    for (row, &weight) in weights.reals("weight").iter().enumerate() {
        if headlines[row] == headline && word.is_none_or(|word| word == words[row]) {
            let token = &mut letters[starts[row] as usize..ends[row] as usize];
            token.iter_mut().for_each(|letter| letter.0 = weight.max(letter.0));
        }
    }
    let run = |run: &[(f64, char)]| {
        let text = String::from_iter(run.iter().map(|letter| letter.1));
        match run[0].0 {
            0.0 => text.into(),
            weight => html! { <mark style={format!("--weight: {weight:.2}")}>{ text }</mark> },
        }
    };
    let is_cut = article.trim_end().chars().nth(read).is_some();
    html! {
        <p class="attention">
            { for letters.chunk_by(|a, b| a.0 == b.0).map(run) }
            if is_cut { { "…" } }
        </p>
    }
}
