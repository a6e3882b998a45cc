//! A day's stories, each with every outlet's headline.

use natmal_core::table::Table;
use yew::prelude::*;

use crate::{
    state::{Action, Panel, Tables, Workspace},
    ui::{controls::button, downloads},
};

pub fn first_keyword(stories: &Table) -> Option<AttrValue> {
    Some(stories.words("keywords").first()?.first()?.clone().into())
}

/// How widely a story is carried, as in "5 outlets · 12 headlines".
pub fn reach(stories: &Table, row: usize) -> AttrValue {
    let [outlets, headlines] = ["outlets", "headlines"].map(|name| stories.integers(name)[row]);
    match outlets {
        0 => t!("{headlines} headlines", "제목 {headlines}개"),
        1 => t!("1 outlet · {headlines} headlines", "언론사 1곳 · 제목 {headlines}개"),
        _ => t!(
            "{outlets} outlets · {headlines} headlines",
            "언론사 {outlets}곳 · 제목 {headlines}개"
        ),
    }
}

pub fn stories(
    report: &Tables,
    onkeyword: Option<&Callback<AttrValue>>,
    workspace: &Workspace,
) -> Html {
    let (stories, members) = (report.main(), &report.tables[1]);
    let story = |row: usize| {
        let [rank, number, day] = ["rank", "story", "day"].map(|name| stories.integers(name)[row]);
        let own = (0..members.rows()).filter(|&member| members.integers("story")[member] == number);
        let keywords = &stories.words("keywords")[row];
        html! {
            <li key={format!("{} {number}", stories.text("date")[row])}>
                <details open={row == 0}>
                    <summary>
                        <span class="place">{ rank }</span>
                        <h3>{ &stories.text("title")[row] }</h3>
                        <span class="hint">
                            { reach(stories, row) }
                            if day > 1 { <span class="badge">{ t!("Day {day}", "{day}일째") }</span> }
                        </span>
                    </summary>
                    { by_outlet(members, own.collect(), workspace) }
                    if let Some(onkeyword) = onkeyword { { follow(keywords, onkeyword) } }
                </details>
            </li>
        }
    };
    html! {
        <>
            <ol class="stories">{ for (0..stories.rows()).map(story) }</ol>
            { downloads(&t!("Top stories", "주요 뉴스"), stories) }
        </>
    }
}

/// Each outlet's most typical headline comes first, and then the rest.
fn by_outlet(members: &Table, rows: Vec<usize>, workspace: &Workspace) -> Html {
    let (outlets, mut seen) = (members.text("outlet"), std::collections::BTreeSet::new());
    let (first, rest): (Vec<_>, Vec<_>) =
        rows.into_iter().partition(|&row| seen.insert(&outlets[row]));
    let line = |row: usize| {
        let number = members.integers("doc")[row] as usize;
        let open = workspace.on(move |()| Action::Open(Panel::Documents(vec![number])));
        html! {
            <li>
                if !outlets[row].is_empty() { <span class="outlet">{ &outlets[row] }</span> }
                { button("word", members.text("title")[row].clone().into(), open) }
            </li>
        }
    };
    const MOST: usize = 200;
    html! { <ul class="outlets">{ for first.into_iter().chain(rest).take(MOST).map(line) }</ul> }
}

fn follow(keywords: &[String], onkeyword: &Callback<AttrValue>) -> Html {
    let chip = |word: &String| {
        let word = AttrValue::from(word.clone());
        button("chip", word.clone(), onkeyword.reform(move |()| word.clone()))
    };
    html! {
        <div class="row">
            <span class="hint">{ t!("Timeline of", "흐름 보기") }</span>
            { for keywords.iter().map(chip) }
        </div>
    }
}
