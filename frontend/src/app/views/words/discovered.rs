//! The nouns and names that were found in the text, and the user's say in them.

use natmal_core::study::{DiscoveredRequest, Request};
use yew::prelude::*;

use super::scores::Scores;
use crate::{
    state::{Action, Tables, Workspace, use_report, use_workspace},
    ui::{Card, Grid, controls::button, layout::notice, ranking_bars, word_action},
    views::MOST_ROWS,
    wording::worded,
};

const EVIDENCE: &[&str] =
    &["word", "count", "tagger_split", "particles", "left_entropy", "right_entropy", "cohesion"];

#[component]
pub fn Discovered() -> Html {
    let workspace = use_workspace();
    let request = DiscoveredRequest { top: Some(MOST_ROWS), ..Default::default() };
    let discovered = use_report(Some(Request::Discovered(request)));
    let results = match discovered.tables() {
        // A short text has no new words, but it still has scores.
        Some(report) if report.main().rows() == 0 => html! {
            <>
                for note in &report.notes { { notice(worded(note), Html::default()) } }
                <Scores />
            </>
        },
        _ => discovered.show(|report| found(report, &workspace)),
    };
    html! { <>{ rejected(&workspace) }{ results }</> }
}

fn found(report: &Tables, workspace: &Workspace) -> Html {
    let table = report.main().clone();
    let reject = workspace
        .on(|word: AttrValue| Action::edit(move |all| all.rejected.push(word.to_string())));
    let action = word_action(t!("Reject", "빼기"), &table, reject);
    let bars = ranking_bars(&table, "count", 10, workspace);
    let title = t!("New words", "새 낱말");
    let hint = t!(
        "The tagger alone would cut these, but the text uses them as nouns, so they are kept whole. Reject any that is no word.",
        "형태소 분석만으로는 잘리지만 이 글에서 명사처럼 쓰여 통째로 세는 낱말입니다. 낱말이 아닌 것은 빼 주세요."
    );
    html! {
        <>
            <Card title={&title} {hint}><Grid {title} {table} columns={EVIDENCE} {action} /></Card>
            <Card title={t!("The most frequent", "많이 쓰인 새 낱말")}>{ bars }</Card>
        </>
    }
}

fn rejected(workspace: &Workspace) -> Html {
    let chip = |word: &String| {
        let (label, word) = (format!("{word} ↺"), word.clone());
        let restore = workspace.on(move |()| {
            let word = word.clone();
            Action::edit(move |all| all.rejected.retain(|other| *other != word))
        });
        button("chip", label.into(), restore)
    };
    let words = &workspace.dictionary.rejected;
    html! {
        if !words.is_empty() {
            <div class="row">
                <span class="hint">{ t!("Rejected (press to take back)", "뺀 낱말 (누르면 되살립니다)") }</span>
                { for words.iter().map(chip) }
            </div>
        }
    }
}
