//! The map of words or documents, and what it shows.

use natmal_core::{
    math::Arrange,
    study::{DocumentsRequest, MapMethod, MapPoints, MapRequest, Request},
    table::Table,
    text::evened,
};
use strum::{EnumString, IntoStaticStr};
use yew::prelude::*;

use super::axes::{Axes, AxesForm};
use crate::{
    browser::text::composed,
    charts::{Dot, Scatter, TONES},
    state::{Action, Panel, Shared, use_fragment, use_report, use_workspace},
    ui::{
        Card, Entry, Grid,
        controls::{bind, number, search, segments, select},
        layout::settings,
    },
};

#[derive(Clone, Copy, Default, PartialEq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
enum Shown {
    #[default]
    Keywords,
    Documents,
    Vocabulary,
    Chosen,
}

#[derive(Clone, Copy, Default, PartialEq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
enum Method {
    #[default]
    Tsne,
    Pca,
    Axes,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The word that is asked about, then its nearest.
    pub marked: Vec<String>,
    pub onword: Callback<AttrValue>,
}

#[component]
pub fn WordMap(Props { marked, onword }: &Props) -> Html {
    let (has_text, fragment) = (use_workspace().has_text(), use_fragment());
    let (mut shown, method) =
        (fragment.choice::<Shown>("points"), fragment.choice::<Method>("map"));
    let mut kinds = vec![
        (Shown::Keywords, t!("The text's keywords", "내 글의 키워드")),
        (Shown::Documents, t!("The text's documents", "내 글의 문서")),
        (Shown::Vocabulary, t!("The model's frequent words", "모델의 흔한 낱말")),
        (Shown::Chosen, t!("Words that I choose", "내가 고른 낱말")),
    ];
    kinds.drain(..if has_text { 0 } else { 2 });
    shown.0 = kinds.iter().find(|kind| kind.0 == shown.0).unwrap_or(&kinds[0]).0;
    let (top, neighbors) = (fragment.setting("dots", 500), fragment.setting("neighbors", 15));
    let perplexity = fragment.setting("perplexity", MapMethod::PERPLEXITY);
    let seed = fragment.setting("map-seed", 1_usize);
    let ((typed, ontyped), axes) =
        (bind(&use_state(|| None::<AttrValue>)), bind(&use_state(Axes::default)));
    let chosen = typed.unwrap_or_else(|| marked.first().cloned().unwrap_or_default().into());

    let points = match shown.0 {
        Shown::Keywords => MapPoints::Keywords,
        Shown::Documents => MapPoints::Documents,
        Shown::Vocabulary => MapPoints::Vocabulary,
        Shown::Chosen => MapPoints::Words { words: super::list(&chosen), neighbors: neighbors.0 },
    };
    let (arranged, hint) = match method.0 {
        Method::Tsne => (
            MapMethod::Tsne { perplexity: perplexity.0, seed: seed.0 as u64 },
            t!(
                "Near points are alike; long distances mean little.",
                "가까운 점끼리 뜻이 닮았습니다. 먼 거리에는 큰 의미가 없습니다."
            ),
        ),
        Method::Pca => (
            MapMethod::Pca,
            t!(
                "The two directions in which the points differ most.",
                "점들이 가장 크게 갈리는 두 방향으로 펼쳤습니다."
            ),
        ),
        Method::Axes => (
            axes.0.method(),
            t!(
                "Each axis runs from one word to another; the second is turned to a right angle.",
                "축마다 한 낱말에서 다른 낱말로 향합니다. 세로축은 가로축과 직각이 되게 맞춥니다."
            ),
        ),
    };
    let map =
        use_report(Some(Request::Map(MapRequest { points, method: arranged, top: Some(top.0) })));
    let poles = (method.0 == Method::Axes).then(|| axes.0.poles());
    let (query, onquery) = bind(&use_state(AttrValue::default));

    let is_chosen = shown.0 == Shown::Chosen;
    let more = html! {
        <>
            if is_chosen {
                { number(t!("Neighbours of each", "낱말마다 넣을 이웃 수"), 0, neighbors) }
            } else if shown.0 != Shown::Documents {
                { number(t!("Words on the map", "지도에 넣을 낱말 수"), 2, top) }
            }
            if method.0 == Method::Tsne {
                { number(t!("Perplexity", "퍼플렉시티"), 2, perplexity) }{ number(t!("Seed", "시드"), 0, seed) }
            }
        </>
    };
    let methods = [
        (Method::Tsne, "t-SNE".into()),
        (Method::Pca, "PCA".into()),
        (Method::Axes, t!("My axes", "나만의 축")),
    ];
    html! {
        <Card title={t!("Map", "지도")} {hint} tools={segments(t!("Method", "펼치는 방법"), methods, method)}>
            <div class="fields map-fields">
                { select(t!("Show", "보여 줄 것"), kinds, shown) }
                { search(t!("Find on the map", "지도에서 찾기"), (query.clone(), onquery)) }
            </div>
            if is_chosen {
                <Entry label={t!("Words, with commas between", "낱말을 쉼표로 나누어 적기")} value={chosen} action={t!("Draw", "그리기")} onenter={ontyped.reform(Some)} />
            }
            if poles.is_some() { <AxesForm axes={axes.0} onchange={axes.1} /> }
            { map.show(|report| html! { <Drawing table={report.main().clone()} marked={marked.clone()} {query} {poles} {onword} /> }) }
            { settings(more) }
        </Card>
    }
}

