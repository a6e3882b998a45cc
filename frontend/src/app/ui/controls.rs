//! Form controls. Each has a visible label and reports a value rather than an event.

use web_sys::{HtmlInputElement, HtmlSelectElement, HtmlTextAreaElement};
use yew::prelude::*;

use super::icons;
use crate::browser::files::{self, Picked};

pub fn button(class: &'static str, label: AttrValue, onclick: Callback<()>) -> Html {
    html! { <button type="button" {class} onclick={onclick.reform(drop)}>{ label }</button> }
}

pub fn icon_button(label: AttrValue, icon: Html, onclick: Callback<()>) -> Html {
    let onclick = onclick.reform(drop);
    html! { <button type="button" class="quiet" aria-label={&label} title={label} {onclick}>{ icon }</button> }
}

pub fn switch(label: AttrValue, (checked, change): (bool, Callback<bool>)) -> Html {
    html! {
        <label class="check">
            <input type="checkbox" {checked} onchange={change.reform(move |_| !checked)} />
            <span>{ label }</span>
        </label>
    }
}

/// A few choices, all in sight.
pub fn segments<T: PartialEq + Clone + 'static>(
    label: AttrValue,
    options: impl IntoIterator<Item = (T, AttrValue)>,
    (chosen, change): (T, Callback<T>),
) -> Html {
    let segment = |(value, name): (T, AttrValue)| {
        let pressed = (value == chosen).to_string();
        let onclick = change.reform(move |_| value.clone());
        html! { <button type="button" aria-pressed={pressed} {onclick}>{ name }</button> }
    };
    html! {
        <div class="segments" role="group" aria-label={label}>
            { for options.into_iter().map(segment) }
        </div>
    }
}

pub fn select<T: PartialEq + Clone + 'static>(
    label: AttrValue,
    options: impl IntoIterator<Item = (T, AttrValue)>,
    (chosen, change): (T, Callback<T>),
) -> Html {
    let (values, names): (Vec<T>, Vec<AttrValue>) = options.into_iter().unzip();
    let chosen = values.iter().position(|value| *value == chosen).unwrap_or(0);
    let change = change.reform(move |index: usize| values[index].clone());
    html! { <Select {label} {names} {chosen} {change} /> }
}

#[derive(PartialEq, Properties)]
struct SelectProps {
    label: AttrValue,
    names: Vec<AttrValue>,
    chosen: usize,
    change: Callback<usize>,
}

#[component]
fn Select(SelectProps { label, names, chosen, change }: &SelectProps) -> Html {
    let node = use_node_ref();
    // Once the user has chosen, a browser ignores the options' `selected` attribute.
    let (select, index) = (node.clone(), *chosen as i32);
    use_effect(move || {
        select.cast::<HtmlSelectElement>().inspect(|select| select.set_selected_index(index));
    });
    let onchange = change.reform(|event: Event| {
        event.target_unchecked_into::<HtmlSelectElement>().selected_index() as usize
    });
    html! {
        <label class="field">
            <span>{ label }</span>
            <select ref={node} {onchange}>
                for name in names { <option>{ name }</option> }
            </select>
        </label>
    }
}

/// A whole number of at least `min`.
pub fn number(label: AttrValue, min: usize, (value, change): (usize, Callback<usize>)) -> Html {
    let onchange =
        change.reform(move |event: Event| typed_number(&event).unwrap_or(value).max(min));
    html! {
        <label class="field">
            <span>{ label }</span>
            <input type="number" min={min.to_string()} value={value.to_string()} {onchange} />
        </label>
    }
}

/// A weight from 0 to 1, with a word for each end.
pub fn slider(label: AttrValue, ends: [AttrValue; 2], weight: (f64, Callback<f64>)) -> Html {
    range(label.clone(), format!("{label} = {:.2}", weight.0), ends, 0.05, weight)
}

/// A position from 0 to 1, under a caption that says what it stands for.
pub fn range(
    label: AttrValue,
    caption: String,
    [low, high]: [AttrValue; 2],
    step: f64,
    (value, change): (f64, Callback<f64>),
) -> Html {
    let oninput = change.reform(|event: InputEvent| {
        event.target_unchecked_into::<HtmlInputElement>().value_as_number()
    });
    html! {
        <label class="field slider">
            <span>{ caption }</span>
            <span class="row">{ low }<input type="range" min="0" max="1" step={step.to_string()} aria-label={label} value={value.to_string()} {oninput} />{ high }</span>
        </label>
    }
}

/// Steps through the documents by their numbers.
pub fn pager(last: usize, (number, change): (usize, Callback<usize>)) -> Html {
    let step = |label: AttrValue, icon: Html, to: usize| {
        html! {
            <button type="button" class="quiet" aria-label={label}
                disabled={!(1..=last).contains(&to)} onclick={change.reform(move |_| to)}>
                { icon }
            </button>
        }
    };
    let onchange =
        change.reform(move |event: Event| typed_number(&event).unwrap_or(number).clamp(1, last));
    html! {
        <div class="pager">
            { step(t!("Previous document", "이전 문서"), icons::previous(), number - 1) }
            <input type="number" aria-label={t!("Document number", "문서 번호")}
                min="1" max={last.to_string()} value={number.to_string()} {onchange} />
            <span class="hint">{ format!("/ {last}") }</span>
            { step(t!("Next document", "다음 문서"), icons::next(), number + 1) }
        </div>
    }
}

/// A whole number that natmal chooses while it is 0, which shows as an empty field.
pub fn optional_number(label: AttrValue, (value, change): (usize, Callback<usize>)) -> Html {
    let onchange = change.reform(|event: Event| typed_number(&event).unwrap_or(0));
    let value = if value == 0 { String::new() } else { value.to_string() };
    html! {
        <label class="field">
            <span>{ label }</span>
            <input type="number" min="1" placeholder={t!("Auto", "자동")} {value} {onchange} />
        </label>
    }
}

fn typed_number(event: &Event) -> Option<usize> {
    event.target_unchecked_into::<HtmlInputElement>().value().parse().ok()
}

pub fn search(label: AttrValue, (value, change): (AttrValue, Callback<AttrValue>)) -> Html {
    let oninput = change.reform(|event: InputEvent| {
        event.target_unchecked_into::<HtmlInputElement>().value().into()
    });
    html! {
        <input type="search" aria-label={&label} placeholder={label}
            spellcheck="false" {value} {oninput} />
    }
}

/// Spell checking is off, because some browsers send the text away for it.
pub fn lines(
    label: AttrValue,
    placeholder: AttrValue,
    (value, change): (AttrValue, Callback<AttrValue>),
) -> Html {
    let oninput = change.reform(|event: InputEvent| {
        event.target_unchecked_into::<HtmlTextAreaElement>().value().into()
    });
    html! {
        <label class="field lines">
            <span>{ label }</span>
            <textarea rows="3" spellcheck="false" {placeholder} {value} {oninput} />
        </label>
    }
}

pub fn file_button(label: AttrValue, pick: Callback<Vec<Picked>>) -> Html {
    let onchange = pick.reform(|event: Event| {
        let input = event.target_unchecked_into::<HtmlInputElement>();
        let picked = files::listed(input.files());
        // So that choosing the same file again is a change too.
        input.set_value("");
        picked
    });
    html! {
        <label class="button">
            { label }
            <input type="file" class="unseen" multiple=true {onchange} />
        </label>
    }
}

/// A state as the value and callback that controls take.
pub fn bind<T: Clone + 'static>(state: &UseStateHandle<T>) -> (T, Callback<T>) {
    ((**state).clone(), state.setter().into())
}
