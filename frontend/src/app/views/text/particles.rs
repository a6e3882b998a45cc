use natmal_core::{
    study::{ParticlesRequest, Request},
    table::Table,
    tokenize::ParticleClass,
};
use yew::prelude::*;

use crate::{
    charts::{Bar, Bars},
    state::{use_fragment, use_report},
    ui::{Card, Grid, controls::segments, passage::tone},
    wording::{language, percent},
};

#[component]
pub fn Particles() -> Html {
    let published = use_fragment().setting("endings", false);
    let particles = use_report(Some(Request::Particles(ParticlesRequest {
        published: published.0,
        top: None,
    })));
    let hint = match published.0 {
        false => t!(
            "Only what is analysed as a particle counts, so 먹는 and 국가 hold none.",
            "조사로 분석된 것만 셉니다. ‘먹는’의 ‘는’이나 ‘국가’의 ‘가’는 세지 않습니다."
        ),
        true => t!(
            "As published: each eojeol's longest ending that is spelt like a particle counts.",
            "원 논문의 방식입니다. 어절 끝에서 조사와 글자가 같은 가장 긴 부분을 셉니다."
        ),
    };
    let forms =
        [(false, t!("By analysis", "형태소 기준")), (true, t!("By ending", "어절 끝 기준"))];
    let title = t!("Particles", "조사");
    let results = particles.show(|report| html! {
        <div class="split">
            <Bars title={t!("Particles by class", "갈래별 조사 비율")} bars={class_bars(&report.tables[1])} table={report.tables[1].clone()} />
            <div class="short"><Grid title={&title} table={report.main().clone()} /></div>
        </div>
    });
    let tools = segments(t!("Way of counting", "세는 방식"), forms, published);
    html! { <Card {title} {hint} {tools}>{ results }</Card> }
}

fn class_bars(classes: &Table) -> Vec<Bar> {
    let bar = |(name, &share): (&String, &f64)| {
        let class: ParticleClass = name.parse().ok()?;
        Some(Bar {
            label: class.name(language()).into(),
            value: share,
            written: percent(share).into(),
            tone: Some(tone(class)),
        })
    };
    classes.text("class").iter().zip(classes.reals("share")).filter_map(bar).collect()
}
