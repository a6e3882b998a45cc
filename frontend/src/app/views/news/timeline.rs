//! How the news about a word ran from day to day.

use natmal_core::{
    study::{RankListing, RankRequest},
    table::Table,
};
use yew::prelude::*;

use super::{day_name, stories::reach, use_rank};
use crate::{
    state::use_fragment,
    ui::{Card, Entry, controls::segments, downloads},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub keyword: AttrValue,
    pub onkeyword: Callback<AttrValue>,
    pub date: AttrValue,
    pub ondate: Callback<String>,
}

#[component]
pub fn Timeline(Props { keyword, onkeyword, date, ondate }: &Props) -> Html {
    let is_of_headlines = use_fragment().setting("timeline-of-headlines", false);
    let listing = if is_of_headlines.0 { RankListing::Headlines } else { RankListing::Stories };
    let request =
        RankRequest { keyword: Some(keyword.to_string()), top: Some(1), ..RankRequest::default() };
    let days = use_rank(listing, request).show(|report| html! {
        <>{ days(report.main(), date, ondate) }{ downloads(&t!("Timeline of {keyword}", "{keyword} 날짜별 흐름"), report.main()) }</>
    });
    let kinds = [(false, t!("Stories", "주요 뉴스")), (true, t!("Top 3%", "상위 3%"))];
    let tools = segments(t!("Timeline of", "흐름의 대상"), kinds, is_of_headlines);
    html! {
        <Card title={t!("Timeline", "날짜별 흐름")} {tools}>
            <Entry label={t!("A word to follow", "따라갈 낱말")} value={keyword} action={t!("Follow", "보기")} onenter={onkeyword} />
            { days }
        </Card>
    }
}

/// Latest first. A story's bar shows how many headlines it has.
fn days(table: &Table, chosen: &str, ondate: &Callback<String>) -> Html {
    let sizes = table.integers("headlines");
    let largest = sizes.iter().copied().max().unwrap_or(1) as f64;
    let day = |row: usize| {
        let date = table.text("date")[row].clone();
        let (name, is_chosen) = (day_name(&date), date == chosen);
        html! {
            <li>
                <button type="button" aria-pressed={is_chosen.to_string()} onclick={ondate.reform(move |_| date.clone())}>
                    <time>{ name }</time>
                    if let Some(&size) = sizes.get(row) {
                        <i role="img" aria-label={reach(table, row)} title={reach(table, row)}
                            style={format!("--share:{:.3}", size as f64 / largest)} />
                    }
                    <span>{ &table.text("title")[row] }</span>
                </button>
            </li>
        }
    };
    html! { <ol class="timeline">{ for (0..table.rows()).rev().map(day) }</ol> }
}
