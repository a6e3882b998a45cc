//! The Keywords view's chosen words over time.

use natmal_core::{
    import::Period,
    study::{Analysis, TrendsRequest},
    table::Table,
};
use yew::prelude::*;

use super::typed_words;
use crate::{
    charts::{Curve, Series, TONES},
    state::{use_analysis, use_fragment, use_workspace},
    ui::{
        Card, Entry, Grid,
        controls::{bind, segments},
        layout::hint,
    },
};

#[component]
pub fn Trends() -> Html {
    let (workspace, fragment) = (use_workspace(), use_fragment());
    let last = workspace.analyses.iter().find_map(|analysis| match analysis {
        Analysis::Trends(request) => Some(request.words.join(", ")),
        _ => None,
    });
    let (typed, ontyped) = bind(&use_state(|| AttrValue::from(last.unwrap_or_default())));
    let (period, shows_counts) =
        (fragment.setting("period", String::from("auto")), fragment.setting("trend-counts", false));
    let request = TrendsRequest {
        words: typed_words(&typed),
        period: period.0.parse::<Period>().ok(),
        top: None,
    };
    let trends = use_analysis(Some(Analysis::Trends(request)));

    let periods = [
        ("auto", t!("Automatic", "자동")),
        ("day", t!("Day", "일")),
        ("week", t!("Week", "주")),
        ("month", t!("Month", "월")),
        ("year", t!("Year", "연")),
    ];
    let measures = [(false, t!("% of documents", "문서 비율(%)")), (true, t!("Count", "빈도"))];
    let measure = measures[usize::from(shows_counts.0)].1.clone();
    let results = trends.show(|report| {
        let (title, numbers) = (t!("Trends", "추이"), t!("By period", "기간별 수치"));
        let tools = segments(t!("Measure", "척도"), measures, shows_counts.clone());
        html! {
            <>
                <Card title={&title} {tools}>{ chart(format!("{title} · {measure}").into(), report.main(), shows_counts.0) }</Card>
                <Card title={&numbers}><Grid title={numbers} table={report.main().clone()} /></Card>
            </>
        }
    });
    html! {
        <>
            <div class="toolbar">
                <Entry label={t!("Words to compare, with commas between", "견줄 낱말들(쉼표로 구분)")}
                    value={typed} action={t!("Draw", "그리기")} onenter={ontyped} />
                { segments(t!("Period", "기간 단위"), periods.map(|(name, label)| (name.to_owned(), label)), period) }
            </div>
            { results }
        </>
    }
}

/// Each period has a row for every word, in the same order.
fn chart(title: AttrValue, table: &Table, shows_counts: bool) -> Html {
    let dates = table.text("date");
    let words = dates.iter().take_while(|&date| *date == dates[0]).count();
    let year = dates[0].split_inclusive('-').next().unwrap_or_default();
    let shared = if dates[dates.len() - 1].starts_with(year) { year.len() } else { 0 };
    let labels =
        Vec::from_iter(dates.iter().step_by(words).map(|date| date[shared..].to_owned().into()));
    let value = |row: usize| match shows_counts {
        true => table.integers("count")[row] as f64,
        false => 100.0 * table.reals("share")[row],
    };
    let series = Vec::from_iter((0..words.min(TONES)).map(|word| Series {
        name: table.text("word")[word].clone().into(),
        values: (word..table.rows()).step_by(words).map(value).collect(),
    }));
    html! {
        <>
            <Curve {title} {labels} {series} />
            if words > TONES {
                { hint(t!("The chart shows the first {TONES} words, and the table all.", "그림에는 앞의 {TONES}낱말만, 표에는 모두 나옵니다.")) }
            }
        </>
    }
}
