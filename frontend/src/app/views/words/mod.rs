//! Words as the text's own statistics show them.

mod discovered;
mod scores;
mod segments;

use yew::prelude::*;

use self::{discovered::Discovered, scores::Scores, segments::Segments};
use super::NeedsText;
use crate::{
    state::use_fragment,
    ui::{controls, layout::heading},
};

pub fn view() -> Html {
    let reading = t!(
        "A string is likely a word when its letters stick together and many different letters stand on either side of it.",
        "글자끼리는 단단히 붙어 다니고 양옆에는 여러 가지 글자가 오는 문자열일수록 낱말일 가능성이 높습니다."
    );
    html! { <>{ heading(t!("Words", "낱말"), reading) }<NeedsText><Words /></NeedsText></> }
}

#[component]
fn Words() -> Html {
    let part = use_fragment().tab("part", "new");
    let content = match &*part.0 {
        "scores" => html! { <Scores /> },
        "segments" => html! { <Segments /> },
        _ => html! { <Discovered /> },
    };
    let parts = [
        ("new".into(), t!("New words", "새 낱말")),
        ("scores".into(), t!("Scores", "낱말 점수")),
        ("segments".into(), t!("Segmentation", "낱말 나누기")),
    ];
    html! { <><div class="toolbar tabs">{ controls::segments(t!("Part", "볼 내용"), parts, part) }</div>{ content }</> }
}
