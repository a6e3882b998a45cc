use natmal_core::{
    embedding::EmbeddingError,
    study::{Error, NeighborsRequest, Request},
};
use yew::prelude::*;

use super::models::NeedsModel;
use crate::{
    failure::Failure,
    state::{Tables, use_fragment, use_report, use_workspace},
    ui::{
        Card, Grid,
        controls::{bind, button, search},
        layout::heading,
        ranking_bars, word_action,
    },
};

pub fn view() -> Html {
    let reading = t!(
        "Words that are used in the same surroundings have vectors that point the same way: the nearer the similarity is to 1, the more alike their use.",
        "비슷한 문맥에 쓰인 낱말은 벡터가 같은 쪽을 가리킵니다. 유사도가 1에 가까울수록 쓰임이 닮은 낱말입니다."
    );
    html! { <>{ heading(t!("Vectors", "벡터"), reading) }<NeedsModel><Vectors /></NeedsModel></> }
}

#[component]
fn Vectors() -> Html {
    let (workspace, device) = (use_workspace(), use_fragment().choice("device").0);
    let frequent = use_report(Some(Request::ModelWords { top: 10 }));
    let (asked, ask) = bind(&use_state(|| None::<NeighborsRequest>));
    let suggested = frequent.tables().map_or(&[][..], |report| report.main().text("word"));
    let question = asked.or_else(|| suggested.first().map(|word| about(word)));
    let request =
        question.clone().map(|question| NeighborsRequest { top: Some(100), device, ..question });
    let neighbors = use_report(request.map(Request::Neighbors));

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
    let results = |report: &Tables| {
        let (table, sum) = (report.main().clone(), written(&question));
        let title = t!("The 100 nearest", "가까운 낱말 100개");
        let action = word_action(t!("Neighbours", "이웃 보기"), &table, onword.clone());
        html! {
            <div class="split">
                <Card title={t!("Nearest to {sum}", "‘{sum}’에 가까운 낱말")}>
                    { ranking_bars(&table, "similarity", 20, &workspace) }
                </Card>
                <Card title={&title}><Grid {title} {table} ranked=true {action} /></Card>
            </div>
        }
    };
    html! {
        <>
            <Question question={question.clone()} onask={ask.reform(Some)} />
            <div class="row"><span class="hint">{ label }</span>{ for words.iter().map(chip) }</div>
            { neighbors.show(results) }
        </>
    }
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
    let list = |typed: &str| {
        typed.split(',').map(str::trim).filter(|word| !word.is_empty()).map(String::from).collect()
    };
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
