//! Headlines for a pasted article, and what each of their words drew on.

use std::{cell::RefCell, rc::Rc};

use natmal_core::{
    container::Kind,
    study::{GenerateRequest, Request},
    table::{Table, TokenCell},
};
use yew::prelude::*;

use super::{ask, attention, model_name};
use crate::{
    failure::Failure,
    state::{Tables, tagger, use_fragment, use_latest, use_workspace},
    ui::{
        Card,
        controls::{bind, button, lines, number},
        downloads,
        layout::{empty, hint, settings},
        reported,
    },
};

const BUNDLED: &str = "ko-headlines.natmal";
const SAMPLE: &str = include_str!("../../../../assets/sample-article.txt");

thread_local! {
    /// Outlives a change of view.
    static ARTICLE: RefCell<AttrValue> = RefCell::default();
}

/// A headline's row, and the number of one of its words. Both count from 1.
pub type Focus = (i64, Option<i64>);

/// The article that a result is of, which may be a keystroke behind the text area.
type Written = (AttrValue, Result<Tables, Failure>);

#[component]
pub fn Headlines() -> Html {
    let (workspace, fragment) = (use_workspace(), use_fragment());
    let (top, beam) = (fragment.setting("headlines", 4), fragment.setting("beam", 4));
    let (article, attempt) = (use_state(|| ARTICLE.with_borrow(Clone::clone)), use_state(|| 0_u32));
    ARTICLE.set((*article).clone());
    let request = GenerateRequest {
        text: Some(article.to_string()),
        beam: Some(beam.0),
        top: Some(top.0),
        device: fragment.choice("device").0,
        ..GenerateRequest::default()
    };
    // An empty article is asked about too, which fetches the model while the user finds one.
    let model = &workspace.model;
    let question = model.step.is_none().then(|| Rc::new((request, model.revision, *attempt)));
    let answered = use_state(|| (None, None::<Written>));
    let (setter, text) = (answered.setter(), (*article).clone());
    use_latest(question.clone(), |question| async move {
        let Some(asked) = &question else { return };
        let report = write(asked.0.clone()).await;
        setter.set((question, Some((text, report))));
    });

    let is_busy = answered.0 != question;
    let (_, onarticle) = bind(&article);
    let result = match &answered.1 {
        Some((_, Err(failure))) => {
            reported::failed(failure, Callback::from(move |()| attempt.set(*attempt + 1)))
        }
        _ if article.trim().is_empty() => {
            invitation(onarticle.reform(|()| SAMPLE.trim_end().into()))
        }
        Some((article, Ok(report))) if !article.trim().is_empty() => {
            html! { <Results article={article} report={report.clone()} /> }
        }
        _ => reported::placeholder(),
    };
    let name = model_name(model, Kind::Seq2seq);
    html! {
        <div class="split write">
            <section class="card source article">
                { lines(t!("Article", "기사 본문"), t!("Paste the body of an article.", "기사 본문을 붙여 넣으세요."), bind(&article)) }
                <footer class="stack">
                    <p class="hint">
                        <span class="badge">{ name.as_deref().unwrap_or(BUNDLED) }</span>
                        if name.is_none() { { " " }{ t!(
                            "This model learnt from government press releases, and writes like them.",
                            "정부 보도 자료로 학습한 모델이어서 제목도 보도 자료를 닮았습니다."
                        ) } }
                    </p>
                    { settings(html! { <>{ number(t!("Headlines", "제목 수"), 1, top) }{ number(t!("Beam width", "빔 너비"), 1, beam) }</> }) }
                </footer>
            </section>
            <div class="result stack" aria-busy={is_busy.to_string()}>{ result }</div>
        </div>
    }
}

async fn write(request: GenerateRequest) -> Result<Tables, Failure> {
    tagger::ready().await?;
    ask(Request::Generate(request), BUNDLED).await.map(Tables::from)
}

