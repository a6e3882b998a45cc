//! The Models view's card that trains word vectors on the loaded text.

use natmal_core::{
    embedding::{Choices, Method, Settings},
    study::{Basis, TrainRequest},
};
use strum::VariantArray;
use yew::prelude::*;

use crate::{
    browser::files,
    state::{
        Action, Fragment, Shared,
        link::Link,
        model::{Change, Source, Step},
        reading::reading,
        training::{MEMORY, Trained, Training},
        use_fragment, use_workspace,
    },
    ui::{
        Card,
        controls::{button, number, optional_number, select},
        layout::{hint, settings},
        reported::notes,
    },
    wording::file_size,
};

const NAME: &str = "vectors";

#[component]
pub fn Trainer() -> Html {
    let (workspace, fragment) = (use_workspace(), use_fragment());
    let (choices, controls) = choices(&fragment);
    let method = fragment.choice::<Method>("trainer");
    let purpose = purpose(method.0);
    let methods = Method::VARIANTS.iter().map(|&method| (method, method_name(method)));
    let address = fragment.clone();
    let basis = Basis {
        reading: reading(&fragment, &workspace.dictionary),
        scope: workspace.scope.clone(),
    };
    let start = workspace.on(move |()| {
        let device = address.choice("device").0;
        let request = TrainRequest { choices, device, name: NAME.into(), memory: Some(MEMORY) };
        let training = Training { request, basis: basis.clone() };
        Link::remove_from(&address);
        Action::Model(Change::Want(Ok(Source::Text(training.into()))))
    });
    let outcome = match &workspace.model.open {
        Some(Source::Trained(trained)) => outcome(trained, &fragment),
        _ => Html::default(),
    };
    let title = t!("Train word vectors on your text", "내 글로 낱말 벡터 학습하기");
    if !workspace.has_text() {
        let why = t!(
            "Paste text or drop a file, and this page can learn vectors from it.",
            "글을 붙여 넣거나 파일을 끌어다 놓으면 이 페이지에서 바로 벡터를 학습할 수 있습니다."
        );
        return html! { <Card {title}>{ hint(why) }{ outcome }</Card> };
    }
    let is_training = workspace.model.step == Some(Step::Training);
    html! {
        <Card {title}>
            <div class="fields">
                { select(t!("Method", "학습 방법"), methods, method) }
                <button type="button" class="button primary" disabled={is_training} onclick={start.reform(drop)}>
                    { if is_training { t!("Training…", "학습하는 중…") } else { t!("Train", "학습하기") } }
                </button>
            </div>
            { hint(purpose) }
            { settings(controls) }
            if !is_training { { outcome } }
        </Card>
    }
}

/// What the address asks for, and its controls.
fn choices(fragment: &Fragment) -> (Choices, Html) {
    let usual = Settings::default();
    let [dim, epochs, min_count] =
        ["dim", "epochs", "vector-min-count"].map(|key| fragment.setting(key, 0));
    let window = fragment.setting("vector-window", usual.window);
    let negative = fragment.setting("negative", usual.negative);
    let seed = fragment.setting("seed", usual.seed as usize);
    let given = |number: usize| (number > 0).then_some(number);
    let choices = Choices {
        method: fragment.choice("trainer").0,
        dim: given(dim.0),
        window: Some(window.0),
        negative: Some(negative.0),
        sample: None,
        epochs: given(epochs.0),
        min_count: given(min_count.0).map(|count| count as u64),
        seed: Some(seed.0 as u64),
    };
    let controls = html! {
        <>
            { optional_number(t!("Dimensions", "차원"), dim) }
            { optional_number(t!("Epochs", "반복 횟수"), epochs) }
            { optional_number(t!("Lowest count", "최소 빈도"), min_count) }
            { number(t!("Window", "문맥 창"), 1, window) }
            { number(t!("Negative samples", "부정 표본 수"), 1, negative) }
            { number(t!("Seed", "시드"), 0, seed) }
        </>
    };
    (choices, controls)
}

fn outcome(trained: &Shared<Trained>, fragment: &Fragment) -> Html {
    let (kept, size) = (trained.clone(), file_size(trained.file.size()));
    let save =
        move |()| files::save_blob(&Source::Trained(kept.clone()).file_name(), kept.file.clone());
    html! {
        <>
            <div class="row">
                { button("button", t!("Download the model ({size})", "모델 내려받기({size})"), save.into()) }
                <a class="button" href={fragment.href("view", "vectors")}>
                    { t!("Explore the vectors", "벡터 살펴보기") }
                </a>
                { hint(t!("It is saved with this study.", "이 연구와 함께 저장됩니다.")) }
            </div>
            { notes(&trained.notes) }
        </>
    }
}

pub fn method_name(method: Method) -> AttrValue {
    match method {
        Method::SkipGram => "Skip-gram",
        Method::Cbow => "CBOW",
        Method::FastText => "fastText",
        Method::Doc2VecDm => "Doc2Vec DM",
        Method::Doc2VecDbow => "Doc2Vec DBOW",
    }
    .into()
}

fn purpose(method: Method) -> AttrValue {
    match method {
        Method::SkipGram => t!(
            "Learns each word from the words around it. A good first choice.",
            "곁에 나오는 낱말로 각 낱말을 배웁니다. 처음에는 이 방법이 알맞습니다."
        ),
        Method::Cbow => t!(
            "Guesses each word from the mean of those around it. It needs more text.",
            "곁에 나오는 낱말의 평균으로 가운데 낱말을 맞힙니다. 글이 많아야 잘 배웁니다."
        ),
        Method::FastText => t!(
            "Learns spellings too, so a typo or an unseen word also gets a vector.",
            "자모 단위의 철자도 배워서 오타나 처음 보는 낱말에도 벡터를 줍니다."
        ),
        Method::Doc2VecDm => t!(
            "CBOW that also learns to give any document a vector.",
            "CBOW에 더해 문서마다 벡터를 주는 법도 배웁니다."
        ),
        Method::Doc2VecDbow => t!(
            "Skip-gram that also learns to give any document a vector.",
            "Skip-gram에 더해 문서마다 벡터를 주는 법도 배웁니다."
        ),
    }
}
