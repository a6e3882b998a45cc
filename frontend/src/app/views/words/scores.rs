//! Variety, entropy and cohesion.

use natmal_core::{
    study::{Analysis, EntropyCurveRequest, Request, WordsRequest},
    table::Table,
};
use yew::prelude::*;

use crate::{
    charts::{Curve, Series},
    state::{Shared, use_analysis, use_fragment, use_report},
    ui::{
        Card, Grid, columns,
        controls::{bind, number, search},
        layout::settings,
        word_action,
    },
    views::MOST_ROWS,
};

#[component]
pub fn Scores() -> Html {
    // 0 leaves the choice to the study, which asks for less of a short text.
    let min_count = use_fragment().setting("word-count", 0);
    let request = WordsRequest {
        words: Vec::new(),
        min_count: (min_count.0 > 0).then_some(min_count.0 as u64),
        top: Some(MOST_ROWS),
    };
    let scores = use_analysis(Some(Analysis::Words(request)));
    let (typed, onphrase) = bind(&use_state(AttrValue::default));
    let best = scores
        .tables()
        .map(|report| Vec::from_iter(report.main().text("word").iter().take(4).cloned()).join(" "));
    let phrase = if typed.trim().is_empty() { best } else { Some(typed.to_string()) };
    let curve =
        use_report(phrase.map(|phrase| Request::EntropyCurve(EntropyCurveRequest { phrase })));

    let title = t!("Word scores", "낱말 점수");
    let grid = scores.show(|report| {
        let table = report.main().clone();
        let action = word_action(t!("Curve", "곡선 보기"), &table, onphrase.clone());
        html! { <Grid title={&title} {table} ranked=true {action} /> }
    });
    let hint = t!(
        "Entropy stays low inside a word and jumps at its edge, where the next letter is hard to guess.",
        "엔트로피는 낱말 안에서는 낮다가, 이웃 글자를 짐작하기 어려운 낱말의 가장자리에서 치솟습니다."
    );
    let tools = search(t!("Type a phrase", "살펴볼 구절 입력"), (typed, onphrase));
    html! {
        <>
            <Card title={t!("Entropy along a phrase", "구절의 엔트로피 곡선")} {hint} {tools}>
                { curve.show(|report| entropy_curve(report.main())) }
            </Card>
            <Card {title}>
                { grid }
                { settings(number(t!("Lowest count (0 is automatic)", "최소 빈도 (0은 자동)"), 0, min_count)) }
            </Card>
        </>
    }
}

fn entropy_curve(table: &Shared<Table>) -> Html {
    let labels = Vec::from_iter(table.text("character").iter().cloned().map(AttrValue::from));
    let series = ["right_entropy", "left_entropy"]
        .map(|name| Series { name: columns::describe(name).0, values: table.reals(name).to_vec() });
    html! {
        <Curve title={t!("Entropy at each letter", "글자마다의 엔트로피")} {labels} series={series.to_vec()} table={table.clone()} />
    }
}