#[derive(PartialEq, Properties)]
struct DrawingProps {
    table: Shared<Table>,
    marked: Vec<String>,
    query: AttrValue,
    poles: Option<[AttrValue; 4]>,
    onword: Callback<AttrValue>,
}

#[component]
fn Drawing(DrawingProps { table, marked, query, poles, onword }: &DrawingProps) -> Html {
    let workspace = use_workspace();
    let is_documents = table.column("doc").is_some();
    let documents = use_report(
        is_documents
            .then_some(Request::Documents(DocumentsRequest { documents: None, excerpt: Some(0) })),
    )
    .tables()
    .map(|report| report.main().clone());
    let drawn = use_memo((table.clone(), documents), |(table, documents)| {
        dots(table, documents.as_deref())
    });
    let (dots, classes) = (drawn.0.clone(), &drawn.1);
    let found = use_memo((dots.clone(), query.clone()), |(dots, query)| matching(dots, query));
    let lit = if query.trim().is_empty() {
        let words = table.text("word").iter().enumerate();
        words.filter(|(_, word)| marked.contains(word)).map(|(index, _)| index).collect()
    } else {
        found.to_vec()
    };
    let rows = table.clone();
    let onpick = match is_documents {
        true => workspace.on(move |row: usize| {
            Action::Open(Panel::Documents(vec![rows.integers("doc")[row] as usize]))
        }),
        false => onword.reform(move |row: usize| rows.text("word")[row].clone().into()),
    };
    let names = classes.iter().filter(|_| classes.len() > 1).cloned().map(AttrValue::from);
    let legend = Vec::from_iter(names.enumerate());
    html! {
        <>
            <Scatter title={t!("Map", "지도")} {legend} {dots} marked={lit} visited={found.first().copied()} poles={poles.clone()} {onpick} />
            if found.is_empty() && !query.trim().is_empty() {
                <p class="hint" role="status">{ t!("“{query}” is not on this map.", "이 지도에는 ‘{query}’이(가) 든 점이 없습니다.") }</p>
            }
            <details class="footnote">
                <summary>{ t!("Coordinates", "좌표") }</summary>
                <Grid title={t!("Coordinates", "좌표")} table={table.clone()} />
            </details>
        </>
    }
}

/// The points, coloured by the word that each was found for or by its document's group, and the
/// names of the colours.
fn dots(table: &Table, documents: Option<&Table>) -> (Shared<Vec<Dot>>, Vec<String>) {
    let class = |row: usize| {
        let place =
            || documents?.integers("doc").binary_search(table.integers("doc").get(row)?).ok();
        let group = || documents?.text("group").get(place()?);
        table.text("near").get(row).or_else(group).filter(|class| !class.is_empty())
    };
    let mut classes = Vec::new();
    for class in (0..table.rows()).filter_map(class) {
        if classes.len() < TONES && !classes.contains(class) {
            classes.push(class.clone());
        }
    }
    let labels = table.text("word").iter().chain(table.text("title"));
    let dot = |(row, label): (usize, &String)| Dot {
        place: [table.reals("x")[row], table.reals("y")[row]],
        label: label.clone().into(),
        tone: class(row)
            .map(|class| classes.iter().position(|known| known == class).unwrap_or(TONES)),
    };
    (Vec::from_iter(labels.enumerate().map(dot)).into(), classes)
}

/// The points whose label holds the query, with an equal label first.
fn matching(dots: &[Dot], query: &str) -> Vec<usize> {
    let query = evened(&composed(query)).trim().to_lowercase();
    let holds =
        |&index: &usize| !query.is_empty() && dots[index].label.to_lowercase().contains(&query);
    let mut found = Vec::from_iter((0..dots.len()).filter(holds));
    found.arrange_by_key(|&index| dots[index].label.len() != query.len());
    found
}
