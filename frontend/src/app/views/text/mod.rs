//! The first screen: the text, its keywords as it is typed, and how it was read.

mod cleaning;
mod documents;
mod overview;
mod particles;
mod preview;
mod source;

use natmal_core::study::{KeywordsRequest, Note, Request};
use yew::prelude::*;

use self::{
    cleaning::Cleaning,
    documents::{DocumentList, Morphemes},
    overview::Overview,
    particles::Particles,
    source::Source,
};
use super::{saved::SavedStudies, study_bar::StudyBar};
use crate::{
    state::{Reported, Tables, use_fragment, use_report, use_workspace},
    ui::{
        Card,
        layout::{heading, hint},
        ranking_bars, reported,
    },
    wording::grouped,
};

const KEYWORDS: usize = 12;

pub fn view() -> Html {
    let title = t!("Paste a text, and see what it is about", "글을 넣으면 낱말이 보입니다");
    let reading = t!(
        "Each line is a document, and so is each row of a spreadsheet; keywords appear as you type.",
        "한 줄, 또는 표의 한 행이 문서 하나입니다. 입력하는 대로 키워드가 나타납니다."
    );
    html! { <>{ heading(title, reading) }<Text /></> }
}

#[component]
fn Text() -> Html {
    let workspace = use_workspace();
    let request = KeywordsRequest { top: Some(KEYWORDS), ..Default::default() };
    let keywords = use_report(workspace.has_text().then_some(Request::Keywords(request)));
    // The rest asks for its reports only now, or they would hold up the first keywords.
    let is_glimpse =
        |report: &Tables| report.notes.iter().any(|note| matches!(note, Note::Glimpse { .. }));
    let is_read = keywords.tables().is_some_and(|report| !is_glimpse(report));
    // These two stay while a change that was made in them is worked through.
    let is_sifted = workspace.has_text()
        && (is_read || workspace.history.can_undo() || workspace.history.can_redo());
    html! {
        <>
            <div class="split wide-first"><Source /><Keywords {keywords} {is_read} /></div>
            <StudyBar />
            if workspace.input.is_empty() && workspace.opening.is_none() { <SavedStudies framed=true /> }
            if is_sifted { <Cleaning /><Overview /> }
            if is_read { <Morphemes /><Particles /><DocumentList /> }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct KeywordsProps {
    keywords: Reported,
    is_read: bool,
}

#[component]
fn Keywords(KeywordsProps { keywords, is_read }: &KeywordsProps) -> Html {
    let (workspace, fragment) = (use_workspace(), use_fragment());
    let summary = use_report(is_read.then_some(Request::Summary));
    let mut keywords = keywords.clone();
    if let Some(Ok(report)) = &mut keywords.answer {
        report.notes.retain(|note| !matches!(note, Note::Cut { .. }));
    }
    let tools = html! {
        if *is_read { <a class="link" href={fragment.href("view", "keywords")}>{ t!("See all", "모두 보기") }{ " →" }</a> }
    };
    html! {
        <Card title={t!("Keywords", "키워드")} {tools}>
            if workspace.has_text() {
                { keywords.show(|report| ranking_bars(report.main(), "count", KEYWORDS, &workspace)) }
                { summary.tables().map(totals) }
            } else if workspace.is_loading || workspace.opening.is_some() {
                { reported::placeholder() }
            } else {
                <div class="ghost" aria-hidden="true">for _ in 0..7 { <i /> }</div>
                { hint(t!(
                    "The words that your text uses most will stand here.",
                    "글에 많이 쓰인 낱말이 여기에 차례로 놓입니다."
                )) }
            }
        </Card>
    }
}

fn totals(summary: &Tables) -> Html {
    let names = [
        ("documents", t!("Documents", "문서")),
        ("sentences", t!("Sentences", "문장")),
        ("tokens", t!("Words", "낱말")),
        ("words", t!("Distinct", "낱말 종류")),
    ];
    html! {
        <dl class="totals">
            for (column, name) in names {
                <div><dt>{ name }</dt><dd>{ grouped(summary.main().integers(column)[0]) }</dd></div>
            }
        </dl>
    }
}
