use natmal_core::{
    discover::segment::Method,
    study::Request,
    table::{Table, Values},
};
use yew::prelude::*;

use crate::{
    state::{use_fragment, use_report},
    ui::{Card, Downloads, Rows, controls::segments},
};

const MOST_WORDS: usize = 1500;

#[component]
pub fn Segments() -> Html {
    let method = use_fragment().choice("method");
    let request = Request::FirstSegments(method.0, MOST_WORDS);
    let whole = Request::FirstSegments(method.0, usize::MAX);
    let results = use_report(Some(request)).show(|report| html! {
        <>{ list(report.main()) }<Downloads title={t!("Segmentation", "낱말 나누기")} rows={Rows::Asked(whole.into())} /></>
    });
    let methods = [
        (Method::Nvbe, "nVBE".into()),
        (Method::Entropy, t!("Entropy", "엔트로피")),
        (Method::Variety, t!("Variety", "다양도")),
    ];
    let tools = segments(t!("Method", "방법"), methods, method);
    let hint = t!(
        "Chinese, Japanese and Korean without spaces, cut into words by the text's own statistics. The first {MOST_WORDS} are shown.",
        "중국어, 일본어, 띄어 쓰지 않은 한국어를 사전 없이 이 글의 통계만으로 낱말로 나눕니다. 앞의 {MOST_WORDS}개까지 보입니다."
    );
    html! { <Card title={t!("Segmentation", "낱말 나누기")} {hint} {tools}>{ results }</Card> }
}

fn list(table: &Table) -> Html {
    let Some(Values::Words(documents)) = table.column("words") else { return Html::default() };
    html! {
        <ol class="sentences segmented">
            for (number, words) in table.integers("doc").iter().zip(documents) {
                <li>
                    <span class="hint">{ number }</span>
                    <p>for word in words { <span>{ word }</span>{ " " } }</p>
                </li>
            }
        </ol>
    }
}
