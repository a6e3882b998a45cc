//! The words at the ends of the user's own axes.

use natmal_core::study::MapMethod;
use yew::prelude::*;

use super::list;
use crate::ui::controls::search;

/// Left, right, bottom and top. Several words at each end of an axis make several pairs.
#[derive(Clone, PartialEq)]
pub struct Axes([AttrValue; 4]);

impl Default for Axes {
    fn default() -> Self {
        Self(["개인", "국가", "문화", "경제"].map(AttrValue::from))
    }
}

impl Axes {
    pub fn poles(&self) -> [AttrValue; 4] {
        self.0.clone()
    }

    /// Each word of one end is paired with each of the other, so the ends may differ in number.
    pub fn method(&self) -> MapMethod {
        let [left, right, bottom, top] = self.0.each_ref().map(|end| list(end));
        let pairs = |from: Vec<String>, to: Vec<String>| {
            from.iter().flat_map(|from| to.iter().map(|to| [from.clone(), to.clone()])).collect()
        };
        MapMethod::Axes { x: pairs(left, right), y: pairs(bottom, top) }
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub axes: Axes,
    pub onchange: Callback<Axes>,
}

#[component]
pub fn AxesForm(Props { axes, onchange }: &Props) -> Html {
    let typed = use_state(|| axes.clone());
    let field = |end: usize, label: AttrValue| {
        let state = typed.clone();
        let change = move |word| {
            let mut axes = (*state).clone();
            axes.0[end] = word;
            state.set(axes);
        };
        search(label, (typed.0[end].clone(), change.into()))
    };
    let ends = (*typed).clone();
    let onsubmit = onchange.reform(move |event: SubmitEvent| {
        event.prevent_default();
        ends.clone()
    });
    html! {
        <form class="toolbar axes" {onsubmit}>
            <span>{ field(0, t!("Left", "왼쪽")) }{ "→" }{ field(1, t!("Right", "오른쪽")) }</span>
            <span>{ field(2, t!("Bottom", "아래쪽")) }{ "↑" }{ field(3, t!("Top", "위쪽")) }</span>
            <button class="button">{ t!("Draw", "그리기") }</button>
        </form>
    }
}
