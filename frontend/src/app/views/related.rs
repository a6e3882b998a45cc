//! The Keywords view's panel of a word's related words.

use natmal_core::{
    related::Importance,
    study::{Analysis, Error, KeywordsRequest, RelatedRequest, Request, SelectionError},
    table::{Column, Table},
};
use yew::prelude::*;

use crate::{
    charts::{Measure, Profiles},
    failure::Failure,
    state::{
        Action, Panel, Shared, Tables, Workspace, use_analysis, use_fragment, use_report,
        use_workspace,
    },
    ui::{
        Card, Grid,
        cell::written,
        columns,
        controls::{bind, button, search, segments, select},
        layout::{empty, settings},
        ranking_bars,
    },
    wording::grouped,
};

const MEASURES: [&str; 6] = ["score", "similarity", "importance", "combined", "pmi", "npmi"];
const CHARTED: usize = 12;

#[component]
pub fn Related() -> Html {
    let (workspace, fragment) = (use_workspace(), use_fragment());
    let is_published = fragment.setting("published", false);
    let importance = fragment.choice("importance");
    let request = workspace.keyword.as_ref().map(|word| RelatedRequest {
        word: word.to_string(),
        is_published: is_published.0,
        importance: importance.0,
        top: Some(100),
        device: fragment.choice("device").0,
        ..Default::default()
    });
    let frequent = use_report(Some(Request::Keywords(KeywordsRequest {
        top: Some(10),
        ..Default::default()
    })));
    let related = use_analysis(request.map(Analysis::Related));

    let typed = use_state(AttrValue::default);
    let setter = typed.setter();
    use_effect_with(workspace.keyword.clone(), move |word| {
        setter.set(word.clone().unwrap_or_default())
    });
    let (ask, word) = (workspace.on(Action::Relate), (*typed).clone());
    let onsubmit = ask.reform(move |event: SubmitEvent| {
        event.prevent_default();
        word.clone()
    });
    let (label, words) = match &related.answer {
        Some(Err(Failure::Study(Error::Selection(SelectionError::NotCounted {
            near, ..
        }))))
            if !near.is_empty() =>
        {
            (t!("Near spellings", "비슷한 표기"), &near[..])
        }
        _ => (
            t!("Frequent words", "자주 나온 낱말"),
            frequent.tables().map_or(&[][..], |report| report.main().text("word")),
        ),
    };
    let chip = |word: &String| {
        let word = AttrValue::from(word.clone());
        button("chip", word.clone(), ask.reform(move |()| word.clone()))
    };
    let methods =
        [(false, t!("Recommended", "권장 방식")), (true, t!("As published", "논문 방식"))];
    let parts = [
        (Importance::Both, t!("Titles and bodies", "제목과 본문")),
        (Importance::Body, t!("Bodies alone", "본문만")),
    ];
    html! {
        <>
            <form class="toolbar question" role="search" {onsubmit}>
                { search(t!("Keyword", "키워드"), bind(&typed)) }
                <button class="button primary">{ t!("Find", "찾기") }</button>
                { segments(t!("Method", "방식"), methods, is_published.clone()) }
                { settings(select(t!("Importance from", "중요도를 잴 곳"), parts, importance)) }
            </form>
            <div class="row"><span class="hint">{ label }</span>{ for words.iter().map(chip) }</div>
            if workspace.keyword.is_some() {
                { related.show(|report| results(report, is_published.0, &workspace)) }
            } else {
                <div class="card">{ empty(t!("Type or press a word to find the words that belong with it.", "낱말을 적거나 누르면 그 낱말과 어울리는 연관어를 찾습니다."), Html::default()) }</div>
            }
        </>
    }
}

fn results(report: &Tables, is_published: bool, workspace: &Workspace) -> Html {
    let [best, similar, together, query] = &report.tables[..] else { return Html::default() };
    let (word, docs) =
        (AttrValue::from(query.text("word")[0].clone()), grouped(query.integers("docs")[0]));
    let (title, all) =
        (t!("Words related to “{word}”", "‘{word}’ 연관어"), t!("All figures", "전체 수치"));
    let hint = match is_published {
        true => t!(
            "The 20 words used most like it, by similarity plus importance in the documents that hold it ({docs}).",
            "쓰임이 가장 비슷한 20개 낱말을, 유사도에 이 낱말이 든 문서 {docs}개에서의 중요도를 더해 줄 세웠습니다."
        ),
        false => t!(
            "The score is NPMI, with some weight for similarity and for importance in the documents that hold the word ({docs}).",
            "점수는 NPMI에 유사도와, 이 낱말이 든 문서 {docs}개에서의 중요도를 조금씩 더한 값입니다."
        ),
    };
    let open = both(&word, best, workspace);
    let action = Callback::from({
        let open = open.clone();
        move |row| button("link", t!("Articles", "함께 쓴 글"), open.reform(move |()| row))
    });
    let labels =
        Vec::from_iter(best.text("word").iter().take(CHARTED).cloned().map(AttrValue::from));
    html! {
        <>
            <Card title={&title} {hint}><Profiles {title} {labels} measures={measures(best)} onpick={open} /></Card>
            <div class="halves">
                <Card title={t!("Used similarly", "비슷하게 쓰이는 낱말")} hint={t!("Words that could stand in its place, by the cosine of their vectors.", "같은 자리에 바꿔 쓸 만한 낱말입니다. 벡터의 코사인 순입니다.")}>
                    { ranking_bars(similar, "similarity", 10, workspace) }
                </Card>
                <Card title={t!("Appears with", "함께 나오는 낱말")} hint={t!("Words in the same documents more often than by chance, by NPMI.", "우연보다 자주 같은 문서에 나오는 낱말입니다. NPMI 순입니다.")}>
                    { ranking_bars(together, "npmi", 10, workspace) }
                </Card>
            </div>
            <Card title={&all}><Grid title={all} table={best.clone()} ranked=true {action} /></Card>
        </>
    }
}

/// Opens the documents that hold the query and the word of a row.
fn both(query: &AttrValue, table: &Shared<Table>, workspace: &Workspace) -> Callback<usize> {
    let (query, table) = (query.to_string(), table.clone());
    workspace.on(move |row: usize| {
        Action::Open(Panel::Together([query.clone(), table.text("word")[row].clone()]))
    })
}

fn measures(table: &Table) -> Vec<Measure> {
    let rows = 0..table.rows().min(CHARTED);
    let charted = table.columns.iter().filter(|column| MEASURES.contains(&column.name.as_str()));
    let measure = |column: &Column| Measure {
        name: columns::describe(&column.name).0,
        values: rows
            .clone()
            .map(|row| (table.reals(&column.name)[row], written(column, row).into()))
            .collect(),
    };
    charted.map(measure).collect()
}
