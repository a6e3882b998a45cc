//! The documents, one at a time and as a list.

use yew::prelude::*;

use crate::{
    state::{use_documents, use_fragment, use_workspace},
    ui::{
        Card, Grid, Reader,
        controls::{bind, pager, segments},
    },
};

#[component]
pub fn Morphemes() -> Html {
    let workspace = use_workspace();
    let documents = workspace.documents.clone().and_then(Result::ok).unwrap_or(1).max(1);
    let (chosen, choose) = bind(&use_state(|| 1));
    let (document, glossed) = (chosen.min(documents), use_fragment().setting("tags-shown", false));
    let reader = html! { <Reader document={workspace.number_at(document)} glossed={glossed.0} /> };
    let forms = [(false, t!("As written", "원문")), (true, t!("With tags", "품사 붙여서"))];
    let tools = html! {
        <div class="row">
            if documents > 1 { { pager(documents, (document, choose)) } }
            { segments(t!("Form", "보는 방식"), forms, glossed) }
        </div>
    };
    let hint = t!(
        "Bold morphemes are of the kinds that are counted, and particles have the colour of their class.",
        "굵은 글씨는 세는 품사의 형태소이고, 조사는 갈래에 따라 색을 입혔습니다."
    );
    html! { <Card title={t!("Morphemes", "형태소")} {hint} {tools}>{ reader }</Card> }
}

#[component]
pub fn DocumentList() -> Html {
    let title = t!("Documents", "문서 목록");
    let list = use_documents()
        .show(|report| html! { <Grid title={&title} table={report.main().clone()} /> });
    html! { <Card {title}>{ list }</Card> }
}
