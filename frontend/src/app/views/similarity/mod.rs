mod matches;
mod picture;

use natmal_core::{
    container::Kind,
    study::{Analysis, HeatMapRequest, Measure, Request, SimilarRequest},
};
use yew::prelude::*;

use self::{matches::Matches, picture::Picture};
use super::{
    NeedsText,
    keywords::weighting_control,
    models::{use_bundled_vectors, want_bundled},
};
use crate::{
    charts::HeatMap,
    state::{
        Action, Panel, Tables, Workspace, model::Step, use_analysis, use_documents, use_fragment,
        use_report, use_workspace,
    },
    ui::{
        Card, Entry, Grid,
        cell::document_name,
        controls::{bind, button, number, segments},
        layout::{heading, settings},
        reported::placeholder,
    },
};

/// Each cell is an element of the page.
const LARGEST_MAP: usize = 50;

pub fn view() -> Html {
    let reading = t!(
        "The more two documents share in words and meaning, the nearer their score is to 1 and the stronger their cell; press a cell to read both.",
        "두 문서의 낱말과 뜻이 많이 겹칠수록 점수가 1에 가깝고 칸의 색이 진합니다. 칸을 누르면 두 문서를 함께 읽을 수 있습니다."
    );
    html! { <>{ heading(t!("Similarity", "유사도"), reading) }<NeedsText><Similarity /></NeedsText></> }
}

#[component]
fn Similarity() -> Html {
    let (workspace, fragment) = (use_workspace(), use_fragment());
    let (sentence, onsentence) = bind(&use_state(AttrValue::default));
    let (wants_meaning, onmeaning) = fragment.setting("meaning", true);
    use_bundled_vectors(wants_meaning);
    // Without vectors, as when the open model is of another kind, the words are left to go by.
    let has_vectors = workspace.model.kind == Some(Kind::Embeddings);
    let model = workspace.model.open.as_ref().filter(|_| wants_meaning && has_vectors);
    let measure = if model.is_some() { Measure::Meaning } else { Measure::Words };
    let is_opening = workspace.model.step == Some(Step::Opening);
    let is_waiting = wants_meaning && model.is_none() && is_opening;
    let is_stuck = wants_meaning && model.is_none() && !is_opening;
    let fetch = workspace.on(|()| want_bundled());
    let onmeaning = Callback::from(move |is_wanted| match is_wanted && is_stuck {
        true => fetch.emit(()),
        false => onmeaning.emit(is_wanted),
    });
    let basics = SimilarRequest {
        measure,
        weighting: fragment.choice("weighting").0,
        device: fragment.choice("device").0,
        ..Default::default()
    };
    let measures =
        [(true, t!("Words and meaning", "낱말과 뜻")), (false, t!("Words only", "낱말만"))];
    let search = SimilarRequest { sentence: Some(sentence.to_string()), ..basics.clone() };
    html! {
        <>
            <div class="toolbar" role="search">
                <Entry label={t!("Find documents like this sentence", "이 문장과 비슷한 문서 찾기")} value={&sentence} action={t!("Find", "찾기")} onenter={onsentence} />
                { segments(t!("Compare by", "견주는 기준"), measures, (model.is_some() || is_waiting, onmeaning)) }
                if let Some(model) = model { <span class="badge">{ model.file_name() }</span> }
            </div>
            if model.is_some() { <super::study_bar::OutdatedVectors /> }
            if is_waiting {
                { placeholder() }
            } else {
                if !sentence.trim().is_empty() {
                    <Matches title={t!("Documents like the sentence", "문장과 비슷한 문서")} request={search} />
                }
                <Documents {basics} />
                if model.is_some() { <Picture /> }
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct DocumentsProps {
    /// The settings that every comparison shares.
    basics: SimilarRequest,
}

#[component]
fn Documents(DocumentsProps { basics }: &DocumentsProps) -> Html {
    let (workspace, fragment) = (use_workspace(), use_fragment());
    let centre = use_state(|| None::<usize>);
    let weighting = fragment.choice("weighting");
    let size = fragment.setting("heat-map-size", HeatMapRequest::default().size);
    let request = HeatMapRequest {
        around: *centre,
        size: size.0.min(LARGEST_MAP),
        measure: basics.measure,
        weighting: weighting.0,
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
    let request = SimilarRequest { document: around, ..basics.clone() };
    let pairs = html! {
        <>
            if around.is_some() { <Matches title={t!("Why they are alike", "비슷한 까닭")} request={request.clone()} /> }
            <Pairs {request} {oncentre} />
        </>
    };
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
    html! { if items.len() > 1 { <HeatMap {title} {items} values={cells.reals("score").to_vec()} {onpick} table={cells.clone()} /> } }
}

#[derive(PartialEq, Properties)]
struct PairsProps {
    request: SimilarRequest,
    oncentre: Callback<Option<usize>>,
}

#[component]
fn Pairs(PairsProps { request, oncentre }: &PairsProps) -> Html {
    let around = request.document;
    let documents = use_documents().tables().map(|report| report.main().clone());
    let (title, top) = match around {
        Some(number) => {
            (t!("The nearest to document {number}", "{number}번 문서와 가까운 순서"), 100)
        }
        None => (t!("Each document's nearest", "문서마다 가장 비슷한 문서"), 1),
    };
    let columns: &[_] = match request.measure {
        Measure::Words => &["doc", "other", "cosine", "euclidean", "jaccard"],
        _ => &["doc", "other", "score", "cosine", "euclidean", "jaccard"],
    };
    let request = SimilarRequest { top: Some(top), ..request.clone() };
    let pairs = use_analysis(Some(Analysis::Similar(request))).show(|report| {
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
        html! { <Grid title={&title} {table} {columns} falling={columns[2]} {documents} {action} /> }
    });
    html! { <Card {title}>{ pairs }</Card> }
}
