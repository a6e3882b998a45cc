//! A panel over the side of the page. As a modal dialog it holds the focus and closes on Escape.

use web_sys::{HtmlDialogElement, HtmlElement};
use yew::prelude::*;

use super::{controls::icon_button, icons};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub title: AttrValue,
    pub onback: Option<Callback<()>>,
    pub onclose: Callback<()>,
    pub children: Html,
}

#[component]
pub fn Drawer(Props { title, onback, onclose, children }: &Props) -> Html {
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| {
        node.cast::<HtmlDialogElement>().map(|dialog| dialog.show_modal());
    });
    // What had the focus may have gone with the last panel.
    let heading = use_node_ref();
    use_effect_with((heading.clone(), title.clone()), |(heading, _)| {
        heading.cast::<HtmlElement>().map(|heading| heading.focus());
    });
    let dialog = node.clone();
    let close = Callback::from(move |()| {
        dialog.cast::<HtmlDialogElement>().inspect(|dialog| dialog.close());
    });
    // The backdrop's events have the dialog itself as their target.
    let on_backdrop = close
        .filter_reform(|event: MouseEvent| event.target_dyn_into::<HtmlDialogElement>().map(drop));
    html! {
        <dialog
            ref={node}
            class="drawer"
            aria-label={title}
            onclose={onclose.reform(drop)}
            onmousedown={move |event| _ = on_backdrop.emit(event)}
        >
            <header>
                if let Some(onback) = onback {
                    { icon_button(t!("Back", "뒤로"), icons::previous(), onback.clone()) }
                }
                <h2 ref={heading} tabindex="-1">{ title }</h2>
                { icon_button(t!("Close", "닫기"), icons::close(), close) }
            </header>
            <div class="drawer-body">{ children }</div>
        </dialog>
    }
}
