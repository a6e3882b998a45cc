//! The link to what is on the screen.

use gloo::utils::window;
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlTextAreaElement;
use yew::{platform::spawn_local, prelude::*};

use crate::{
    state::{model::Source, use_fragment, use_workspace},
    ui::{
        controls::button,
        layout::{hint, notice},
    },
    views,
};

#[component]
pub fn Share() -> Html {
    let (workspace, fragment) = (use_workspace(), use_fragment());
    let (field, is_copied) = (use_node_ref(), use_state_eq(|| None::<bool>));
    let model = workspace.model.open.as_ref();
    let mut values = vec![("view", views::current(&fragment).name)];
    if let Some(Source::Link(link)) = model {
        values.extend(link.values());
    }
    let page = window().location().href().unwrap_or_default();
    let link = format!("{}{}", page.split('#').next().unwrap_or_default(), fragment.with(&values));

    let copy = Callback::from({
        let (link, field, tell) = (link.clone(), field.clone(), is_copied.setter());
        move |()| {
            field.cast::<HtmlTextAreaElement>().inspect(|field| field.select());
            let (link, tell) = (link.clone(), tell.clone());
            spawn_local(async move { tell.set(Some(to_clipboard(&link).await)) });
        }
    });
    let outcome = is_copied.map(|is_copied| match is_copied {
        true => t!("Copied.", "복사했습니다."),
        false => t!(
            "The link is selected; copy it with Ctrl+C.",
            "링크를 선택해 두었습니다. Ctrl+C로 복사해 주세요."
        ),
    });
    html! {
        <div class="stack">
            <p>{ t!(
                "This link opens the same view with the same settings. It holds none of your text, dictionary or searches, so whoever follows it brings a text of their own.",
                "이 링크를 열면 같은 화면이 같은 설정으로 열립니다. 글, 사전, 검색어는 링크에 담기지 않으므로, 받는 사람은 자기 글을 넣어 씁니다."
            ) }</p>
            <textarea ref={field} class="address" rows="3" readonly=true aria-label={t!("Link", "링크")} value={link} />
            <div class="row">
                { button("button primary", t!("Copy the link", "링크 복사"), copy) }
                <span class="hint" role="status">{ outcome }</span>
            </div>
            { model.map(about_model) }
        </div>
    }
}

fn about_model(model: &Source) -> Html {
    let name = model.file_name();
    match model {
        Source::Bundled => Html::default(),
        Source::Link(_) => {
            hint(t!("It also opens the model {name}.", "{name} 모델도 함께 열립니다."))
        }
        _ => notice(
            t!(
                "The model {name} is only on this device, so the link can't open it. Send its file along, or host it with “natmal share”.",
                "{name} 모델은 이 기기에만 있어서 링크로는 열리지 않습니다. 모델 파일을 함께 보내거나 ‘natmal share’ 명령으로 웹에 올려 주세요."
            ),
            Html::default(),
        ),
    }
}

/// Plain http has no clipboard, and a browser may refuse it.
pub async fn to_clipboard(text: &str) -> bool {
    let clipboard = window().navigator().clipboard();
    !clipboard.is_undefined() && JsFuture::from(clipboard.write_text(text)).await.is_ok()
}
