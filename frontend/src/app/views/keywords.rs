use natmal_core::{
    keywords::RankBy,
    study::{Analysis, KeywordsRequest},
    weights::Weighting,
};
use yew::prelude::*;

use super::{
    MOST_ROWS, NeedsText, cloud::WordCloud, contrast::Contrast, related::Related, trends::Trends,
};
use crate::{
    state::{Action, use_analysis, use_fragment, use_workspace},
    ui::{
        Card, Grid, columns,
        controls::{number, segments, select, switch},
        layout::{heading, settings},
        ranking_bars, word_action,
    },
};

pub fn view() -> Html {
    html! { <Tabs /> }
}

/// Turns to a word's related words, from any view.
#[hook]
pub fn use_relate() -> Callback<AttrValue> {
    let (ask, fragment) = (use_workspace().on(Action::Relate), use_fragment());
    Callback::from(move |word| {
        ask.emit(word);
        fragment.go(&[("view", "keywords"), ("tab", "related")]);
    })
}

#[component]
fn Tabs() -> Html {
    let tab = use_fragment().tab("tab", "ranking");
    let tabs = [
        ("ranking", t!("Ranking", "순위")),
        ("cloud", t!("Cloud", "워드클라우드")),
        ("related", t!("Related words", "연관어")),
        ("trends", t!("Trends", "추이")),
        ("contrast", t!("Contrast", "비교")),
    ];
    let (panel, reading) = match tab.0.as_str() {
        "cloud" => (
            html! { <WordCloud /> },
            t!(
                "The larger a word, the more it weighs; press one for its sentences.",
                "많이 쓰인 낱말일수록 큽니다. 낱말을 누르면 쓰인 문장이 나옵니다."
            ),
        ),
        "related" => (
            html! { <Related /> },
            t!(
                "Related words are used like a keyword or appear with it, and the higher the score, the closer the tie; press a row for the documents that hold both.",
                "연관어는 키워드와 비슷하게 쓰이거나 함께 나오는 낱말이고, 점수가 높을수록 관계가 깊습니다. 줄을 누르면 두 낱말이 함께 나온 문서가 나옵니다."
            ),
        ),
        "trends" => (
            html! { <Trends /> },
            t!(
                "Each line shows how much a word was used from one period to the next.",
                "선마다 한 낱말이 기간에 따라 얼마나 쓰였는지 보여 줍니다."
            ),
        ),
        "contrast" => (
            html! { <Contrast /> },
            t!(
                "The longer a word's bar, the more surely it marks its side off from the other.",
                "막대가 길수록 다른 쪽보다 그쪽에서 두드러지게 쓰인 낱말입니다."
            ),
        ),
        _ => (
            html! { <Keywords /> },
            t!(
                "Count is how often a word is used, and TF-IDF favours words that gather in a few documents; press a word for its sentences.",
                "빈도는 낱말이 쓰인 횟수이고, TF-IDF는 몇몇 문서에 몰려 쓰인 낱말일수록 높습니다. 낱말을 누르면 쓰인 문장이 나옵니다."
            ),
        ),
    };
    let tabs = tabs.map(|(name, label)| (name.to_owned(), label));
    html! {
        <>
            { heading(t!("Keywords", "키워드"), reading) }
            <NeedsText>
                <div class="toolbar tabs">{ segments(t!("Show", "보기"), tabs, tab) }</div>
                { panel }
            </NeedsText>
        </>
    }
}

pub fn weighting_control(weighting: (Weighting, Callback<Weighting>)) -> Html {
    let options = [
        (Weighting::Tfidf, t!("TF-IDF (as scikit-learn)", "TF-IDF (scikit-learn 방식)")),
        (Weighting::Published, t!("Count × ln(N / df)", "빈도 × ln(N / df)")),
        (Weighting::Count, t!("Count alone", "빈도 그대로")),
    ];
    select(t!("Weights", "가중치"), options, weighting)
}

#[component]
fn Keywords() -> Html {
    let (workspace, fragment) = (use_workspace(), use_fragment());
    let relate = use_relate();
    let per_document = fragment.setting("per-document", false);
    let rank_by =
        fragment.setting("rank", String::from(if per_document.0 { "tfidf" } else { "count" }));
    let ngram = fragment.setting("ngram", 1);
    let min_count = fragment.setting("min-count", 1);
    let weighting = fragment.choice("weighting");
    let keywords = use_analysis(Some(Analysis::Keywords(KeywordsRequest {
        ngram: ngram.0,
        per_document: per_document.0,
        rank_by: rank_by.0.parse::<RankBy>().ok(),
        weighting: weighting.0,
        min_count: min_count.0 as u64,
        top: (!per_document.0).then_some(MOST_ROWS),
    })));

    let measure = rank_by.0.clone();
    let measures =
        ["count", "docs", "tfidf"].map(|name| (name.to_owned(), columns::describe(name).0));
    let lengths =
        [(1, t!("Words", "낱말")), (2, t!("Pairs", "두 낱말")), (3, t!("Triples", "세 낱말"))];
    let results = keywords.show(|report| {
        let (table, title) = (report.main().clone(), t!("All keywords", "전체 키워드"));
        if table.column("doc").is_some() {
            let title = t!("Keywords of each document", "문서별 키워드");
            return html! { <Card title={&title}><Grid {title} {table} /></Card> };
        }
        let action = (ngram.0 == 1).then(|| word_action(t!("Related", "연관어"), &table, relate));
        html! {
            <div class="split">
                <Card title={t!("The top 20", "상위 20개")}>
                    { ranking_bars(&table, &measure, 20, &workspace) }
                </Card>
                <Card title={&title}><Grid {title} {table} ranked=true {action} /></Card>
            </div>
        }
    });
    html! {
        <>
            <div class="toolbar">
                { segments(t!("Rank by", "순위 기준"), measures, rank_by) }
                { segments(t!("Phrase length", "구의 길이"), lengths, ngram) }
                { settings(html! {
                    <>
                        { number(t!("Lowest count", "최소 빈도"), 1, min_count) }
                        { weighting_control(weighting) }
                        { switch(t!("For each document", "문서별로 보기"), per_document) }
                    </>
                }) }
            </div>
            { results }
        </>
    }
}
