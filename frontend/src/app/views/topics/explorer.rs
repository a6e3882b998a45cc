//! All topics at a glance, and the chosen one in depth.

use std::collections::BTreeMap;

use natmal_core::{
    study::{NameTopicsRequest, Request, TopicTable},
    table::{Table, Values},
};
use natmal_frontend::{Outcome, Task};
use yew::{platform::spawn_local, prelude::*};

use super::{documents::Documents, words::Words};
use crate::{
    browser::files::save,
    charts::{Bubble, Bubbles},
    engine,
    state::{Shared, use_report, use_workspace},
    ui::{
        Card,
        controls::{bind, button},
        downloads, entry,
        layout::notice,
    },
    wording::percent,
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub summary: Shared<Table>,
}

#[component]
pub fn Explorer(Props { summary }: &Props) -> Html {
    let has_text = use_workspace().has_text();
    let (topic, choose) = bind(&use_state_eq(|| 1_usize));
    let (word, choose_word) = bind(&use_state_eq(|| None::<AttrValue>));
    let (names, rename) = bind(&use_state_eq(BTreeMap::new));
    let naming = NameTopicsRequest { names: names.clone() };
    let named = use_report((!names.is_empty()).then_some(Request::NameTopics(naming)));
    let summary = named.tables().map_or(summary, |report| report.main());
    let spread = use_report(
        word.as_ref().map(|word| Request::Topics(TopicTable::Word(word.to_string()).into())),
    );

    let pick = Callback::from({
        let choose_word = choose_word.clone();
        move |index: usize| {
            choose.emit(index + 1);
            choose_word.emit(None);
        }
    });
    let name = summary.text("name")[topic - 1].clone();
    let rename = rename.reform(move |name| {
        let mut names = names.clone();
        names.insert(topic, name);
        names
    });
    let sizes = spread.tables().map_or(summary, |report| report.main()).reals("share");
    let map_hint = match &word {
        Some(word) => t!(
            "Areas now show how “{word}” is spread over the topics.",
            "지금 원의 넓이는 ‘{word}’이(가) 토픽마다 쓰인 비율입니다."
        ),
        None => t!(
            "Near topics use similar words, and a circle's area is the topic's share.",
            "가까운 토픽은 비슷한 낱말을 쓰고, 원의 넓이는 토픽의 비중입니다."
        ),
    };
    let map_title = t!("Topic map", "토픽 지도");
    html! {
        <>
            <Card title={t!("All topics", "전체 토픽")} tools={button("quiet", t!("Save the model", "모델 저장"), Callback::from(|()| spawn_local(save_model())))}>
                <ol class="topics">for index in 0..summary.rows() { { tile(summary, index, index + 1 == topic, &pick) } }</ol>
                { downloads(&t!("All topics", "전체 토픽"), summary) }
            </Card>
            <div class="halves">
                <Card title={&map_title} hint={map_hint}>
                    <Bubbles title={map_title} bubbles={bubbles(summary, sizes)} chosen={topic - 1} onpick={pick} />
                </Card>
                <Words {topic} {word} onword={choose_word}>
                    { entry(t!("Name", "이름"), AttrValue::default(), (name, rename)) }
                </Words>
            </div>
            if has_text {
                <Documents {topic} />
            } else {
                { notice(t!("Paste or drop a text to see which of these topics its documents are about.", "글을 붙여 넣거나 파일을 끌어다 놓으면 문서마다 어떤 토픽을 다루는지 볼 수 있습니다."), Html::default()) }
            }
        </>
    }
}

fn tile(summary: &Table, index: usize, is_chosen: bool, pick: &Callback<usize>) -> Html {
    let Some(Values::Words(words)) = summary.column("words") else { return Html::default() };
    html! {
        <li>
            <button type="button" aria-pressed={is_chosen.to_string()} onclick={pick.reform(move |_| index)}>
                <span class="numeral">{ index + 1 }</span>
                <strong>{ &summary.text("name")[index] }</strong>
                <span class="share">{ percent(summary.reals("share")[index]) }</span>
                <span class="hint">{ words[index].join(" ") }</span>
            </button>
        </li>
    }
}

fn bubbles(summary: &Table, sizes: &[f64]) -> Vec<Bubble> {
    let bubble = |(index, &share): (usize, &f64)| Bubble {
        place: [summary.reals("x")[index], summary.reals("y")[index]],
        share,
        label: (index + 1).to_string().into(),
        name: format!("{} {} {}", index + 1, summary.text("name")[index], percent(share)).into(),
    };
    sizes.iter().enumerate().map(bubble).collect()
}

async fn save_model() {
    if let Ok(Outcome::File(bytes)) = engine::perform(Task::SaveTopics, Vec::new(), &drop).await {
        save("topics.natmal", &bytes);
    }
}
