use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::browser::text::composed;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: AttrValue,
    pub value: AttrValue,
    pub onenter: Callback<AttrValue>,
    /// What its button says. Without one it is a field of a form, which also reports when it is left.
    #[prop_or_default]
    pub action: Option<AttrValue>,
    #[prop_or_default]
    pub placeholder: Option<AttrValue>,
}

/// A line of text that waits for Enter, since a syllable that is half typed is no word.
#[component]
pub fn Entry(Props { label, value, onenter, action, placeholder }: &Props) -> Html {
    let node = use_node_ref();
    // The value is set only when it changes, so that a redraw doesn't undo what is being typed.
    use_effect_with((node.clone(), value.clone()), |(node, value)| {
        node.cast::<HtmlInputElement>().inspect(|input| input.set_value(value));
    });
    let input = node.clone();
    let report = onenter.reform(move |event: Event| {
        event.prevent_default();
        let typed = input.cast::<HtmlInputElement>().map(|input| input.value());
        composed(typed.unwrap_or_default().trim()).into()
    });
    match action {
        Some(action) => html! {
            <form class="entry" onsubmit={report.reform(Into::into)}>
                <input ref={node} type="search" aria-label={label} placeholder={label} spellcheck="false" />
                <button class="button">{ action }</button>
            </form>
        },
        None => html! {
            <label class="field">
                <span>{ label }</span>
                <input ref={node} type="text" spellcheck="false" {placeholder} onchange={report} />
            </label>
        },
    }
}

/// An [`Entry`] as a field, for a value and callback such as the other controls take.
pub fn entry(
    label: AttrValue,
    placeholder: AttrValue,
    (value, change): (String, Callback<String>),
) -> Html {
    html! { <Entry {label} {placeholder} {value} onenter={change.reform(|text: AttrValue| text.to_string())} /> }
}
