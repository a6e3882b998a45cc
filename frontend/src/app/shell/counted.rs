//! The tokenizer, and the tags and length of the words that count.

use natmal_core::tokenize::{Tag, TokenizerKind};
use strum::VariantArray;
use yew::prelude::*;

use crate::{
    state::{reading, use_fragment},
    ui::controls::{number, select, switch},
    wording::language,
};

fn tokenizer_name(kind: TokenizerKind) -> AttrValue {
    match kind {
        TokenizerKind::Tagger => t!("Morphemes", "형태소 분석"),
        TokenizerKind::Particles => t!("Strip particles", "조사만 떼기"),
        TokenizerKind::Cohesion => t!("Cut by cohesion", "응집도로 자르기"),
        TokenizerKind::Prefix => t!("First three syllables", "앞 세 음절"),
        TokenizerKind::Spaces => t!("Split at spaces, as given", "띄어쓰기 그대로"),
    }
}

#[component]
pub fn Counted() -> Html {
    let fragment = use_fragment();
    let (tags, change) = reading::tags(&fragment);
    let tag = |&tag: &Tag| {
        let tags = tags.clone();
        let label = format!("{} {}", tag.meaning(language()), tag.name());
        switch(
            label.into(),
            (
                tags.contains(&tag),
                change.reform(move |on| {
                    let kept = |other: &Tag| if *other == tag { on } else { tags.contains(other) };
                    Tag::ALL.iter().copied().filter(kept).collect()
                }),
            ),
        )
    };
    let tokenizers = TokenizerKind::VARIANTS.iter().map(|&kind| (kind, tokenizer_name(kind)));
    let discover = t!("Find new words and keep them whole", "새 낱말을 찾아 통째로 세기");
    let kept = Vec::from_iter(tags.iter().map(|tag| tag.name())).join(", ");
    html! {
        <>
            <h3>{ t!("What counts as a word", "낱말로 셀 것") }</h3>
            <div class="fields">
                { select(t!("Tokenizer", "나누는 방법"), tokenizers, reading::tokenizer(&fragment)) }
                { number(t!("Fewest characters", "최소 글자 수"), 1, reading::min_length(&fragment)) }
            </div>
            { switch(discover, reading::discover(&fragment)) }
            <details>
                <summary>{ t!("Parts of speech: {kept}", "품사: {kept}") }</summary>
                <div class="tags">{ for Tag::ALL.iter().filter(|&&tag| tag < Tag::Word).map(tag) }</div>
            </details>
        </>
    }
}
