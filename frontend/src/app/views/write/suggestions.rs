//! The editor that suggests eojeols, beside what it has learnt.

use natmal_core::{container::Kind, study::Request};
use yew::prelude::*;

use super::{ask, editor::Editor, model_name, notebook};
use crate::{
    failure::Failure,
    state::{use_latest, use_workspace},
    ui::{
        Card,
        controls::{button, switch},
        reported,
    },
    wording::grouped,
};

pub const BUNDLED: &str = "ko-autocomplete.natmal";

#[component]
pub fn Suggestions() -> Html {
    let model = &use_workspace().model;
    // Counts the changes to the earlier writing, and the attempts to fetch the model.
    let lessons = use_state(|| 0_u32);
    let relearn = {
        let lessons = lessons.clone();
        Callback::from(move |()| lessons.set(*lessons + 1))
    };
    // A link's model is waited for, and if it fails, the bundled one doesn't silently stand in.
    let lesson = model.step.is_none().then_some((model.revision, *lessons));
    let learnt = use_state(|| None::<Result<i64, Failure>>);
    let setter = learnt.setter();
    use_latest(lesson, |lesson| async move {
        setter.set(if lesson.is_some() { Some(learn().await) } else { None });
    });

    let name = model_name(model, Kind::Autocomplete).unwrap_or(BUNDLED.into());
    let words = learnt.as_ref().and_then(|learnt| learnt.as_ref().ok().copied());
    html! {
        <>
            if let Some(Err(failure)) = &*learnt { { reported::failed(failure, relearn.clone()) } }
            <div class="split wide-first write">
                <Editor is_ready={words.is_some()} onlesson={&relearn} />
                <div class="result stack" aria-busy={learnt.is_none().to_string()}>
                    <Memory {words} onlesson={relearn} />
                    <Card title={t!("Model", "모델")} tools={html! { <span class="badge">{ name }</span> }}>
                        <p class="hint">{ t!(
                            "For the words of your own field, make a model with “natmal train autocomplete” and drop it here.",
                            "내 분야의 말을 제안받으려면 ‘natmal train autocomplete’로 모델을 만들어 여기에 끌어다 놓으세요."
                        ) }</p>
                    </Card>
                </div>
            </div>
        </>
    }
}

/// Gives the worker the earlier writing. Returns its words.
async fn learn() -> Result<i64, Failure> {
    let report = ask(Request::LearnWriting(notebook::earlier()), BUNDLED).await?;
    Ok(report.table().integers("words")[0])
}

#[derive(PartialEq, Properties)]
struct MemoryProps {
    words: Option<i64>,
    onlesson: Callback<()>,
}

#[component]
fn Memory(MemoryProps { words, onlesson }: &MemoryProps) -> Html {
    let (remembers, has_forgotten) = (use_state(notebook::remembers), use_state(|| false));
    let setter = remembers.setter();
    let onremember = Callback::from(move |remembers| {
        notebook::set_remembers(remembers);
        setter.set(remembers);
    });
    let setter = has_forgotten.setter();
    let forget = onlesson.reform(move |()| {
        notebook::forget();
        setter.set(true);
    });
    let status = match words {
        None => AttrValue::default(),
        Some(0) if *has_forgotten => t!("Forgotten.", "모두 잊었습니다."),
        Some(0) => t!("No earlier text yet.", "지난 글은 아직 없습니다."),
        Some(words) => {
            let words = grouped(words);
            t!("Eojeols from earlier texts: {words}", "지난 글에서 배운 어절 {words}개")
        }
    };
    html! {
        <Card title={t!("Your words", "내가 쓴 말")}>
            <p class="hint">{ t!(
                "Suggestions learn from the text above the cursor and from your earlier texts, which stay in this browser.",
                "커서 앞의 글과 지난번에 쓴 글에서 배워 제안합니다. 쓴 글은 이 브라우저에만 남습니다."
            ) }</p>
            { switch(t!("Remember what I write", "쓴 글 기억하기"), (*remembers, onremember)) }
            <div class="row learnt">
                <span class="hint" role="status">{ status }</span>
                { button("button", t!("Forget", "모두 잊기"), forget) }
            </div>
        </Card>
    }
}
