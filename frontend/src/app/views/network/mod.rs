mod downloads;
mod explorer;
mod options;
mod side;

use explorer::Explorer;
use natmal_core::{
    study::{Analysis, NetworkRequest},
    table::Table,
};
use options::Options;
use yew::prelude::*;

use super::{NeedsText, typed_words};
use crate::{
    charts::Link,
    state::{use_analysis, use_fragment, use_workspace},
    ui::{
        Entry,
        controls::{bind, button},
        layout::{heading, notice},
    },
};

pub fn view() -> Html {
    let reading = t!(
        "Words that are used together are joined, larger words are more central, and colours and shapes are clusters; press a line for its sentences.",
        "함께 쓰인 낱말끼리 선으로 이었습니다. 점이 클수록 중심성이 높고 색과 모양은 군집을 뜻하며, 선을 누르면 두 낱말이 쓰인 문장이 나옵니다."
    );
    html! { <>{ heading(t!("Network", "연결망"), reading) }<NeedsText><Network /></NeedsText></> }
}

/// A table of `source`, `target` and `weight`, whose ends are among `nodes`.
pub fn links<T: PartialEq>(nodes: &[T], [sources, targets]: [&[T]; 2], edges: &Table) -> Vec<Link> {
    let index = |end: &T| nodes.iter().position(|node| node == end).expect("an end is a node");
    let link = |row: usize| Link {
        ends: [index(&sources[row]), index(&targets[row])],
        weight: edges.reals("weight")[row],
    };
    (0..edges.rows()).map(link).collect()
}

#[component]
fn Network() -> Html {
    let (workspace, options) = (use_workspace(), Options::of(&use_fragment()));
    let last = workspace.analyses.iter().find_map(|analysis| match analysis {
        Analysis::Network(request) => Some(request.ego.clone().unwrap_or(request.words.join(", "))),
        _ => None,
    });
    let (typed, ontyped) =
        options.rescaling(bind(&use_state(|| AttrValue::from(last.unwrap_or_default()))));
    let (words, ego) = match typed_words(&typed) {
        one if one.len() == 1 => (Vec::new(), one.into_iter().next()),
        several => (several, None),
    };
    let request = NetworkRequest { words, ego, ..options.request() };
    let network = use_analysis(Some(Analysis::Network(request.clone())));

    let label = t!(
        "One word for its own network, or several to join",
        "중심 낱말 하나, 또는 이을 낱말 여럿"
    );
    let whole = button("link", t!("Whole network", "전체 연결망"), ontyped.reform(|()| "".into()));
    let scope = match &request.ego {
        Some(ego) => Some(t!(
            "“{ego}” and the words that it meets most often",
            "‘{ego}’과(와) 가장 자주 함께 쓰인 낱말들입니다"
        )),
        None if request.words.is_empty() => None,
        None => Some(t!("Only the words that you chose", "고른 낱말만 이었습니다")),
    };
    html! {
        <>
            <div class="toolbar">
                <Entry {label} value={typed} action={t!("Draw", "그리기")} onenter={&ontyped} />
                { options.controls() }
            </div>
            if let Some(scope) = scope { { notice(scope, whole) } }
            { network.show(|report| html! {
                <Explorer report={report.clone()} {request} onego={ontyped} />
            }) }
        </>
    }
}
