//! The line that says which documents every view reads, and that the study is saved.

use natmal_core::{corpus::scope::Filter, study::Note};
use yew::prelude::*;

use crate::{
    state::{
        Action, Panel, Workspace, model::Source, reading::reading, shelf::Saving, use_fragment,
        use_workspace,
    },
    ui::{
        controls::button,
        icons,
        layout::{failure, notice},
        refine::undo_buttons,
    },
    wording::{grouped, worded},
};

/// As in “612 of 667 documents”.
pub fn count(workspace: &Workspace) -> AttrValue {
    let kept = workspace.documents.clone().and_then(Result::ok).unwrap_or(0);
    let all = workspace.total.or(workspace.kept.as_ref().map(|kept| kept.total)).unwrap_or(kept);
    match (grouped(kept), grouped(all)) {
        (kept, all) if kept == all => t!("All {all} documents", "문서 {all}개 전체"),
        (kept, all) => t!("{kept} of {all} documents", "문서 {all}개 중 {kept}개"),
    }
}

fn conditions(filter: &Filter) -> usize {
    let lists = [&filter.groups, &filter.outlets, &filter.holding, &filter.lacking];
    usize::from(filter.from.or(filter.to).is_some())
        + lists.iter().filter(|it| !it.is_empty()).count()
}

#[derive(PartialEq, Properties)]
pub struct Props {
    #[prop_or_default]
    pub hidden: bool,
}

#[component]
pub fn StudyBar(&Props { hidden }: &Props) -> Html {
    let (workspace, fragment) = (use_workspace(), use_fragment());
    let is_read = !hidden && (workspace.total.is_some() || workspace.has_text());
    let Some(files) = workspace.files.as_ref().filter(|_| is_read && workspace.documents.is_some())
    else {
        return Html::default();
    };
    let open = |panel: Panel| workspace.on(move |()| Action::Open(panel.clone()));
    let conditions = conditions(&workspace.scope.filter);
    let (state, icon, saved) = match &workspace.saving {
        Saving::Pending => ("pending", icons::check(), t!("Saving…", "저장 중…")),
        Saving::Done => ("done", icons::check(), t!("Saved", "저장됨")),
        Saving::Failed(_) => ("failed", icons::close(), t!("Not saved", "저장 안 됨")),
    };
    html! {
        <>
            <section class="study-bar" aria-label={t!("This study", "이 연구")}>
                <p>
                    <strong>{ files.name() }</strong>
                    <span>{ count(&workspace) }</span>
                    if !workspace.scope.cleaning.is_empty() {
                        <a class="badge" href={fragment.href("view", "text")}>{ t!("Cleaned", "정제함") }</a>
                    }
                </p>
                <button type="button" class="quiet" onclick={open(Panel::Filter).reform(drop)}>
                    { icons::filter() }{ t!("Filter", "필터") }
                    if conditions > 0 { <span class="badge">{ conditions }</span> }
                </button>
                { undo_buttons(&workspace) }
                <span class={classes!("saving", state)}>{ icon }<span>{ saved }</span></span>
                { button("button", t!("Export", "내보내기"), open(Panel::Study)) }
            </section>
            if let Saving::Failed(why) = &workspace.saving {
                { failure(why.message(), button("button", t!("Save to a file", "파일로 저장"), open(Panel::Study))) }
            }
        </>
    }
}

/// Marks what comes of vectors that were trained here under other settings.
#[component]
pub fn OutdatedVectors() -> Html {
    let (workspace, fragment) = (use_workspace(), use_fragment());
    let Some(Source::Trained(trained)) = &workspace.model.open else { return Html::default() };
    let is_current = trained.basis.scope == workspace.scope
        && trained.basis.reading == reading(&fragment, &workspace.dictionary);
    let way_out = html! {
        if fragment.get("view").as_deref() != Some("models") {
            <a class="button" href={fragment.href("view", "models")}>{ t!("Train again", "다시 학습하기") }</a>
        }
    };
    html! { if !is_current { { notice(worded(&Note::Outdated), way_out) } } }
}
