//! What stands beside the picture: the chosen word's neighbours, and the clusters.

use natmal_core::table::Table;
use yew::prelude::*;

use crate::{
    charts::{Bar, Bars, TONES, key, tone},
    state::{Action, Workspace},
    ui::{Card, Refine, controls::button, entry, layout::hint},
    wording::grouped,
};

const SHOWN_WORDS: usize = 12;

pub struct Cluster {
    /// In the table's order. A name is kept under the first, so that it outlives a change of settings.
    pub words: Vec<String>,
    pub tone: usize,
}

/// In the order of their numbers.
pub fn clusters(nodes: &Table) -> Vec<Cluster> {
    let numbers = nodes.integers("cluster");
    let cluster = |number: i64| {
        let members = nodes.text("word").iter().zip(numbers).filter(|&(_, &own)| own == number);
        let words = Vec::from_iter(members.map(|(word, _)| word.clone()));
        Cluster { tone: tone(number as usize - 1, words.len()), words }
    };
    (1..=numbers.iter().copied().max().unwrap_or(0)).map(cluster).collect()
}

/// The clusters that have a tone of their own, by the user's names or else by their numbers.
pub fn legend(clusters: &[Cluster], workspace: &Workspace) -> Vec<(usize, AttrValue)> {
    let entry = |(cluster, number): (&Cluster, usize)| {
        let name = workspace.cluster_names.get(&cluster.words[0]).filter(|name| !name.is_empty());
        (
            cluster.tone,
            name.map_or_else(
                || t!("Cluster {number}", "군집 {number}"),
                |name| name.clone().into(),
            ),
        )
    };
    clusters.iter().zip(1..).filter(|(cluster, _)| cluster.tone < TONES).map(entry).collect()
}

pub fn cluster_list(
    clusters: &[Cluster],
    choose: &Callback<Option<String>>,
    workspace: &Workspace,
) -> Html {
    let word = |word: &String| {
        let chosen = Some(word.clone());
        button("word", word.clone().into(), choose.reform(move |()| chosen.clone()))
    };
    let item = |(cluster, number): (&Cluster, usize)| {
        let (first, size) = (cluster.words[0].clone(), cluster.words.len());
        let name = workspace.cluster_names.get(&first).cloned().unwrap_or_default();
        let rename = workspace.on(move |name| Action::NameCluster { word: first.clone(), name });
        let label = t!("Cluster {number} · {size} words", "군집 {number} · {size}낱말");
        html! {
            <li class={format!("tone-{}", cluster.tone)}>
                { key(cluster.tone) }
                { entry(label, t!("Give it a name", "이름 붙이기"), (name, rename)) }
                <p>
                    { for cluster.words.iter().take(SHOWN_WORDS).map(word) }
                    if size > SHOWN_WORDS { <span>{ "…" }</span> }
                </p>
            </li>
        }
    };
    let (groups, alone): (Vec<_>, Vec<_>) =
        clusters.iter().zip(1..).partition(|(cluster, _)| cluster.words.len() > 1);
    let alone = alone.len();
    html! {
        <Card title={t!("Clusters", "군집")}>
            <ol class="clusters">{ for groups.into_iter().map(item) }</ol>
            if alone > 0 { { hint(t!("Words in no cluster: {alone}", "군집에 들지 않은 낱말 {alone}개")) } }
        </Card>
    }
}

pub fn neighbours(
    word: &str,
    edges: &Table,
    onlink: &Callback<usize>,
    onego: &Callback<AttrValue>,
    workspace: &Workspace,
) -> Html {
    const MOST: usize = 8;
    let [sources, targets] = ["source", "target"].map(|end| edges.text(end));
    let own = (0..edges.rows()).filter(|&row| sources[row] == word || targets[row] == word);
    let rows = Vec::from_iter(own.take(MOST));
    let bar = |&row: &usize| {
        let value = edges.reals("weight")[row];
        let is_count = value == edges.integers("count")[row] as f64;
        Bar {
            label: if sources[row] == word { &targets[row] } else { &sources[row] }.clone().into(),
            value,
            written: if is_count { grouped(value) } else { format!("{value:.2}") }.into(),
            tone: None,
        }
    };
    let bars = Vec::from_iter(rows.iter().map(bar));
    let onpick = onlink.reform(move |index: usize| rows[index]);
    let title = AttrValue::from(word.to_owned());
    let (ego, asked) = (title.clone(), title.clone());
    html! {
        <Card title={&title}>
            if bars.is_empty() {
                { hint(t!("None of its lines reaches the threshold.", "문턱값을 넘는 선이 없습니다.")) }
            } else {
                <Bars title={t!("Strongest ties", "가장 굵게 이어진 낱말")} {bars} {onpick} />
            }
            <div class="row">
                { button("button", t!("Ego network", "중심 연결망"), onego.reform(move |()| ego.clone())) }
                { button("button", t!("Sentences", "문장"), workspace.on(move |()| Action::sentences(asked.clone()))) }
            </div>
            <Refine word={title} />
        </Card>
    }
}
