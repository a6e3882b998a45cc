use yew::prelude::*;

use super::controls::{bind, search};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: AttrValue,
    pub value: AttrValue,
    /// What its button says.
    pub action: AttrValue,
    pub onenter: Callback<AttrValue>,
}

/// A line of text that waits for Enter, since a syllable that is half typed is no word.
#[component]
pub fn Entry(Props { label, value, action, onenter }: &Props) -> Html {
    let (typed, ontyped) = bind(&use_state(|| value.clone()));
    let show = ontyped.clone();
    use_effect_with(value.clone(), move |value| show.emit(value.clone()));
    let text = typed.clone();
    let onsubmit = onenter.reform(move |event: SubmitEvent| {
        event.prevent_default();
        text.clone()
    });
    html! {
        <form class="entry" {onsubmit}>
            { search(label.clone(), (typed, ontyped)) }
            <button class="button">{ action }</button>
        </form>
    }
}
