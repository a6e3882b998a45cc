//! A day's ranked headlines and their graph, and the pages that the important ones are on.

use natmal_core::{
    study::{RankListing, RankRequest},
    table::Table,
};
use yew::prelude::*;

use super::{on_day, use_rank};
use crate::{
    charts::{Bar, Bars, Figure, Graph, Node, tone},
    state::{Action, Panel, Shared, use_workspace},
    ui::{Card, Grid},
    views::network::links,
    wording::percent,
};

const COLUMNS: &[&str] =
    &["mark", "title", "outlet", "page", "score", "degree", "eigenvector", "doc"];

#[derive(PartialEq, Properties)]
pub struct Props {
    pub date: AttrValue,
}

#[component]
pub fn Headlines(Props { date }: &Props) -> Html {
    let ranked = use_rank(RankListing::Headlines, on_day(date));
    let marked = use_memo(ranked.tables().map(|report| report.main().clone()), |table| {
        table.as_deref().map(with_marks).map(Shared::from)
    });
    let title = t!("Ranked headlines", "제목 순위");
    let hint = t!(
        "A headline scores high when it shares words with many central headlines. A front-page headline with a low score is likely an exclusive.",
        "중심에 있는 여러 제목과 낱말이 겹칠수록 점수가 높습니다. 1면에 실렸는데 점수가 낮으면 단독 보도일 수 있습니다."
    );
    let grid = ranked.show(|_| {
        let grid = |table| html! { <Grid title={&title} {table} columns={COLUMNS} ranked=true /> };
        Option::clone(&marked).map(grid).unwrap_or_default()
    });
    html! { <Card {title} {hint}>{ grid }</Card> }
}

fn with_marks(headlines: &Table) -> Table {
    let is = |flag: &str, row: usize| headlines.integers(flag).get(row) == Some(&1);
    let [important, exclusive] = [t!("Top 3%", "상위 3%"), t!("Exclusive?", "단독 추정")];
    let mark = |row| match (is("important", row), is("exclusive", row)) {
        (true, _) => important.as_str(),
        (_, true) => exclusive.as_str(),
        _ => "",
    };
    headlines.clone().with_text("mark", (0..headlines.rows()).map(mark))
}

#[component]
pub fn DayGraph(Props { date }: &Props) -> Html {
    let workspace = use_workspace();
    let graph = use_rank(RankListing::Graph, on_day(date));
    let figure = use_memo(graph.tables().cloned(), |report| {
        report.as_ref().map(|report| Shared::from(figure(report.main(), &report.tables[1])))
    });
    let title = t!("The day's graph", "그날의 제목 연결망");
    let hint = t!(
        "The best headlines, each joined to those with which it shares most words. Size is score, and rings mark the top 3%.",
        "점수가 높은 제목을 낱말이 가장 많이 겹치는 제목과 이었습니다. 점이 클수록 점수가 높고, 테두리는 상위 3%입니다."
    );
    let picture = graph.show(|report| {
        let (nodes, edges) = (report.main().clone(), report.tables[1].clone());
        let read = workspace.on(|numbers| Action::Open(Panel::Documents(numbers)));
        let onlink = read.reform(move |row: usize| {
            ["source", "target"].map(|end| edges.integers(end)[row] as usize).into()
        });
        let onnode = Callback::from(move |node: Option<usize>| {
            node.inspect(|&row| read.emit(vec![nodes.integers("doc")[row] as usize]));
        });
        let graph = |figure| html! { <Graph title={&title} {figure} {onnode} {onlink} /> };
        Option::clone(&figure).map(graph).unwrap_or_default()
    });
    html! { <Card {title} {hint}>{ picture }</Card> }
}

/// Each cluster is labelled with its best headline.
fn figure(nodes: &Table, edges: &Table) -> Figure {
    let clusters = nodes.integers("cluster");
    let node = |(row, title): (usize, &String)| {
        let size = clusters.iter().filter(|&&other| other == clusters[row]).count();
        let leads = size > 1 && !clusters[..row].contains(&clusters[row]);
        Node {
            place: ["x", "y"].map(|axis| nodes.reals(axis)[row]),
            size: nodes.reals("score")[row],
            tone: tone(clusters[row] as usize - 1, size),
            is_ringed: nodes.integers("important")[row] == 1,
            label: if leads { title.clone().into() } else { AttrValue::default() },
            name: title.clone().into(),
        }
    };
    Figure {
        nodes: nodes.text("title").iter().enumerate().map(node).collect(),
        links: links(
            nodes.integers("doc"),
            ["source", "target"].map(|end| edges.integers(end)),
            edges,
        ),
    }
}

/// Nothing, for headlines that have no pages.
#[component]
pub fn PageShares() -> Html {
    const MOST: usize = 16;
    let pages = use_rank(RankListing::Pages, RankRequest::default());
    let Some(table) = pages.tables().map(|report| report.main()) else { return Html::default() };
    let bar = |(page, &share): (&String, &f64)| Bar {
        label: page.clone().into(),
        value: share,
        written: percent(share).into(),
        tone: None,
    };
    let shares = table.text("page").iter().zip(table.reals("share"));
    let bars = Vec::from_iter(shares.filter(|&(_, &share)| share > 0.0).take(MOST).map(bar));
    let title = t!("Share of pages", "지면별 비율");
    let hint = t!(
        "Where the top 3% of all days were printed.",
        "모든 날의 상위 3% 제목이 실린 지면입니다."
    );
    html! { if !bars.is_empty() { <Card title={&title} {hint}><Bars {title} {bars} table={table.clone()} /></Card> } }
}
