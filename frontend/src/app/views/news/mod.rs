mod day;
mod stories;
mod timeline;

use day::{DayGraph, Headlines, PageShares};
use natmal_core::{
    study::{Analysis, RankListing, RankRequest, Request},
    table::Table,
};
use stories::stories;
use timeline::Timeline;
use yew::prelude::*;

use super::NeedsText;
use crate::{
    state::{Reported, Shared, use_analysis, use_fragment, use_report, use_workspace},
    ui::{
        Card,
        controls::{bind, select, switch},
        icons,
        layout::{heading, settings},
    },
    wording::grouped,
};

pub fn view() -> Html {
    let reading = t!(
        "What many outlets put in their headlines on the same day is what mattered on that day.",
        "같은 날 여러 언론사가 함께 제목으로 뽑은 일이 그날의 중요한 뉴스입니다."
    );
    html! { <>{ heading(t!("News", "뉴스"), reading) }<NeedsText><News /></NeedsText></> }
}

#[hook]
fn use_rank(listing: RankListing, request: RankRequest) -> Reported {
    let published = use_fragment().setting("published-rank", false).0;
    use_report(Some(Request::Rank(RankRequest { listing, published, ..request })))
}

fn on_day(date: &str) -> RankRequest {
    RankRequest { date: Some(date.into()), ..RankRequest::default() }
}

#[component]
fn News() -> Html {
    let published = use_fragment().setting("published-rank", false).0;
    let days = use_analysis(Some(Analysis::News { published }));
    days.show(|report| html! { <Days days={report.main().clone()} /> })
}

#[derive(PartialEq, Properties)]
struct DaysProps {
    days: Shared<Table>,
}

#[component]
fn Days(DaysProps { days }: &DaysProps) -> Html {
    let (workspace, fragment) = (use_workspace(), use_fragment());
    let (picked, pick) = bind(&use_state(|| None::<String>));
    let dates = days.text("date");
    let day = dates.iter().position(|date| Some(date) == picked.as_ref());
    let day = day.unwrap_or_else(|| last_full_day(days.integers("headlines")));
    let (date, ondate) = (AttrValue::from(dates[day].clone()), pick.reform(Some));
    let (asked, ask) = bind(&use_state(AttrValue::default));

    let told = use_rank(RankListing::Stories, on_day(&date));
    let keyword = Some(asked)
        .filter(|asked| !asked.trim().is_empty())
        .or_else(|| stories::first_keyword(told.tables()?.main()));
    let hint = t!(
        "Headlines about one event, ranked by how many outlets carry it. Open one for each outlet's headline.",
        "같은 일을 다룬 제목을 묶어, 보도한 언론사가 많은 순서로 놓았습니다. 펼치면 언론사별 제목이 나옵니다."
    );
    let published = switch(
        t!(
            "Score as first published: unweighted, with tags and opinion",
            "원 논문 방식으로 점수 매기기(가중치 없이, 말머리와 사설 포함)"
        ),
        fragment.setting("published-rank", false),
    );
    let has_days = dates.len() > 1;
    let onkeyword = has_days.then(|| ask.clone());
    html! {
        <>
            <div class="toolbar">
                if has_days { { day_picker(days, day, &ondate) } }
                { settings(published) }
            </div>
            <div class={classes!(has_days.then_some("split stories-first"))}>
                <Card title={t!("Top stories", "주요 뉴스")} {hint}>
                    { told.show(|report| stories(report, onkeyword.as_ref(), &workspace)) }
                </Card>
                if let Some(keyword) = keyword.filter(|_| has_days) {
                    <Timeline {keyword} onkeyword={ask} date={&date} {ondate} />
                }
            </div>
            <Headlines date={&date} />
            <div class="day-figures">
                <DayGraph {date} />
                <PageShares />
            </div>
        </>
    }
}

/// A collection often ends with a few stray headlines of the next morning.
fn last_full_day(headlines: &[i64]) -> usize {
    let mean = headlines.iter().sum::<i64>() / headlines.len() as i64;
    headlines.iter().rposition(|count| 2 * count >= mean).unwrap_or(0)
}

fn day_picker(days: &Table, day: usize, ondate: &Callback<String>) -> Html {
    let dates = days.text("date");
    let option = |(date, count): (&String, &i64)| {
        let (name, count) = (day_name(date), grouped(count));
        (date.clone(), t!("{name} · {count} headlines", "{name} · 제목 {count}개"))
    };
    let options = dates.iter().zip(days.integers("headlines")).map(option);
    let step = |label: AttrValue, icon: Html, to: Option<usize>| {
        let date = to.and_then(|to| dates.get(to)).cloned();
        let disabled = date.is_none();
        let onclick = ondate.reform(move |_| date.clone().unwrap_or_default());
        html! { <button type="button" class="quiet" aria-label={label} {disabled} {onclick}>{ icon }</button> }
    };
    html! {
        <div class="pager day-picker">
            { step(t!("Previous day", "전날"), icons::previous(), day.checked_sub(1)) }
            { select(t!("Day", "날짜"), options, (dates[day].clone(), ondate.clone())) }
            { step(t!("Next day", "다음 날"), icons::next(), Some(day + 1)) }
        </div>
    }
}

fn day_name(date: &str) -> AttrValue {
    if date.is_empty() { t!("No date", "날짜 없음") } else { date.to_owned().into() }
}
