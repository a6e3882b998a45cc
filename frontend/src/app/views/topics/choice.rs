use natmal_core::table::Table;
use yew::prelude::*;

use crate::{
    charts::{Curve, Series},
    state::Shared,
    ui::{Card, Grid, columns},
};

pub fn card(compared: &Shared<Table>) -> Html {
    let title = t!("How many topics?", "토픽은 몇 개가 알맞을까");
    let hint = t!(
        "Higher coherence means topics that read better; lower perplexity means that held-out documents are predicted better.",
        "일관성은 높을수록 토픽을 읽기 쉽고, 혼란도는 낮을수록 따로 떼어 둔 문서를 잘 예측합니다."
    );
    let labels = Vec::from_iter(
        compared.integers("topics").iter().map(|topics| AttrValue::from(topics.to_string())),
    );
    let marked = compared.integers("suggested").iter().position(|&is_suggested| is_suggested == 1);
    let curve = |column| {
        let name = columns::describe(column).0;
        let series = vec![Series { name: name.clone(), values: compared.reals(column).to_vec() }];
        html! { <Curve title={name} labels={labels.clone()} {series} zoomed=true {marked} /> }
    };
    html! {
        <Card title={&title} {hint}>
            <div class="halves">{ curve("c_v") }{ curve("perplexity") }</div>
            <details>
                <summary>{ t!("The figures", "수치 보기") }</summary>
                <Grid {title} table={compared.clone()} columns={&["topics", "c_v", "npmi", "perplexity"][..]} />
            </details>
        </Card>
    }
}
