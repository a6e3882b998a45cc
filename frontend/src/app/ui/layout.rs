//! The pieces that views are laid out from.

use yew::prelude::*;

/// A view's name, and one plain sentence on how to read it.
pub fn heading(title: AttrValue, reading: AttrValue) -> Html {
    html! { <header class="heading"><h1>{ title }</h1><p>{ reading }</p></header> }
}

#[derive(PartialEq, Properties)]
pub struct CardProps {
    pub title: AttrValue,
    #[prop_or_default]
    pub hint: Option<AttrValue>,
    /// Controls beside the title.
    #[prop_or_default]
    pub tools: Html,
    pub children: Html,
}

#[component]
pub fn Card(CardProps { title, hint, tools, children }: &CardProps) -> Html {
    html! {
        <section class="card stack" aria-label={title}>
            <header>
                <h2>{ title }</h2>
                { tools.clone() }
                if let Some(hint) = hint { <p class="hint">{ hint }</p> }
            </header>
            { children.clone() }
        </section>
    }
}

/// Controls that stay a step away.
pub fn settings(controls: Html) -> Html {
    html! {
        <details>
            <summary>{ t!("Settings", "설정") }</summary>
            <div class="fields">{ controls }</div>
        </details>
    }
}

pub fn hint(text: AttrValue) -> Html {
    html! { <p class="hint">{ text }</p> }
}

pub fn empty(why: AttrValue, ways_out: Html) -> Html {
    html! { <div class="empty"><p>{ why }</p><div class="row">{ ways_out }</div></div> }
}

pub fn notice(message: AttrValue, ways_out: Html) -> Html {
    html! { <div class="notice" role="status"><p>{ message }</p>{ ways_out }</div> }
}

pub fn failure(message: AttrValue, ways_out: Html) -> Html {
    html! { <div class="notice failure" role="alert"><p>{ message }</p>{ ways_out }</div> }
}
