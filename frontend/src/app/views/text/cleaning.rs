//! What cleaning would take from the text, and the user's say in it.

use natmal_core::{
    corpus::scope::{Cleanup, Scope},
    study::{CleanupsRequest, Request},
    table::Table,
};
use strum::VariantArray;
use yew::prelude::*;

use crate::{
    state::{Action, Panel, Workspace, use_report, use_workspace},
    ui::{
        Card, Downloads, Rows,
        controls::{bind, button, switch},
        layout::hint,
    },
    wording::{grouped, language},
};

const SHOWN: usize = 50;

#[component]
pub fn Cleaning() -> Html {
    let (workspace, (previewed, preview)) = (use_workspace(), bind(&use_state_eq(|| None)));
    let request = CleanupsRequest { lists_removals: false, top: Some(SHOWN) };
    let found = use_report(Some(Request::Cleanups(request)));
    let Some([counts, removals]) = found.tables().map(|report| &report.tables[..]) else {
        return Html::default();
    };
    let chosen = &workspace.scope.cleaning;
    let counted =
        Cleanup::VARIANTS.iter().copied().zip(counts.integers("documents").iter().copied());
    let offered =
        Vec::from_iter(counted.filter(|(cleanup, count)| *count > 0 || chosen.contains(cleanup)));
    if offered.is_empty() {
        return Html::default();
    }
    let scope = workspace.scope.clone();
    let clean = workspace.on(move |cleaning| Action::Narrow(Scope { cleaning, ..scope.clone() }));
    let item = |&(cleanup, count): &(Cleanup, i64)| {
        let (is_shown, others) = (previewed == Some(cleanup), chosen.clone());
        let toggle = clean.reform(move |is_on: bool| {
            let is_chosen =
                |other: &Cleanup| if *other == cleanup { is_on } else { others.contains(other) };
            Cleanup::VARIANTS.iter().copied().filter(is_chosen).collect()
        });
        html! {
            <li>
                { switch(capitalised(cleanup.name(language())), (chosen.contains(&cleanup), toggle)) }
                <button type="button" class="link" aria-expanded={is_shown.to_string()}
                    onclick={preview.reform(move |_| (!is_shown).then_some(cleanup))}>
                    { extent(cleanup, count) }
                </button>
                if is_shown { { examples(cleanup, removals, &workspace) } }
            </li>
        }
    };
    let all = Vec::from_iter(offered.iter().map(|&(cleanup, _)| cleanup));
    let tools = match all == *chosen {
        true => {
            button("button", t!("Clean nothing", "모두 되돌리기"), clean.reform(|()| Vec::new()))
        }
        false => {
            button("button", t!("Clean all", "모두 정제"), clean.reform(move |()| all.clone()))
        }
    };
    let hint = t!(
        "Nothing is removed until you tick it. Press a count to see what would go.",
        "고른 것만 분석에서 뺍니다. 건수를 누르면 무엇이 빠지는지 미리 볼 수 있습니다."
    );
    let every = Request::Cleanups(CleanupsRequest { lists_removals: true, top: Some(0) });
    html! {
        <Card title={t!("Cleaning", "정제")} {hint} {tools}>
            <ul class="cleanups">{ for offered.iter().map(item) }</ul>
            <Downloads title={t!("All that cleaning finds", "정제 대상 목록")} rows={Rows::Asked(every.into())} />
        </Card>
    }
}

fn capitalised(name: &str) -> AttrValue {
    let mut name = String::from(name);
    name.get_mut(..1).map(str::make_ascii_uppercase).unwrap_or_default();
    name.into()
}

fn extent(cleanup: Cleanup, count: i64) -> AttrValue {
    let (ending, count) = (if count == 1 { "" } else { "s" }, grouped(count));
    let documents = language().pick(format!("{count} document{ending}"), format!("문서 {count}개"));
    if cleanup.drops_documents() {
        documents.into()
    } else {
        t!("in {documents}", "{documents}에서")
    }
}

fn examples(cleanup: Cleanup, removals: &Table, workspace: &Workspace) -> Html {
    let name: &str = cleanup.into();
    let rows =
        Vec::from_iter((0..removals.rows()).filter(|&row| removals.text("cleanup")[row] == name));
    let example = |&row: &usize| {
        let [number, original] =
            ["doc", "original"].map(|name| removals.integers(name)[row] as usize);
        let numbers = Vec::from_iter([number, original].into_iter().filter(|&number| number > 0));
        let onclick = workspace.on(move |_| Action::Open(Panel::Documents(numbers.clone())));
        html! {
            <li>
                <button type="button" class="word" {onclick}>
                    <span class="serial">{ number }</span>
                    <del>{ &removals.text("text")[row] }</del>
                    if original > 0 { <span class="hint">{ t!(" repeats {original}", " {original}번과 겹침") }</span> }
                </button>
            </li>
        }
    };
    html! {
        <div class="removals">
            <ol>{ for rows.iter().map(example) }</ol>
            if rows.len() == SHOWN { { hint(t!("These are the first {SHOWN}.", "앞의 {SHOWN}개입니다.")) } }
        </div>
    }
}
