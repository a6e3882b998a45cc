//! Where a topic is in the text: its documents, and its share over time and by group.

use natmal_core::{
    math::Arrange,
    study::{Error, Field, Request, TopicTable, TopicsRequest},
    table::Table,
};
use yew::prelude::*;

use crate::{
    charts::{Bar, Bars, Curve, Series},
    failure::Failure,
    state::{Reported, Shared, Tables, use_documents, use_report, use_workspace},
    ui::{
        Card, Grid,
        cell::document_name,
        controls::{bind, pager},
    },
    wording::percent,
};

const TYPICAL: usize = 50;
const MOST_TOPICS_OF_A_DOCUMENT: usize = 8;
const MOST_GROUPS: usize = 12;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub topic: usize,
}

#[component]
pub fn Documents(&Props { topic }: &Props) -> Html {
    let about = |show: TopicTable| {
        Some(Request::Topics(TopicsRequest {
            topic: Some(topic),
            top: Some(TYPICAL),
            ..show.into()
        }))
    };
    let shares = |by| about(TopicTable::Shares { by, period: None });
    let (typical, documents) = (use_report(about(TopicTable::Typical)), use_documents());
    let by_date = use_report(shares(Field::Date));
    let (by_group, by_outlet) =
        (use_report(shares(Field::Group)), use_report(shares(Field::Outlet)));

    let title = t!("Most typical documents of topic {topic}", "{topic}번 토픽의 대표 문서");
    let documents = documents.tables().map(|report| report.main().clone());
    let list = |report: &Tables| {
        html! { <div class="short"><Grid title={&title} table={report.main().clone()} columns={&["doc", "share"][..]} {documents} /></div> }
    };
    html! {
        <>
            <div class="halves">
                <Card title={&title}>{ typical.show(list) }</Card>
                <Mixture />
            </div>
            { card(t!("Topic {topic} over time", "{topic}번 토픽의 시기별 비중"), &by_date, over_time) }
            <div class="halves">
                { card(t!("Topic {topic} by group", "{topic}번 토픽의 분류별 비중"), &by_group, by_value) }
                { card(t!("Topic {topic} by outlet", "{topic}번 토픽의 언론사별 비중"), &by_outlet, by_value) }
            </div>
        </>
    }
}

/// Nothing, where the documents lack the field or don't differ in it.
fn card(title: AttrValue, shares: &Reported, draw: fn(AttrValue, &Shared<Table>) -> Html) -> Html {
    match &shares.answer {
        None | Some(Err(Failure::Study(Error::Selection(_)))) => Html::default(),
        Some(Ok(report)) if report.main().rows() < 2 => Html::default(),
        Some(Ok(report)) => {
            html! { <Card title={&title}>{ draw(title.clone(), report.main()) }</Card> }
        }
        Some(Err(_)) => shares.show(|_| Html::default()),
    }
}

fn over_time(title: AttrValue, table: &Shared<Table>) -> Html {
    let labels = Vec::from_iter(table.text("date").iter().cloned().map(AttrValue::from));
    let values = table.reals("share").iter().map(|share| share * 100.0).collect();
    let series = vec![Series {
        name: t!("Mean share of a document (%)", "문서에서 차지하는 평균 비중(%)"),
        values,
    }];
    html! { <Curve {title} {labels} {series} table={table.clone()} /> }
}

/// The groups with the most documents, as a small one's share is mostly chance.
fn by_value(title: AttrValue, table: &Shared<Table>) -> Html {
    let mut rows = Vec::from_iter(0..table.rows());
    rows.arrange_by_key(|&row| -table.integers("docs")[row]);
    let (values, shares) = (table.text(&table.columns[0].name), table.reals("share"));
    let largest = rows.into_iter().take(MOST_GROUPS).map(|row| (values[row].clone(), &shares[row]));
    html! { <Bars {title} bars={falling(largest)} table={table.clone()} /> }
}

fn falling<'a>(shares: impl Iterator<Item = (String, &'a f64)>) -> Vec<Bar> {
    let bar = |(label, &value): (String, &f64)| Bar {
        label: label.into(),
        value,
        written: percent(value).into(),
        tone: None,
    };
    let mut bars = Vec::from_iter(shares.map(bar));
    bars.arrange_by(|a, b| b.value.total_cmp(&a.value));
    bars
}

/// One document's topics.
#[component]
fn Mixture() -> Html {
    let workspace = use_workspace();
    let last = workspace.documents.clone().and_then(Result::ok).unwrap_or(1).max(1);
    let (place, turn) = bind(&use_state_eq(|| 1));
    let document = workspace.number_at(place.min(last));
    let mixture = use_report(Some(Request::Topics(TopicTable::Mixture { document }.into())));
    let title = t!("A document's topics", "문서 하나의 토픽");
    let draw = |report: &Tables| {
        let (table, about) = (report.main(), &report.tables[1]);
        let labels = table
            .integers("topic")
            .iter()
            .zip(table.text("name"))
            .map(|(topic, name)| format!("{topic} {name}"));
        let mut bars = falling(labels.zip(table.reals("share")));
        bars.truncate(MOST_TOPICS_OF_A_DOCUMENT);
        html! {
            <>
                <p class="excerpt">{ document_name(about, document as i64) }</p>
                <Bars title={&title} {bars} table={table.clone()} />
            </>
        }
    };
    html! { <Card title={&title} tools={pager(last, (place.min(last), turn))}>{ mixture.show(draw) }</Card> }
}
