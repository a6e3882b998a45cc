//! Where text comes in: the text area, or the files that took its place.

use js_sys::{Function, JsString, Reflect};
use natmal_core::{import::ImportError, study::Error};
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, HtmlTextAreaElement};
use yew::prelude::*;

use super::preview::Previews;
use crate::{
    failure::Failure,
    state::{
        Action, Workspace,
        input::{Input, text_blob},
        use_workspace,
    },
    ui::{
        controls::{button, file_button, icon_button},
        icons,
        layout::notice,
        reported::failed,
    },
    views::use_pick,
    wording::{file_size, grouped},
};

/// Laying out more characters than this in a text area would stall the page.
const LONGEST_TYPED: u32 = 30_000;

#[component]
pub fn Source() -> Html {
    let (workspace, pick) = (use_workspace(), use_pick());
    let problem = match (&workspace.documents, &workspace.input) {
        (Some(Err(Failure::Study(Error::Import(ImportError::Empty { .. })))), Input::Typed(_)) => {
            notice(
                t!("There are only spaces here so far.", "아직 공백만 있습니다."),
                Html::default(),
            )
        }
        (Some(Err(failure)), _) => failed(failure, workspace.on(|()| Action::Reload)),
        _ => Html::default(),
    };
    let content = match &workspace.input {
        Input::Typed(text) => text_area(text, &workspace),
        _ => opened(&workspace),
    };
    html! {
        <section class="card source" aria-label={t!("Text", "글")}>
            { content }
            { problem }
            <Previews />
            <footer class="row">
                { file_button(t!("Open files", "파일 열기"), pick) }
                if workspace.input != Input::Sample {
                    { button(
                        if workspace.input.is_empty() { "button primary" } else { "button" },
                        t!("Try the sample", "예시로 해 보기"),
                        workspace.on(|()| Action::Use(Input::Sample)),
                    ) }
                }
                <span class="hint">{ "xlsx · CSV · TSV · txt · JSON" }</span>
            </footer>
        </section>
    }
}

/// The text is only its default, since writing to the area would break off a half-typed syllable.
fn text_area(text: &AttrValue, workspace: &Workspace) -> Html {
    let oninput = workspace.on(|event: InputEvent| {
        Action::Use(Input::Typed(
            event.target_unchecked_into::<HtmlTextAreaElement>().value().into(),
        ))
    });
    let onpaste =
        workspace.on(Action::Use).filter_reform(|event: Event| long_paste(event.unchecked_ref()));
    html! {
        <textarea
            aria-label={t!("Text to analyse", "분석할 글")}
            placeholder={t!(
                "Paste an article, or cells from a spreadsheet.\nOr drop files or a folder here.",
                "기사나 엑셀 칸을 붙여 넣으세요.\n파일이나 폴더를 끌어다 놓아도 됩니다."
            )}
            spellcheck="false"
            defaultvalue={text}
            {oninput}
            onpaste={move |event| _ = onpaste.emit(event)}
        />
    }
}

/// Takes over a paste that is too long to show, with the text around it. It stays a JavaScript
/// string throughout, which spares copying it.
fn long_paste(event: &ClipboardEvent) -> Option<Input> {
    let clipboard = event.clipboard_data()?;
    let get_data: Function = Reflect::get(&clipboard, &"getData".into()).ok()?.unchecked_into();
    let pasted: JsString = get_data.call1(&clipboard, &"text/plain".into()).ok()?.unchecked_into();
    if pasted.length() <= LONGEST_TYPED {
        return None;
    }
    let area: HtmlTextAreaElement = event.target()?.unchecked_into();
    let (start, end) = (area.selection_start().ok()??, area.selection_end().ok()??);
    let typed = JsString::from(area.value());
    event.prevent_default();
    let whole = typed.slice(0, start).concat(&pasted).concat(&typed.slice(end, typed.length()));
    Some(Input::Pasted(text_blob(&whole)))
}

fn opened(workspace: &Workspace) -> Html {
    let (name, detail) = match &workspace.input {
        Input::Files(files) => {
            let (first, others) = (&files[0].name, files.len() - 1);
            let name = if others == 0 {
                first.clone().into()
            } else {
                t!("{first} and {others} more", "{first} 외 {others}개")
            };
            (name, file_size(files.iter().map(|picked| picked.file.size()).sum()).into())
        }
        Input::Pasted(text) => (t!("Pasted text", "붙여 넣은 글"), file_size(text.size()).into()),
        _ => (
            t!("Sample news", "예시 뉴스"),
            t!(
                "Fiction: every outlet, person and event is invented",
                "언론사, 인물, 사건을 모두 지어낸 가상의 기사"
            ),
        ),
    };
    let count = workspace.documents.clone().and_then(Result::ok).map(grouped);
    let close = workspace.on(|()| Action::CloseFiles);
    html! {
        <header class="opened">
            { icons::file() }
            <div>
                <h2>{ name }</h2>
                <p class="hint">
                    if let Some(count) = count { { t!("Documents: {count} · ", "문서 {count}개 · ") } }
                    { detail }
                </p>
            </div>
            { icon_button(t!("Close this text", "이 글 닫기"), icons::close(), close) }
        </header>
    }
}
