use natmal_core::{
    study::{HeatMapRequest, Request, SimilarRequest},
    weights::Weighting,
};
use yew::prelude::*;

use super::{NeedsText, keywords::weighting_control};
use crate::{
    charts::HeatMap,
    state::{
        Action, Panel, Tables, Workspace, use_documents, use_fragment, use_report, use_workspace,
    },
    ui::{
        Card, Grid,
        cell::document_name,
        controls::{bind, button, number},
        layout::{heading, settings},
    },
};

/// Each cell is an element of the page.
const LARGEST_MAP: usize = 50;

pub fn view() -> Html {
    let reading = t!(
        "The more words two documents share, the nearer their cosine is to 1 and the stronger their cell; press a cell to read both.",
        "두 문서가 같은 낱말을 많이 쓸수록 코사인이 1에 가깝고 칸의 색이 진합니다. 칸을 누르면 두 문서를 함께 읽을 수 있습니다."
    );
    html! { <>{ heading(t!("Similarity", "유사도"), reading) }<NeedsText><Similarity /></NeedsText></> }
}

#[component]
fn Similarity() -> Html {
    let (workspace, fragment) = (use_workspace(), use_fragment());
    let centre = use_state(|| None::<usize>);
    let weighting = fragment.choice("weighting");
    let size = fragment.setting("size", HeatMapRequest::default().size);
    let request = HeatMapRequest {
        around: *centre,
        size: size.0.min(LARGEST_MAP),
        weighting: weighting.0,
        ..Default::default()
    };
    let map = use_report(Some(Request::HeatMap(request)));

    let (around, oncentre) = bind(&centre);
    let title = match around {
        Some(number) => {
            t!("Document {number} and those most like it", "{number}번 문서와 가장 비슷한 문서들")
        }
        None => t!("The first documents, pair by pair", "앞쪽 문서들끼리의 유사도"),
    };
    let tools = around.map(|_| {
        button("button", t!("All documents", "전체 문서 보기"), oncentre.reform(|()| None))
    });
    let size = number(t!("Documents in the map", "그림에 넣을 문서 수"), 2, size);
    let has_pairs = map.tables().is_some_and(|report| report.main().rows() > 1);
    let pairs = html! { <Pairs {around} weighting={weighting.0} {oncentre} /> };
    html! {
        <>
            <Card title={&title} tools={tools.unwrap_or_default()}>
                { map.show(|report| heat_map(title.clone(), report, &workspace)) }
                { settings(html! { <>{ weighting_control(weighting) }{ size }</> }) }
            </Card>
            if has_pairs { { pairs } }
        </>
    }
}

fn heat_map(title: AttrValue, report: &Tables, workspace: &Workspace) -> Html {
    let (cells, documents) = (report.main(), &report.tables[1]);
    let numbers = cells.integers("other")[..documents.rows()].to_vec();
    let name = |&number: &i64| (number, document_name(documents, number).to_owned().into());
    let items = Vec::from_iter(numbers.iter().map(name));
    let onpick = workspace.on(move |(row, column): (usize, usize)| {
        let mut pair = vec![numbers[row] as usize, numbers[column] as usize];
        pair.dedup();
        Action::Open(Panel::Documents(pair))
    });
    html! { if items.len() > 1 { <HeatMap {title} {items} values={cells.reals("score").to_vec()} {onpick} /> } }
}

#[derive(PartialEq, Properties)]
struct PairsProps {
    around: Option<usize>,
    weighting: Weighting,
    oncentre: Callback<Option<usize>>,
}

#[component]
fn Pairs(PairsProps { around, weighting, oncentre }: &PairsProps) -> Html {
    let documents = use_documents().tables().map(|report| report.main().clone());
    let (title, top) = match around {
        Some(number) => {
            (t!("The nearest to document {number}", "{number}번 문서와 가까운 순서"), 100)
        }
        None => (t!("Each document's nearest", "문서마다 가장 비슷한 문서"), 1),
    };
    let request = SimilarRequest {
        document: *around,
        weighting: *weighting,
        top: Some(top),
        ..Default::default()
    };
    let pairs = use_report(Some(Request::Similar(request))).show(|report| {
        let (table, oncentre) = (report.main().clone(), oncentre.clone());
        let (numbers, column) = (table.clone(), if around.is_some() { "other" } else { "doc" });
        let action = Callback::from(move |row: usize| {
            let number = numbers.integers(column)[row] as usize;
            button(
                "link",
                t!("More like it", "이 문서 중심"),
                oncentre.reform(move |()| Some(number)),
            )
        });
        let columns: &[_] = &["doc", "other", "cosine", "euclidean", "jaccard"];
        html! { <Grid title={&title} {table} {columns} falling="cosine" {documents} {action} /> }
    });
    html! { <Card {title}>{ pairs }</Card> }
}
