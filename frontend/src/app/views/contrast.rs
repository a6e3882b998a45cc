//! The Keywords view's words that tell two groups or periods apart.

use natmal_core::{
    math::Arrange,
    study::{Analysis, ContrastRequest, Field},
};
use yew::prelude::*;

use crate::{
    charts::{Bar, Bars},
    state::{Action, Tables, Workspace, use_analysis, use_workspace},
    ui::{
        Card,
        controls::{bind, select},
        layout::hint,
    },
    wording::grouped,
};

#[component]
pub fn Contrast() -> Html {
    let workspace = use_workspace();
    let last = workspace.analyses.iter().find_map(|analysis| match analysis {
        Analysis::Contrast(request) => Some(request.clone()),
        _ => None,
    });
    let (request, ask) = bind(&use_state(|| last.unwrap_or_default()));
    let contrast = use_analysis(Some(Analysis::Contrast(request.clone())));
    let field = request.by.or_else(|| contrast.tables()?.tables[2].name.parse().ok());
    let fields = [
        (Some(Field::Group), t!("Group", "분류")),
        (Some(Field::Outlet), t!("Outlet", "언론사")),
        (Some(Field::Date), t!("Date", "날짜")),
    ];
    let onfield = ask.reform(|by| ContrastRequest { by, ..Default::default() });
    let reading = t!(
        "The z-score of each word's log-odds between the sides, with a prior that steadies rare words. Above 1.96 is unlikely to be chance.",
        "두 쪽에서 낱말이 쓰인 비율을 로그 오즈비의 z값으로 견주었습니다. 드문 낱말은 사전분포로 보정하며, 1.96을 넘으면 우연으로 보기 어렵습니다."
    );
    html! {
        <>
            <div class="fields">
                { select(t!("Divide by", "나누는 기준"), fields, (field, onfield)) }
                { contrast.tables().map(|report| side_controls(report, &request, &ask)) }
            </div>
            { contrast.show(|report| html! {
                <>
                    <div class="halves">for index in 0..2 { { side(report, index, &workspace) } }</div>
                    { hint(reading) }
                </>
            }) }
        </>
    }
}

fn side_controls(
    report: &Tables,
    request: &ContrastRequest,
    ask: &Callback<ContrastRequest>,
) -> Html {
    let (names, values) = (report.tables[1].text("side"), &report.tables[2]);
    let by = values.name.parse::<Field>().ok();
    let options =
        || values.text("value").iter().map(|value| (Some(value.clone()), value.clone().into()));
    let onfirst = ask.reform(move |first| ContrastRequest { by, first, ..Default::default() });
    if by == Some(Field::Date) {
        let start = values.text("value").iter().find(|date| names[1].ends_with(*date)).cloned();
        return select(
            t!("The later side starts on", "뒤쪽이 시작하는 날"),
            options().skip(1),
            (start, onfirst),
        );
    }
    let first = Some(names[0].clone());
    let others = options().filter(|(value, _)| *value != first);
    let seconds =
        Vec::from_iter([(None, t!("All the rest", "나머지 전부"))].into_iter().chain(others));
    let kept = ContrastRequest { by, first: first.clone(), ..Default::default() };
    let onsecond = ask.reform(move |second| ContrastRequest { second, ..kept.clone() });
    html! {
        <>
            { select(t!("One side", "한쪽"), options(), (first, onfirst)) }
            { select(t!("The other side", "다른 쪽"), seconds, (request.second.clone(), onsecond)) }
        </>
    }
}

/// A side's most typical words first.
fn side(report: &Tables, index: usize, workspace: &Workspace) -> Html {
    let (table, sides) = (report.main(), &report.tables[1]);
    let scores = table.text("word").iter().zip(table.reals("z"));
    let mut bars =
        Vec::from_iter(scores.filter(|&(_, &z)| usize::from(z < 0.0) == index).map(|(word, z)| {
            Bar {
                label: word.clone().into(),
                value: z.abs(),
                written: format!("{:.2}", z.abs()).into(),
                tone: Some(["tone-0", "tone-1"][index]),
            }
        }));
    bars.arrange_by(|a, b| b.value.total_cmp(&a.value));
    let words = Vec::from_iter(bars.iter().map(|bar| bar.label.clone()));
    let onpick = workspace.on(move |row: usize| Action::sentences(words[row].clone()));
    let (title, documents) =
        (side_name(&sides.text("side")[index]), grouped(sides.integers("documents")[index]));
    let tools = hint(t!("Documents: {documents}", "문서 {documents}건"));
    html! { <Card title={&title} tools={html! { <div>{ tools }</div> }}><Bars title={t!("{title} (z-score)", "{title} (z값)")} {bars} {onpick} table={table.clone()} /></Card> }
}

/// A report names sides in signs, which suit any language.
fn side_name(side: &str) -> AttrValue {
    match side.split_once(' ') {
        Some(("<", date)) => t!("Before {date}", "{date} 전"),
        Some(("≥", date)) => t!("From {date}", "{date}부터"),
        Some(("≠", value)) => t!("All but {value}", "{value} 외 전부"),
        _ => side.to_owned().into(),
    }
}
