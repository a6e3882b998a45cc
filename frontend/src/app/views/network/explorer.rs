//! A network's picture, clusters and centralities.

use natmal_core::{
    study::{NetworkRequest, with_cluster_names},
    table::Table,
    weights::Span,
};
use yew::prelude::*;

use super::{
    downloads::NetworkFiles,
    links,
    options::Options,
    side::{Cluster, cluster_list, clusters, legend, neighbours},
};
use crate::{
    charts::{Figure, Graph, Node},
    state::{Action, Panel, Shared, Tables, use_fragment, use_workspace},
    ui::{Card, Grid, cell::written, columns, layout::hint, word_action},
    wording::grouped,
};

const COLUMNS: &[&str] = &[
    "word",
    "count",
    "degree",
    "strength",
    "closeness",
    "betweenness",
    "eigenvector",
    "cluster",
    "cluster_name",
];

#[derive(PartialEq, Properties)]
pub struct Props {
    pub report: Tables,
    pub request: NetworkRequest,
    pub onego: Callback<AttrValue>,
}

#[component]
pub fn Explorer(Props { report, request, onego }: &Props) -> Html {
    let (workspace, options) = (use_workspace(), Options::of(&use_fragment()));
    let [nodes, edges, summary] = [0, 1, 2].map(|index| &report.tables[index]);
    let clusters = use_memo(nodes.clone(), |nodes| clusters(nodes));
    let figure =
        use_memo((nodes.clone(), edges.clone(), options.measure().0), |(nodes, edges, by)| {
            Shared::from(figure(nodes, edges, by, &clusters))
        });
    let named = use_memo((nodes.clone(), workspace.cluster_names.clone()), |(nodes, names)| {
        Shared::from(with_cluster_names(Table::clone(nodes), names))
    });
    let chosen_word = use_state_eq(|| None::<String>);
    let chosen = nodes.text("word").iter().position(|word| Some(word) == chosen_word.as_ref());

    let onnode = Callback::from(chosen_word.setter()).reform({
        let nodes = nodes.clone();
        move |node: Option<usize>| node.map(|node| nodes.text("word")[node].clone())
    });
    let onlink = workspace.on({
        let (edges, span) = (edges.clone(), request.span);
        move |row: usize| {
            let words = ["source", "target"].map(|end| edges.text(end)[row].clone());
            Action::Open(if span == Span::Document {
                Panel::Together(words)
            } else {
                Panel::Pair(words)
            })
        }
    });
    let (picture, title) = (t!("Word network", "낱말 연결망"), t!("Centralities", "중심성"));
    let how_to_read = t!(
        "Degree is the share of words joined to a word, closeness how near it is to all, betweenness how often it lies between others, and the eigenvector how central its neighbours are. All use only the lines that are drawn.",
        "연결 중심성은 이어진 낱말의 비율, 근접 중심성은 모든 낱말과 가까운 정도, 매개 중심성은 낱말 사이를 잇는 정도, 위세 중심성은 이웃까지 중심에 있는 정도입니다. 모두 그림에 남은 선으로 계산합니다."
    );
    let tools = html! {
        <NetworkFiles nodes={Shared::clone(&named)} edges={edges.clone()} request={request.clone()} />
    };
    let action = word_action(t!("Ego network", "중심 연결망"), nodes, onego.clone());
    html! {
        <>
            <div class="split beside-graph">
                <section class="card stack" aria-label={&picture}>
                    { options.picture_controls(summary) }
                    <Graph title={picture} figure={Shared::clone(&figure)} {chosen} onnode={&onnode} onlink={&onlink} legend={legend(&clusters, &workspace)} />
                    { totals(summary) }
                </section>
                <div class="stack">
                    { chosen.map(|node| neighbours(&nodes.text("word")[node], edges, &onlink, onego, &workspace)) }
                    { cluster_list(&clusters, &Callback::from(chosen_word.setter()), &workspace) }
                </div>
            </div>
            <Card title={&title} hint={how_to_read} {tools}>
                <Grid {title} table={Shared::clone(&named)} columns={COLUMNS} {action} />
            </Card>
        </>
    }
}

fn figure(nodes: &Table, edges: &Table, measure: &str, clusters: &[Cluster]) -> Figure {
    let column = nodes.columns.iter().find(|column| column.name == measure);
    let node = |(row, word): (usize, &String)| Node {
        place: ["x", "y"].map(|axis| nodes.reals(axis)[row]),
        size: column.and_then(|column| column.values.number(row)).unwrap_or(0.0),
        tone: clusters[nodes.integers("cluster")[row] as usize - 1].tone,
        is_ringed: false,
        label: word.clone().into(),
        name: format!(
            "{word} · {} {}",
            columns::describe(measure).0,
            column.map(|column| written(column, row)).unwrap_or_default()
        )
        .into(),
    };
    Figure {
        nodes: nodes.text("word").iter().enumerate().map(node).collect(),
        links: links(nodes.text("word"), ["source", "target"].map(|end| edges.text(end)), edges),
    }
}

fn totals(summary: &Table) -> Html {
    let [nodes, edges] = ["nodes", "edges"].map(|name| grouped(summary.integers(name)[0]));
    let [density, modularity] = ["density", "modularity"].map(|name| summary.reals(name)[0]);
    hint(t!(
        "Words {nodes} · lines {edges} · density {density:.3} · modularity {modularity:.3}",
        "낱말 {nodes}개 · 선 {edges}개 · 밀도 {density:.3} · 모듈성 {modularity:.3}"
    ))
}
