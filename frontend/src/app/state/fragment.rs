//! The address's fragment, which holds the view, its settings and a model link, and never the
//! user's text.

use std::str::FromStr;

use gloo::{events::EventListener, utils::window};
use wasm_bindgen::JsValue;
use web_sys::UrlSearchParams;
use yew::prelude::*;

use crate::browser::text;

#[derive(Clone, PartialEq)]
pub struct Fragment(UseStateHandle<String>);

fn current() -> String {
    window().location().hash().unwrap_or_default().trim_start_matches('#').into()
}

fn parameters(fragment: &str) -> UrlSearchParams {
    UrlSearchParams::new_with_str(fragment).expect("any string is a list of parameters")
}

fn changed(fragment: &str, key: &str, value: Option<&str>) -> String {
    let parameters = parameters(fragment);
    match value {
        Some(value) => parameters.set(key, value),
        None => parameters.delete(key),
    }
    format!("#{}", parameters.to_string())
}

impl Fragment {
    pub fn get(&self, key: &str) -> Option<String> {
        parameters(&self.0).get(key)
    }

    /// Without its `#`.
    pub fn whole(&self) -> String {
        String::clone(&self.0)
    }

    /// Puts another in its place, with no step in the history.
    pub fn replace(&self, whole: &str) {
        if let Ok(history) = window().history() {
            let _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&format!("#{whole}")));
        }
        self.0.set(current());
    }

    pub fn real(&self, key: &str) -> Option<f64> {
        text::number(&self.get(key)?)
    }

    /// The target of a link that changes one value. Following it adds a step to the history.
    pub fn href(&self, key: &str, value: &str) -> String {
        changed(&self.0, key, Some(value))
    }

    /// Changes or removes one value, with no step in the history.
    pub fn set(&self, key: &str, value: Option<&str>) {
        self.replace(&changed(&current(), key, value)[1..]);
    }

    /// Changes values as one step in the history, which the back button undoes.
    pub fn go(&self, values: &[(&str, &str)]) {
        let address = self.with(values);
        if address[1..] != current()
            && let Ok(history) = window().history()
        {
            let _ = history.push_state_with_url(&JsValue::NULL, "", Some(&address));
        }
        self.0.set(current());
    }

    /// The present fragment with these values, from its `#` on.
    pub fn with(&self, values: &[(&str, &str)]) -> String {
        let change = |address: String, &(key, value)| changed(&address[1..], key, Some(value));
        values.iter().fold(format!("#{}", current()), change)
    }

    /// The part of a view that is shown, and the way to turn to another.
    pub fn tab(&self, key: &'static str, first: &str) -> (String, Callback<String>) {
        let fragment = self.clone();
        let turn = move |tab: String| fragment.go(&[(key, &tab)]);
        (self.get(key).unwrap_or_else(|| first.into()), turn.into())
    }

    /// A setting and the way to change it. At its default, it stays out of the address.
    pub fn setting<T>(&self, key: &'static str, default: T) -> (T, Callback<T>)
    where
        T: FromStr + ToString + PartialEq + Clone + 'static,
    {
        let (fragment, value) = (
            self.clone(),
            self.get(key).and_then(|value| value.parse().ok()).unwrap_or(default.clone()),
        );
        let change = move |value: T| {
            fragment.set(key, (value != default).then(|| value.to_string()).as_deref());
        };
        (value, change.into())
    }

    /// As [`Self::setting`], without the tables that `f64` needs to be parsed.
    pub fn real_setting(&self, key: &'static str, default: f64) -> (f64, Callback<f64>) {
        let change = self.setting(key, default.to_string()).1;
        (self.real(key).unwrap_or(default), change.reform(|value: f64| value.to_string()))
    }

    /// A setting that is one of an enum's named variants.
    pub fn choice<T>(&self, key: &'static str) -> (T, Callback<T>)
    where
        T: FromStr + Into<&'static str> + Default + 'static,
    {
        let (name, change) = self.setting(key, T::default().into().to_owned());
        (name.parse().unwrap_or_default(), change.reform(|value: T| value.into().to_owned()))
    }
}

#[component]
pub fn FragmentProvider(props: &html::ChildrenProps) -> Html {
    let fragment = use_state_eq(current);
    let setter = fragment.setter();
    use_effect_with((), |()| {
        let listener = EventListener::new(&window(), "hashchange", move |_| setter.set(current()));
        || drop(listener)
    });
    html! {
        <ContextProvider<Fragment> context={Fragment(fragment)}>
            { props.children.clone() }
        </ContextProvider<Fragment>>
    }
}

#[hook]
pub fn use_fragment() -> Fragment {
    use_context().expect("the app provides the fragment")
}
