mod axes;
mod map;

use natmal_core::{
    embedding::EmbeddingError,
    study::{Analysis, Error, MapPoints, MapRequest, NeighborsRequest, Request},
    table::Table,
};
use yew::prelude::*;

use self::map::WordMap;
use super::models::{NeedsModel, use_bundled_vectors};
use crate::{
    failure::Failure,
    state::{Shared, use_analysis, use_fragment, use_report, use_workspace},
    ui::{
        Card, Grid, Refine,
        controls::{bind, button, search},
        layout::heading,
        ranking_bars, word_action,
    },
};

const BARS: usize = 20;
const SUGGESTIONS: usize = 10;

pub fn view() -> Html {
    let reading = t!(
        "Words that are used in the same surroundings have vectors that point the same way: the nearer the similarity is to 1, the more alike their use.",
        "비슷한 문맥에 쓰인 낱말은 벡터가 같은 쪽을 가리킵니다. 유사도가 1에 가까울수록 쓰임이 닮은 낱말입니다."
    );
    html! { <>{ heading(t!("Vectors", "벡터"), reading) }<WithModel /></> }
}

#[component]
fn WithModel() -> Html {
    use_bundled_vectors(true);
    html! { <NeedsModel><Vectors /></NeedsModel> }
}

#[component]
fn Vectors() -> Html {
    let (workspace, device) = (use_workspace(), use_fragment().choice("device").0);
    // A map of keywords holds just those that the model knows.
    let keywords =
        MapRequest { points: MapPoints::Keywords, top: Some(SUGGESTIONS), ..Default::default() };
    let keywords = use_report(workspace.has_text().then_some(Request::Map(keywords)));
    let of_model = use_report(Some(Request::ModelWords { top: SUGGESTIONS }));
    let has_keywords = keywords.tables().is_some_and(|report| report.main().rows() > 0);
    let frequent = if has_keywords || keywords.is_busy { keywords } else { of_model };
    let (asked, ask) = bind(&use_state(|| None::<NeighborsRequest>));
    let suggested = frequent.tables().map_or(&[][..], |report| report.main().text("word"));
    let question = asked.or_else(|| suggested.first().map(|word| about(word)));
    let request =
        question.clone().map(|question| NeighborsRequest { top: Some(100), device, ..question });
    let neighbors = use_analysis(request.map(Analysis::Neighbors));

    let onword = ask.reform(|word: AttrValue| Some(about(&word)));
    let (label, words) = match &neighbors.answer {
        Some(Err(Failure::Study(Error::Embedding(EmbeddingError::UnknownWord {
            near, ..
        }))))
            if !near.is_empty() =>
        {
            (t!("Near spellings", "비슷한 표기"), &near[..])
        }
        _ => (t!("Frequent words", "자주 나온 낱말"), suggested),
    };
    let chip = |word: &String| {
        let word = AttrValue::from(word.clone());
        button("chip", word.clone(), onword.reform(move |()| word.clone()))
    };
    let Some(question) = question else { return frequent.show(|_| Html::default()) };
    let (sum, nearest) =
        (written(&question), neighbors.tables().map(|report| report.main().clone()));
    let bars = neighbors.show(|report| ranking_bars(report.main(), "similarity", BARS, &workspace));
    let words_shown = nearest.iter().flat_map(|table| table.text("word").iter().take(BARS));
    let marked = Vec::from_iter([&question.word].into_iter().chain(words_shown).cloned());
    html! {
        <>
            <Question question={question.clone()} onask={ask.reform(Some)} />
            <div class="row"><span class="hint">{ label }</span>{ for words.iter().map(chip) }</div>
            <div class="split beside-map">
                <Card title={t!("Nearest to {sum}", "‘{sum}’에 가까운 낱말")}>{ bars }<Refine word={question.word.clone()} /></Card>
                // The worker takes one task at a time, and a map may be long in the making.
                if neighbors.answer.is_some() { <WordMap {marked} onword={&onword} /> }
            </div>
            { nearest.map(|table| all_nearest(table, onword.clone())) }
        </>
    }
}

fn all_nearest(table: Shared<Table>, onword: Callback<AttrValue>) -> Html {
    let title = t!("The 100 nearest", "가까운 낱말 100개");
    let action = word_action(t!("Neighbours", "이웃 보기"), &table, onword);
    html! { <Card title={&title}><Grid {title} {table} ranked=true {action} /></Card> }
}

/// The words between commas.
fn list(typed: &str) -> Vec<String> {
    typed.split(',').map(str::trim).filter(|word| !word.is_empty()).map(String::from).collect()
}

fn about(word: &str) -> NeighborsRequest {
    NeighborsRequest { word: word.into(), ..Default::default() }
}

fn written(question: &NeighborsRequest) -> String {
    let minus = question.minus.iter().map(|word| format!(" − {word}"));
    let plus = question.plus.iter().map(|word| format!(" + {word}"));
    [question.word.clone()].into_iter().chain(minus).chain(plus).collect()
}

#[derive(PartialEq, Properties)]
struct QuestionProps {
    question: NeighborsRequest,
    onask: Callback<NeighborsRequest>,
}

/// Waits for Enter, since a syllable that is half typed is in no model.
#[component]
fn Question(QuestionProps { question, onask }: &QuestionProps) -> Html {
    let fields = [
        use_state(AttrValue::default),
        use_state(AttrValue::default),
        use_state(AttrValue::default),
    ];
    let shown = fields.clone();
    use_effect_with(question.clone(), move |question| {
        let texts = [question.word.clone(), question.minus.join(", "), question.plus.join(", ")];
        shown.iter().zip(texts).for_each(|(field, text)| field.set(text.into()));
    });
    let [word, minus, plus] = fields.each_ref().map(bind);
    let typed = NeighborsRequest { minus: list(&minus.0), plus: list(&plus.0), ..about(&word.0) };
    let onsubmit = onask.reform(move |event: SubmitEvent| {
        event.prevent_default();
        typed.clone()
    });
    html! {
        <form class="toolbar question" role="search" {onsubmit}>
            { search(t!("Word", "낱말"), word) }
            <button class="button primary">{ t!("Find", "찾기") }</button>
            <details>
                <summary>{ t!("Analogy", "빼고 더하기") }</summary>
                <div class="row">
                    { "−" }{ search(t!("Word to take away", "뺄 낱말"), minus) }
                    { "+" }{ search(t!("Word to add", "더할 낱말"), plus) }
                </div>
            </details>
        </form>
    }
}
