//! A topic's words by relevance, or those that tell all topics apart.

use natmal_core::{
    study::{Request, TopicTable, TopicsRequest},
    table::Table,
};
use yew::prelude::*;

use crate::{
    charts::{Bar, Bars},
    state::{Action, Shared, use_fragment, use_report, use_workspace},
    ui::{
        Card, Refine,
        controls::{button, segments, slider},
    },
    views::keywords::use_relate,
    wording::grouped,
};

const SHOWN: usize = 15;
const MOST_SHOWN: usize = 30;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub topic: usize,
    pub word: Option<AttrValue>,
    pub onword: Callback<Option<AttrValue>>,
    /// The control that names the topic.
    pub children: Html,
}

#[component]
pub fn Words(Props { topic, word, onword, children }: &Props) -> Html {
    let (workspace, fragment, relate) = (use_workspace(), use_fragment(), use_relate());
    let relevance = fragment.real_setting("relevance", 0.6);
    let is_salient = fragment.setting("salient", false);
    let shows_more = fragment.setting("more-words", false);
    let show = if is_salient.0 {
        TopicTable::Salient
    } else {
        TopicTable::Words { relevance: relevance.0 }
    };
    let top = Some(if shows_more.0 { MOST_SHOWN } else { SHOWN });
    let words = use_report(Some(Request::Topics(TopicsRequest {
        topic: Some(*topic),
        top,
        ..show.into()
    })));

    let title = match is_salient.0 {
        true => t!("Words that tell topics apart", "토픽을 가르는 낱말"),
        false => t!("Words of topic {topic}", "{topic}번 토픽의 낱말"),
    };
    let scopes = [(false, t!("This topic", "이 토픽")), (true, t!("All topics", "모든 토픽"))];
    let more = if shows_more.0 {
        t!("Show fewer", "줄여 보기")
    } else {
        t!("Show more", "더 보기")
    };
    let ways_on = |word: &AttrValue| {
        let (first, second) = (word.clone(), word.clone());
        html! {
            <>
                { button("link", t!("Sentences with “{word}”", "‘{word}’이(가) 쓰인 문장"), workspace.on(move |()| Action::sentences(first.clone()))) }
                { button("link", t!("Related words", "연관어 찾기"), relate.reform(move |()| second.clone())) }
            </>
        }
    };
    html! {
        <Card title={&title} tools={segments(t!("Words of", "낱말의 범위"), scopes, is_salient.clone())}>
            if !is_salient.0 {
                <div class="topic-controls">
                    { children.clone() }
                    { slider(t!("Relevance λ", "관련도 λ"), [t!("Only here", "여기에만"), t!("Frequent", "자주")], relevance) }
                </div>
            }
            { words.show(|report| bars(&title, report.main(), word, onword)) }
            <div class="row word-actions">
                { button("link", more, shows_more.1.reform(move |()| !shows_more.0)) }
                { word.as_ref().map(ways_on) }
            </div>
            if let Some(word) = word { <Refine {word} /> }
        </Card>
    }
}

fn bars(
    title: &AttrValue,
    table: &Shared<Table>,
    word: &Option<AttrValue>,
    onword: &Callback<Option<AttrValue>>,
) -> Html {
    let (totals, is_of_a_topic) = (table.integers("total"), table.column("count").is_some());
    let counts = if is_of_a_topic { table.integers("count") } else { totals };
    let bar = |(word, &count): (&String, &i64)| Bar {
        label: word.clone().into(),
        value: count as f64,
        written: grouped(count).into(),
        tone: None,
    };
    let bars = Vec::from_iter(table.text("word").iter().zip(counts).map(bar));
    let words = Vec::from_iter(bars.iter().map(|bar| bar.label.clone()));
    let chosen = words.iter().position(|each| Some(each) == word.as_ref());
    let onpick = onword.reform(move |row: usize| (chosen != Some(row)).then(|| words[row].clone()));
    let wholes = Vec::from_iter(totals.iter().map(|&total| total as f64));
    let names = is_of_a_topic.then(|| {
        [t!("Count in this topic", "이 토픽에서의 빈도"), t!("In the whole text", "글 전체의 빈도")]
    });
    html! { <Bars {title} {bars} {wholes} {names} {chosen} {onpick} table={table.clone()} /> }
}
