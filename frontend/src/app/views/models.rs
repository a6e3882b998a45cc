use natmal_core::{study::Request, table::Table};
use yew::prelude::*;

use super::{
    training::{Trainer, method_name},
    use_pick,
};
use crate::{
    charts::{Curve, Series},
    state::{
        Action, Shared,
        link::Link,
        model::{Change, Source, Step},
        use_fragment, use_report, use_workspace,
    },
    ui::{
        Card,
        controls::{button, file_button},
        downloads,
        layout::{empty, heading, hint},
        reported::placeholder,
    },
    wording::grouped,
};

const RECIPE: &str = "natmal train embeddings news.xlsx -o news.natmal\n\
    natmal share news.natmal --to site --url https://example.org/natmal/";

pub fn view() -> Html {
    let reading = t!(
        "A model holds what was learnt from a corpus, and how; a loss that falls and levels off means that training has settled.",
        "모델에는 말뭉치에서 배운 내용과 학습 조건이 담겨 있습니다. 손실이 내려가다 평평해지면 학습이 자리를 잡은 것입니다."
    );
    html! { <>{ heading(t!("Models", "모델"), reading) }<Trainer /><NeedsModel><Inspection /></NeedsModel></> }
}

pub fn want_bundled() -> Action {
    Action::Model(Change::Want(Ok(Source::Bundled)))
}

/// Opens the bundled vectors once they are needed, unless the user has named a model of their own.
#[hook]
pub fn use_bundled_vectors(are_needed: bool) {
    let (workspace, fragment) = (use_workspace(), use_fragment());
    let model = &workspace.model;
    let has_none = model.open.is_none() && model.step.is_none() && Link::of(&fragment).is_none();
    let want = workspace.on(|()| want_bundled());
    use_effect_with(are_needed, move |&are_needed| {
        _ = (are_needed && has_none).then(|| want.emit(()))
    });
}

/// Shows its children, anew for each model, under the model's name; or else how to get one.
#[component]
pub fn NeedsModel(props: &html::ChildrenProps) -> Html {
    let (workspace, pick) = (use_workspace(), use_pick());
    if workspace.model.open.is_none() && workspace.model.step == Some(Step::Opening) {
        return placeholder();
    }
    let Some(source) = &workspace.model.open else {
        let why = t!(
            "No model is open. Follow a model's link, or drop a .natmal, .vec or .bin file anywhere.",
            "열린 모델이 없습니다. 모델 링크를 열거나 .natmal, .vec, .bin 파일을 아무 곳에나 끌어다 놓으세요."
        );
        return html! {
            <div class="card">
                { empty(why, html! { <>{ file_button(t!("Open a model", "모델 열기"), pick) }{ button("button", t!("Use the bundled vectors", "기본 벡터 쓰기"), workspace.on(|()| want_bundled())) }</> }) }
                <div class="recipe">
                    { hint(t!(
                        "The natmal program trains on larger texts too, and makes a link to the model:",
                        "natmal 프로그램으로는 더 큰 글도 학습하고 모델 링크도 만들 수 있습니다."
                    )) }
                    <code>{ RECIPE }</code>
                </div>
            </div>
        };
    };
    let origin = match source {
        Source::Text(_) | Source::Trained(_) => {
            t!("trained here on your text", "이 페이지에서 내 글로 학습함")
        }
        Source::Link(link) => {
            let host = &link.host;
            t!("from {host}, SHA-256 verified", "{host}에서 받음, SHA-256 확인됨")
        }
        Source::File(_) => t!("from this device", "이 기기의 파일"),
        Source::Bundled => t!(
            "Korean vectors that come with natmal, learnt from press releases and Wikipedia",
            "보도 자료와 위키백과로 학습한 기본 한국어 벡터"
        ),
    };
    html! {
        <>
            <p key="name" class="hint"><span class="badge">
                { source.file_name() }</span>{ " " }{ origin }
            </p>
            <super::study_bar::OutdatedVectors key="outdated" />
            <div key={workspace.model.revision} class="stack">{ props.children.clone() }</div>
        </>
    }
}

#[component]
fn Inspection() -> Html {
    let pick = use_pick();
    use_report(Some(Request::Inspect)).show(|report| {
        let (facts, curve) = (report.main(), &report.tables[1]);
        let facts = facts.text("field").iter().zip(facts.text("value"));
        html! {
            <div class="split">
                <Card title={t!("The model", "모델 정보")} tools={file_button(t!("Open another", "다른 모델 열기"), pick)}>
                    <dl class="facts">for (field, value) in facts { { fact(field, value) } }</dl>
                    { downloads(&t!("The model", "모델 정보"), report.main()) }
                </Card>
                if curve.rows() > 0 { <div>{ loss(curve) }</div> }
            </div>
        }
    })
}

