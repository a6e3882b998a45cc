//! Where text comes in: the text area, or the files that took its place.

use js_sys::{Function, JsString, Reflect};
use natmal_core::{
    import::{ImportError, Listed},
    study::Error,
};
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, HtmlTextAreaElement};
use yew::prelude::*;

use super::preview::Previews;
use crate::{
    browser::files::Picked,
    failure::Failure,
    state::{
        Action, Workspace,
        input::{Files, Input, LONGEST_TYPED, SAMPLE, input_name},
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

/// The files of a folder are too many to list.
const MOST_LISTED: usize = 100;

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
    let files = workspace.files.clone().filter(|_| !matches!(workspace.input, Input::Typed(_)));
    let is_sample = workspace.input == Input::Sample || files.as_ref().is_some_and(is_sample);
    let add = files.filter(|_| !is_sample).map(|files| {
        let join = workspace.on(Action::Rejoin);
        Callback::from(move |more: Vec<Picked>| {
            (!more.is_empty()).then(|| join.emit(files.followed_by(&Files::picked(&more))));
        })
    });
    let content = match &workspace.input {
        Input::Typed(text) => text_area(text, &workspace),
        _ => opened(&workspace, is_sample),
    };
    html! {
        <section class="card source" aria-label={t!("Text", "글")}>
            { content }
            { problem }
            <Previews />
            <footer class="row">
                { file_button(t!("Open files", "파일 열기"), pick) }
                if let Some(add) = add { { file_button(t!("Add files", "파일 더하기"), add) } }
                if !is_sample {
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
            key={workspace.rewritings}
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
    Some(Input::Files(Files::pasted(&whole)))
}

fn is_sample(files: &Files) -> bool {
    matches!(&files.listed[..], [only] if only.name == SAMPLE)
}

fn opened(workspace: &Workspace, is_sample: bool) -> Html {
    let (name, detail, list) = match &workspace.input {
        Input::Files(files) if !is_sample => {
            (files.name(), file_size(files.blob.size()).into(), joined(files, workspace))
        }
        _ => (
            input_name(SAMPLE),
            t!(
                "Fiction: every outlet, person and event is invented",
                "언론사, 인물, 사건을 모두 지어낸 가상의 기사"
            ),
            Html::default(),
        ),
    };
    let count = workspace.total.map(grouped);
    let close = workspace.on(|()| Action::CloseFiles);
    html! {
        <>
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
            { list }
        </>
    }
}

/// The files that are joined, each with the way to take it out.
fn joined(files: &Files, workspace: &Workspace) -> Html {
    let item = |(index, Listed { name, bytes, .. }): (usize, &Listed)| {
        let files = files.clone();
        let remove = workspace.on(move |()| Action::Rejoin(files.without(index)));
        html! {
            <li>
                <span>{ name }</span>
                <span class="hint">{ file_size(*bytes as f64) }</span>
                { icon_button(t!("Take out {name}", "{name} 빼기"), icons::minus(), remove) }
            </li>
        }
    };
    html! {
        if (2..=MOST_LISTED).contains(&files.listed.len()) {
            <ul class="joined">{ for files.listed.iter().enumerate().map(item) }</ul>
        }
    }
}
