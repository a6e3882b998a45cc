//! A few sentences in three dimensions, before and after the change of basis.

use natmal_core::{
    study::{PictureRequest, Request},
    table::Table,
};
use yew::prelude::*;

use crate::{
    charts::{Arrows, Frame, Turn},
    state::{Tables, use_report, use_workspace},
    ui::{
        Card,
        controls::{bind, button, lines},
    },
};

const EXAMPLE: &str = "강아지가 공원에서 달린다\n고양이가 마당에서 뛴다\n은행이 금리를 올렸다";

#[component]
pub fn Picture() -> Html {
    // A single document has nothing else to be compared with but its own sentences.
    let is_alone = use_workspace().documents == Some(Ok(1));
    let (asked, ask) = bind(&use_state(|| AttrValue::from(if is_alone { "" } else { EXAMPLE })));
    let (typed, ontyped) = bind(&use_state(|| asked.clone()));
    let sentences = asked.lines().map(str::trim).filter(|line| !line.is_empty()).map(String::from);
    let picture =
        use_report(Some(Request::Picture(PictureRequest { sentences: sentences.collect() })));
    let turn = use_reducer(Turn::default);
    let show = ontyped.clone();
    use_effect_with(picture.tables().map(|report| report.main().clone()), move |sentences| {
        sentences.iter().for_each(|table| show.emit(table.text("text").join("\n").into()));
    });

    let title = t!("How meaning brings sentences together", "뜻을 더하면 가까워지는 문장들");
    let draw = |report: &Tables| {
        let (sentences, axes) = (report.main(), &report.tables[1]);
        let panel = |when: &str, title: AttrValue| {
            let names = axes.text("word").iter().map(|word| AttrValue::from(word.clone()));
            html! {
                <figure>
                    <figcaption>{ &title }</figcaption>
                    <Arrows {title} vectors={places(sentences, when)} axes={Vec::from_iter(names.zip(places(axes, when)))} turn={turn.clone()} />
                </figure>
            }
        };
        html! {
            <Frame title={&title} class="stack" table={report.tables[2].clone()}>
                <div class="abreast">
                    { panel("before", t!("Before: each word is an axis of its own", "바꾸기 전: 낱말마다 축이 따로 있습니다")) }
                    { panel("after", t!("After: like words point the same way", "바꾼 뒤: 닮은 낱말은 같은 쪽을 가리킵니다")) }
                </div>
                <div class="abreast">
                    <ol class="numbered">for (index, text) in sentences.text("text").iter().enumerate() { <li>{ disc(index as i64 + 1) }{ text }</li> }</ol>
                    { cosines(&report.tables[2]) }
                </div>
            </Frame>
        }
    };
    let hint = t!(
        "A sentence is the sum of its words' axes, and the smaller the angle between two, the more alike they are. Drag to turn.",
        "문장은 낱말 축을 더한 화살표이고, 두 화살표 사이의 각이 작을수록 비슷합니다. 끌어서 돌려 보세요."
    );
    let text = typed.clone();
    html! {
        <Card title={&title} {hint}>
            { picture.show(draw) }
            <details>
                <summary>{ t!("Other sentences", "다른 문장으로 보기") }</summary>
                <div class="entries">
                    { lines(t!("Up to six sentences, one a line", "한 줄에 한 문장씩, 여섯 문장까지"), AttrValue::default(), (typed, ontyped)) }
                    <div class="row">
                        { button("button", t!("Draw", "그리기"), ask.reform(move |()| text.clone())) }
                        { button("button", t!("The text's first sentences", "내 글의 첫 문장들"), ask.reform(|()| AttrValue::default())) }
                    </div>
                </div>
            </details>
        </Card>
    }
}

fn places(table: &Table, when: &str) -> Vec<[f64; 3]> {
    let columns = ["x", "y", "z"].map(|axis| table.reals(&format!("{when}_{axis}")));
    (0..table.rows()).map(|row| columns.map(|column| column[row])).collect()
}

fn disc(number: i64) -> Html {
    html! { <span class={classes!("disc", format!("tone-{}", number - 1))}>{ number }</span> }
}

fn cosines(table: &Table) -> Html {
    let pair = |row: usize| {
        let (before, after) = (table.reals("before")[row], table.reals("after")[row]);
        html! {
            <li>
                { disc(table.integers("doc")[row]) }{ disc(table.integers("other")[row]) }
                <span class="hint">{ t!("cosine {before:.2} →", "코사인 {before:.2} →") }</span><b>{ format!("{after:.2}") }</b>
            </li>
        }
    };
    html! { <ul class="numbered">{ for (0..table.rows()).map(pair) }</ul> }
}
