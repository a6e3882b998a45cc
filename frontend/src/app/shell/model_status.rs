//! Says how the opening of a model is going, and asks before another host is contacted.

use yew::prelude::*;

use crate::{
    browser::download::Received,
    state::{
        Action,
        link::Link,
        model::{Change, Source, Step},
        use_fragment, use_workspace,
    },
    ui::{
        controls::button,
        layout::{failure, notice},
    },
    wording::file_size,
};

#[component]
pub fn ModelStatus() -> Html {
    let (workspace, fragment) = (use_workspace(), use_fragment());
    let Some(step) = &workspace.model.step else { return Html::default() };
    let source = workspace.model.attempt.as_ref().map(|attempt| &attempt.source);
    let name = source.map(Source::file_name).unwrap_or_default();
    let host = if let Some(Source::Link(link)) = source { &link.host } else { "" };
    let proceed = workspace.on(|()| Action::Model(Change::Proceed));
    let dismiss = workspace.on(move |()| {
        Link::remove_from(&fragment);
        Action::Model(Change::Dismiss)
    });
    match step {
        Step::Asking => notice(
            t!(
                "This link opens the model {name} from another site, {host}. That site will see your network address, and none of your text.",
                "이 링크는 다른 사이트({host})에 있는 {name} 모델을 엽니다. 그 사이트에는 접속 주소만 알려지고 글은 전해지지 않습니다."
            ),
            html! {
                <div class="row">
                    { button("button primary", t!("Download", "내려받기"), proceed) }
                    { button("button", t!("Not now", "받지 않기"), dismiss) }
                </div>
            },
        ),
        &Step::Downloading(Received { bytes, total }) => notice(
            t!("Downloading {name} from {host}", "{host}에서 {name} 내려받는 중"),
            html! {
                <div class="row download" aria-live="off">
                    <progress aria-label={t!("Download", "내려받기")} value={total.map(|total| (bytes / total.max(1.0)).to_string())} />
                    { file_size(bytes) }
                    { button("button", t!("Cancel", "취소"), dismiss) }
                </div>
            },
        ),
        // The activity bar has its progress, and the way to cancel.
        Step::Training => Html::default(),
        Step::Opening => notice(t!("Opening {name}", "{name} 여는 중"), Html::default()),
        Step::Failed(why) => failure(
            why.message(),
            html! {
                <div class="row">
                    if why.is_worth_retrying() { { button("button", t!("Try again", "다시 하기"), proceed) } }
                    { button("button", t!("Close", "닫기"), dismiss) }
                </div>
            },
        ),
    }
}
