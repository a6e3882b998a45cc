//! The study as a whole: its workbook, its file, its methods, and its place in this browser.

use futures::{FutureExt, future::LocalBoxFuture};
use natmal_core::{
    study::{Analysis, Request},
    wording::Language,
};
use yew::{platform::spawn_local, prelude::*};

use super::share::to_clipboard;
use crate::{
    failure::Failure,
    state::{
        Action,
        keeping::{save_file, save_workbook, setup},
        shelf::Saving,
        use_fragment, use_report, use_workspace,
    },
    ui::{
        controls::{bind, button, segments},
        layout::{failure, hint},
    },
    views::saved::{Delete, SavedStudies},
    wording::{language, locale},
};

type Work = LocalBoxFuture<'static, Result<(), Failure>>;

#[component]
pub fn StudyPanel() -> Html {
    let (workspace, fragment) = (use_workspace(), use_fragment());
    let (setup, written_in) = (setup(&workspace, &fragment), bind(&use_state_eq(language)));
    let progress = use_state(|| Some(Ok(())));
    let (tell, tongue) = (progress.setter(), written_in.0);
    let start = Callback::from(move |work: Work| {
        let tell = tell.clone();
        tell.set(None);
        spawn_local(async move { tell.set(Some(work.await)) });
    });
    let workbook = start.reform({
        let setup = setup.clone();
        move |_| save_workbook(setup.clone(), tongue).boxed_local()
    });
    let file = start.reform({
        let (workspace, setup) = (workspace.clone(), setup.clone());
        move |_| {
            let (workspace, setup) = (workspace.clone(), setup.clone());
            async move { save_file(&workspace, setup).await }.boxed_local()
        }
    });
    let is_busy = progress.is_none() || workspace.is_loading;
    let mut names = vec![t!("Keywords", "키워드")];
    names.extend(setup.analyses.iter().filter_map(analysis_name));
    let names = Vec::from_iter(names.iter().map(AttrValue::as_str)).join(", ");
    let methods = workspace.has_text().then(|| Request::Methods(Box::new(setup), tongue));
    let kept = match &workspace.saving {
        Saving::Failed(why) => failure(why.message(), Html::default()),
        _ => hint(t!(
            "This study, text and all, is saved in this browser as it changes, and returns after a reload. On a shared computer, delete it when you are done.",
            "이 연구는 바뀔 때마다 글까지 이 브라우저에 저장되어, 새로 고쳐도 그대로 돌아옵니다. 여럿이 쓰는 컴퓨터라면 마친 뒤에 지워 주세요."
        )),
    };
    html! {
        <div class="stack study" aria-busy={is_busy.to_string()}>
            <div class="offer">
                <button type="button" class="button primary" disabled={is_busy || !workspace.has_text()} onclick={workbook}>
                    { t!("All tables (xlsx)", "모든 표 받기(xlsx)") }
                </button>
                { hint(t!(
                    "One workbook, with each analysis as you last saw it: {names}.",
                    "열어 본 분석을 마지막 설정 그대로 엑셀 파일 하나에 담습니다: {names}."
                )) }
                <button type="button" class="button" disabled={is_busy} onclick={file}>
                    { t!("Study file", "연구 파일 받기") }
                </button>
                { hint(t!(
                    "The text, settings and trained models. Drop it here to go on, or give it to “natmal run” for the same tables.",
                    "글, 설정, 학습한 모델이 모두 듭니다. 여기에 끌어다 놓으면 이어서 할 수 있고, ‘natmal run’으로 같은 표를 다시 만듭니다."
                )) }
            </div>
            if progress.is_none() { <progress aria-label={t!("Preparing the file", "파일을 만드는 중")} /> }
            if let Some(Err(why)) = &*progress { { failure(why.message(), Html::default()) } }
            if let Some(request) = methods { <Methods {request} {written_in} /> }
            <section class="stack">
                <div class="row spread">
                    <h3>{ t!("In this browser", "이 브라우저에 저장된 연구") }</h3>
                    <Delete label={t!("Delete this study", "이 연구 지우기")} ondelete={workspace.on(|()| Action::Delete)} />
                </div>
                { kept }
                <SavedStudies />
            </section>
        </div>
    }
}

/// Says why a study didn't open. The one that was open stays.
#[component]
pub fn NotOpened() -> Html {
    let workspace = use_workspace();
    let close = button("button", t!("Close", "닫기"), workspace.on(|()| Action::NotOpened(None)));
    html! { if let Some(why) = &workspace.not_opened { { failure(why.message(), close) } } }
}

fn analysis_name(analysis: &Analysis) -> Option<AttrValue> {
    Some(match analysis {
        Analysis::Keywords(request) if request.per_document => {
            t!("Keywords of each document", "문서별 키워드")
        }
        Analysis::Keywords(request) => {
            let length = Some(request.ngram).filter(|&length| length > 1)?;
            t!("Phrases of {length}", "{length}낱말 구")
        }
        Analysis::Words(_) => t!("Word scores", "낱말 점수"),
        Analysis::Trends(_) => t!("Trends", "추이"),
        Analysis::Contrast(_) => t!("Contrast", "비교"),
        Analysis::Related(_) => t!("Related words", "연관어"),
        Analysis::Similar(_) => t!("Similarity", "유사도"),
        Analysis::Network(_) => t!("Network", "연결망"),
        Analysis::Topics(_) => t!("Topics", "토픽"),
        Analysis::Neighbors(_) => t!("Vectors", "벡터"),
        Analysis::News { .. } => t!("News", "뉴스"),
    })
}

#[derive(PartialEq, Properties)]
struct MethodsProps {
    request: Request,
    written_in: (Language, Callback<Language>),
}

#[component]
fn Methods(MethodsProps { request, written_in }: &MethodsProps) -> Html {
    let (methods, copied) = (use_report(Some(request.clone())), use_state(|| None));
    let languages = [(Language::Korean, "한국어".into()), (Language::English, "English".into())];
    let paragraph = methods.show(|report| {
        let text = AttrValue::from(report.main().text("text")[0].clone());
        let outcome =
            copied.as_ref().filter(|(of, _)| *of == text).map(|&(_, is_copied)| match is_copied {
                true => t!("Copied.", "복사했습니다."),
                false => t!(
                    "Select the paragraph and press Ctrl+C.",
                    "문단을 선택하고 Ctrl+C를 눌러 주세요."
                ),
            });
        let (own, tell) = (text.clone(), copied.setter());
        let copy = Callback::from(move |()| {
            let (text, tell) = (own.clone(), tell.clone());
            spawn_local(async move { tell.set(Some((text.clone(), to_clipboard(&text).await))) });
        });
        html! {
            <>
                <p class="methods" lang={locale(written_in.0)}>{ text }</p>
                <div class="row">
                    { button("button", t!("Copy the paragraph", "문단 복사"), copy) }
                    <span class="hint" role="status">{ outcome }</span>
                </div>
            </>
        }
    });
    html! {
        <section class="stack">
            <div class="row spread">
                <h3>{ t!("Methods, for your paper", "논문에 넣을 연구 방법") }</h3>
                { segments(t!("Language of the paragraph", "문단의 언어"), languages, written_in.clone()) }
            </div>
            { paragraph }
        </section>
    }
}
