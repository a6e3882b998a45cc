use natmal_core::{
    study::TrainTopicsRequest,
    topics::{Settings, candidates},
};
use yew::prelude::*;

use crate::{
    browser::text,
    state::{training::MEMORY, use_fragment},
    ui::{
        controls::{button, number},
        entry,
        layout::{failure, settings},
    },
    wording::worded,
};

const USUAL_RANGE: &str = "5-30:5";

/// The training that the address asks for, unless it can't be understood, and its controls.
#[hook]
pub fn use_training() -> (Option<TrainTopicsRequest>, Html) {
    let (fragment, usual) = (use_fragment(), Settings::default());
    let topics = fragment.setting("topics", usual.topics.to_string());
    let iterations = fragment.setting("iterations", usual.iterations);
    let min_count = fragment.setting("topic-min-count", usual.min_count as usize);
    let seed = fragment.setting("seed", usual.seed as usize);
    let [alpha, eta] = ["alpha", "eta"].map(|key| fragment.setting(key, String::new()));

    let numbers = candidates(&topics.0);
    let request = numbers.as_ref().ok().map(|numbers| {
        TrainTopicsRequest {
            settings: Settings {
                iterations: iterations.0,
                alpha: prior(&alpha.0),
                eta: prior(&eta.0),
                min_count: min_count.0 as u64,
                seed: seed.0 as u64,
                ..usual
            },
            device: fragment.choice("device").0,
            name: "topics".into(),
            memory: Some(MEMORY),
            ..Default::default()
        }
        .with_topics(numbers)
    });
    let compare = topics.1.reform(|()| USUAL_RANGE.to_owned());
    let learnt = || t!("Learnt", "학습함");
    let controls = html! {
        <>
            <div class="toolbar inline-fields">
                { entry(t!("Topics", "토픽 수"), t!("12, or 5-30:5", "12 또는 5-30:5"), topics) }
                { button("button", t!("Help me choose", "알맞은 수 찾기"), compare) }
                { settings(html! {
                    <>
                        { number(t!("Iterations", "반복 횟수"), 1, iterations) }
                        { number(t!("Lowest count", "최소 빈도"), 1, min_count) }
                        { entry(t!("Document prior α", "문서 사전값 α"), learnt(), alpha) }
                        { entry(t!("Word prior η", "낱말 사전값 η"), learnt(), eta) }
                        { number(t!("Seed", "시드"), 0, seed) }
                    </>
                }) }
            </div>
            if let Err(error) = &numbers { { failure(worded(error), Html::default()) } }
        </>
    };
    (request, controls)
}

/// What isn't a number becomes one that the study refuses, with the range that it allows.
fn prior(typed: &str) -> Option<f64> {
    let number = text::number(&typed.replace(',', "."));
    (!typed.is_empty()).then(|| number.unwrap_or(0.0))
}
