//! A document's text with its morphemes marked.

use natmal_core::{
    math::Arrange,
    table::TokenCell,
    tokenize::{ParticleClass, Tag},
};
use yew::prelude::*;

use super::roving::rove;
use crate::wording::language;

/// The class that gives a particle class its colour, the same in every view.
pub fn tone(class: ParticleClass) -> &'static str {
    match class {
        ParticleClass::Nominative => "tone-0",
        ParticleClass::Accusative => "tone-1",
        ParticleClass::Locative => "tone-2",
        ParticleClass::Instrumental => "tone-3",
        ParticleClass::Genitive => "tone-4",
        ParticleClass::Comitative => "tone-5",
        ParticleClass::Comparative => "tone-6",
        ParticleClass::Vocative => "tone-7",
        ParticleClass::Special => "tone-8",
        ParticleClass::Quotative => "tone-9",
    }
}

struct Morpheme<'a> {
    token: &'a TokenCell,
    tag: Tag,
    class: Option<ParticleClass>,
    is_counted: bool,
}

impl Morpheme<'_> {
    fn meaning(&self) -> &'static str {
        self.class.map_or(self.tag.meaning(language()), |class| class.name(language()))
    }

    fn classes(&self) -> Classes {
        classes!(
            self.class.map(tone),
            self.class.map(|_| "particle"),
            self.is_counted.then_some("counted")
        )
    }
}

pub struct Passage<'a> {
    /// By code point, as the tokens' offsets are.
    text: Vec<char>,
    morphemes: Vec<Morpheme<'a>>,
    onword: Callback<AttrValue>,
}

impl<'a> Passage<'a> {
    /// Tokens with a tag in `counted` can be pressed.
    pub fn new(
        text: &str,
        tokens: &'a [TokenCell],
        counted: &[Tag],
        onword: Callback<AttrValue>,
    ) -> Self {
        let morpheme = |token: &'a TokenCell| {
            let tag = token.tag.parse().unwrap_or(Tag::Word);
            let is_counted = tag == Tag::Word || counted.contains(&tag);
            Morpheme { token, tag, class: ParticleClass::of(&token.form, tag), is_counted }
        };
        Self {
            text: text.chars().collect(),
            morphemes: tokens.iter().map(morpheme).collect(),
            onword,
        }
    }

    fn slice(&self, start: usize, end: usize) -> String {
        self.text.get(start..end).unwrap_or_default().iter().collect()
    }

    fn mark(&self, morpheme: &Morpheme, content: Html) -> Html {
        let TokenCell { form, tag, .. } = morpheme.token;
        let (class, title) = (morpheme.classes(), format!("{form}/{tag} · {}", morpheme.meaning()));
        let word = AttrValue::from(form.clone());
        let onclick = self.onword.reform(move |_| word.clone());
        html! {
            if morpheme.is_counted {
                <button type="button" tabindex="-1" {class} {title} {onclick}>
                    { content }
                </button>
            } else {
                <span {class} {title}>{ content }</span>
            }
        }
    }

    /// Runs of morphemes with no space between, each with the text before it.
    fn eojeols(&self) -> impl Iterator<Item = (String, &[Morpheme<'a>])> {
        let mut end = 0;
        self.morphemes.chunk_by(|a, b| b.token.start <= a.token.end).map(move |eojeol| {
            let before = self.slice(end, eojeol[0].token.start);
            end = eojeol[eojeol.len() - 1].token.end;
            (before, eojeol)
        })
    }

    /// The text as it was written. Of morphemes that share a syllable, the first marks it.
    pub fn as_written(&self) -> Html {
        let eojeol = |(before, morphemes): (String, &[Morpheme])| {
            let mut written = morphemes[0].token.start;
            let marks = morphemes.iter().filter_map(|morpheme| {
                let text = self.slice(written, morpheme.token.end);
                written = written.max(morpheme.token.end);
                (!text.is_empty()).then(|| self.mark(morpheme, text.into()))
            });
            html! { <>{ before }<span class="eojeol">{ for marks }</span></> }
        };
        let end = self.morphemes.last().map_or(0, |morpheme| morpheme.token.end);
        let rest = self.slice(end, self.text.len());
        words("passage", html! { <>{ for self.eojeols().map(eojeol) }{ rest }</> })
    }

    /// Each morpheme in its dictionary form, over its tag.
    pub fn glossed(&self) -> Html {
        let gloss = |morpheme: &Morpheme| {
            let TokenCell { form, tag, .. } = morpheme.token;
            self.mark(morpheme, html! { <>{ form }<small>{ tag }</small></> })
        };
        words(
            "gloss",
            html! {
                    for (before, morphemes) in self.eojeols() {
                        if before.contains('\n') { <span class="line-break" /> }
                        <span class="eojeol">{ for morphemes.iter().map(gloss) }</span>
                    }
            },
        )
    }

    pub fn legend(&self) -> Html {
        let mut classes =
            Vec::from_iter(self.morphemes.iter().filter_map(|morpheme| morpheme.class));
        classes.arrange();
        classes.dedup();
        html! {
            <ul class="legend">
                for class in classes { <li class={tone(class)}>{ class.name(language()) }</li> }
            </ul>
        }
    }
}

/// Hundreds of tab stops would trap the keyboard, so the arrow keys lead from word to word.
fn words(class: &'static str, words: Html) -> Html {
    let label = t!("The document's words", "문서의 낱말");
    html! { <div {class} role="group" aria-label={label} tabindex="0" onkeydown={rove}>{ words }</div> }
}