fn invitation(onsample: Callback<()>) -> Html {
    let why = t!(
        "Headlines appear here as soon as there is an article.",
        "본문을 넣으면 바로 여기에 제목이 나타납니다."
    );
    html! { <div class="card">{ empty(why, button("button", t!("Try a sample article", "예시 기사로 해 보기"), onsample)) }</div> }
}

#[derive(PartialEq, Properties)]
struct ResultsProps {
    article: AttrValue,
    report: Tables,
}

#[component]
fn Results(ResultsProps { article, report }: &ResultsProps) -> Html {
    let (focus, onfocus) = bind(&use_state_eq(|| (1, None)));
    let reset = onfocus.clone();
    use_effect_with(report.clone(), move |_| reset.emit((1, None)));
    let (written, weights, read) = (report.main(), &report.tables[1], &report.tables[2]);
    let has_marks = written.tokens("unsupported").iter().any(|marks| !marks.is_empty());
    html! {
        <>
            if !written.text("text")[0].is_empty() {
                <Card title={t!("Headlines", "제목 후보")}>
                    <ol class="headlines">
                        for row in 0..written.rows() { { headline(written, row, focus, &onfocus) } }
                    </ol>
                    if has_marks { <p class="hint"><span class="unsupported">{ t!("Marked", "물결 밑줄") }</span>{ t!(
                        " numbers and names aren't in the article. Check them.",
                        "을 친 숫자와 이름은 본문에 없습니다. 꼭 확인하세요."
                    ) }</p> }
                    { downloads(&t!("Headlines", "제목 후보"), written) }
                </Card>
            }
            if weights.rows() > 0 {
                <Card title={t!("What it drew on", "참고한 부분")}>
                    { attention::passage(article, read.integers("end")[0] as usize, weights, focus) }
                    { hint(t!(
                        "Point at a word of a headline. The stronger the colour, the more the model attended there; it reads no further than this.",
                        "제목의 낱말을 가리켜 보세요. 색이 짙을수록 모델이 눈여겨본 곳입니다. 모델은 본문을 여기까지만 읽습니다."
                    )) }
                </Card>
            }
            { reported::notes(&report.notes) }
        </>
    }
}

fn headline(written: &Table, index: usize, focus: Focus, onfocus: &Callback<Focus>) -> Html {
    let (row, marks) = (index as i64 + 1, &written.tokens("unsupported")[index]);
    let mut start = 0;
    let word = |(number, word): (i64, &str)| {
        let own = (row, Some(number));
        let content = marked(word, start, marks);
        start += word.chars().count() + 1;
        html! {
            <>
                if number > 1 { { " " } }
                <button type="button" aria-pressed={(focus == own).to_string()}
                    onmouseenter={onfocus.reform(move |_| own)} onfocus={onfocus.reform(move |_| own)}
                    onclick={onfocus.reform(move |_| own)}>{ content }</button>
            </>
        }
    };
    let words = Html::from_iter((1..).zip(written.text("text")[index].split(' ')).map(word));
    html! {
        <li class={classes!((focus.0 == row).then_some("shown"))}
            onmouseenter={onfocus.reform(move |_| (row, None))} onmouseleave={onfocus.reform(move |_| (row, None))}>
            <span>{ words }</span>
        </li>
    }
}

/// A word that begins at code point `start` of its headline.
fn marked(word: &str, start: usize, marks: &[TokenCell]) -> Html {
    let is_marked = |at: usize| marks.iter().any(|mark| (mark.start..mark.end).contains(&at));
    let letters = Vec::from_iter((start..).map(is_marked).zip(word.chars()));
    let run = |run: &[(bool, char)]| {
        let text = String::from_iter(run.iter().map(|letter| letter.1));
        match run[0].0 {
            true => {
                html! { <span class="unsupported" title={t!("Not in the article", "본문에 없음")}>{ text }</span> }
            }
            false => text.into(),
        }
    };
    letters.chunk_by(|a, b| a.0 == b.0).map(run).collect()
}