fn loss(curve: &Shared<Table>) -> Html {
    let title = t!("Loss through training", "학습 곡선");
    let labels = Vec::from_iter(
        curve.reals("progress").iter().map(|share| format!("{:.0}%", share * 100.0).into()),
    );
    let series = |(name, column)| Series { name, values: curve.reals(column).to_vec() };
    let mut series =
        [(t!("Loss", "손실"), "loss"), (t!("Validation loss", "검증 손실"), "validation")]
            .map(series)
            .to_vec();
    series.retain(|series| !series.values.is_empty());
    html! { <Card title={&title}><Curve {title} {labels} {series} table={curve.clone()} /></Card> }
}

fn fact(field: &str, value: &str) -> Html {
    let name = match field {
        "name" => t!("Name", "이름"),
        "kind" => t!("Kind", "종류"),
        "format" => t!("Format", "파일 형식"),
        "words" => t!("Words", "낱말 수"),
        "subwords" => t!("Subwords", "철자 조각 수"),
        "dim" => t!("Dimensions", "차원"),
        "precision" => t!("Precision", "정밀도"),
        "licence" => t!("Licence", "이용 허락"),
        "documents" => t!("Documents", "학습한 문서 수"),
        "tokens" => t!("Tokens", "학습한 토큰 수"),
        "method" => t!("Method", "학습 방법"),
        "epochs" => t!("Epochs", "반복 횟수"),
        "window" => t!("Window", "문맥 창"),
        "negative" => t!("Negative samples", "부정 표본 수"),
        "sample" => t!("Subsampling", "고빈도 솎기"),
        "min_count" => t!("Lowest count", "최소 빈도"),
        "seed" => t!("Seed", "시드"),
        "tokenizer" => t!("Tokenizer", "나누는 방법"),
        "discover" => t!("New words found", "새 낱말 찾기"),
        "firm_words" => t!("Firm new words", "확실한 새 낱말"),
        "other_words" => t!("Other new words", "그 밖의 새 낱말"),
        "tags" => t!("Parts of speech", "품사"),
        "min_length" => t!("Fewest characters", "최소 글자 수"),
        "default_stopwords" => t!("Default stopwords", "기본 불용어"),
        "stopwords" => t!("Stopwords", "불용어"),
        "whole" => t!("Words kept whole", "나누지 않는 낱말"),
        "synonyms" => t!("Synonyms", "동의어"),
        "rejected" => t!("Rejected words", "뺀 새 낱말"),
        "hanja" => t!("Hanja as words", "한자를 낱말로"),
        "topics" => t!("Topics", "토픽 수"),
        "iterations" => t!("Iterations", "반복 횟수"),
        "alpha" => t!("Given α", "지정한 α"),
        "mean_alpha" => t!("Mean document prior α", "문서 사전값 α의 평균"),
        "eta" => t!("Word prior η", "낱말 사전값 η"),
        "vocab" => t!("Pieces", "어휘 수"),
        "parameters" => t!("Weights", "가중치 수"),
        "cell" => t!("Cell", "셀"),
        "layers" => t!("Layers", "층 수"),
        "hidden" => t!("Hidden units", "은닉 유닛 수"),
        "encoder" => t!("Encoder", "인코더"),
        "attention" => t!("Attention", "어텐션"),
        "copy" => t!("Copying", "본문 복사"),
        "tied" => t!("Tied embeddings", "임베딩 공유"),
        "pieces" => t!("Text cut into", "어휘 단위"),
        "max_input" => t!("Tokens read", "읽는 토큰 수"),
        "max_output" => t!("Most tokens written", "쓰는 토큰 수 한도"),
        "batch" => t!("Batch", "배치 크기"),
        "dropout" => t!("Dropout", "드롭아웃"),
        "rate" => t!("Learning rate", "학습률"),
        "sampled" => t!("Sampled softmax", "표본 소프트맥스"),
        "steps" => t!("Steps", "학습 단계 수"),
        "validation_loss" => t!("Lowest validation loss", "최저 검증 손실"),
        "loss" => t!("Final loss", "마지막 손실"),
        _ => field.to_owned().into(),
    };
    let value = match (field, value) {
        (
            "words" | "subwords" | "documents" | "tokens" | "vocab" | "parameters" | "steps",
            count,
        ) => grouped(count).into(),
        ("kind", "embeddings") => t!("Word vectors", "낱말 벡터"),
        ("kind", "topics") => t!("Topics", "토픽"),
        ("kind", "seq2seq") => t!("Encoder-decoder", "인코더-디코더"),
        ("kind", "tagger") => t!("Tagger", "형태소 분석"),
        ("method", name) if let Ok(method) = name.parse() => method_name(method),
        (_, "true") => t!("Yes", "예"),
        (_, "false") => t!("No", "아니요"),
        _ => AttrValue::from(value.to_owned()),
    };
    html! { <div><dt>{ name }</dt><dd>{ value }</dd></div> }
}
