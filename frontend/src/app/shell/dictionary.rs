//! The editor of the user's dictionary, and of which words count.

use natmal_core::tokenize::{Dictionary, DictionaryError, HEADLINE_HANJA, escaped};
use yew::prelude::*;

use super::counted::Counted;
use crate::{
    browser::files,
    browser::text::composed,
    state::{Action, Workspace, use_workspace},
    ui::{
        controls::{button, lines, switch},
        layout::{failure, hint},
        refine::undo_buttons,
    },
    wording::worded,
};

#[component]
pub fn DictionaryEditor() -> Html {
    let workspace = use_workspace();
    let dictionary = &workspace.dictionary;
    let synonyms = dictionary.synonyms.iter().map(ToString::to_string);
    let listed =
        |words: &[String]| Vec::from_iter(words.iter().map(|word| escaped(word))).join("\n");
    let typed = |field, put: fn(&mut Dictionary, Dictionary)| {
        workspace.on(move |read| Action::Edit(Some(field), Box::new(move |all| put(all, read))))
    };
    let own = dictionary.clone();
    let save = Callback::from(move |()| files::save("dictionary.txt", own.to_string().as_bytes()));
    let turns = workspace.history.turns;
    let hanja = HEADLINE_HANJA.iter().map(|(hanja, word)| format!("{hanja}\u{a0}{word}"));
    html! {
        <div class="stack">
            <div class="row">
                { button("button", t!("Download as a file", "파일로 내려받기"), save) }
                { undo_buttons(&workspace) }
            </div>
            { hint(t!(
                "Every view follows as you type. The dictionary stays in this browser for your next text, and natmal's --dictionary reads its file.",
                "고치는 대로 모든 결과에 반영됩니다. 사전은 이 브라우저에 남아 다음 글에도 쓰이고, 내려받은 파일은 natmal의 --dictionary 옵션으로 읽습니다."
            )) }
            <Entries
                {turns}
                label={t!("Words to keep whole, one a line", "나누지 않을 낱말 (한 줄에 하나)")}
                example="사회적 거리두기"
                text={listed(&dictionary.whole)}
                prefix=""
                apply={typed("whole", |all, read| all.whole = read.whole)}
                fits={Callback::from(|read: Dictionary| read.synonyms.is_empty())}
            />
            <Entries
                {turns}
                label={t!("Synonyms, as word = variant, variant", "동의어 (대표어 = 다른 표기, 다른 표기)")}
                example="코로나19 = 코로나, 코비드"
                text={Vec::from_iter(synonyms).join("\n")}
                prefix=""
                apply={typed("synonyms", |all, read| all.synonyms = read.synonyms)}
                fits={Callback::from(|read: Dictionary| read.whole.is_empty())}
            />
            <div>
                { switch(
                    t!("Count headline Hanja as their words", "제목에 쓰는 한자를 우리말 낱말로 세기"),
                    (dictionary.hanja, workspace.on(|on| Action::edit(move |all| all.hanja = on))),
                ) }
                <p class="hint">{ Vec::from_iter(hanja).join("\u{a0}· ") }</p>
            </div>
            <Entries
                {turns}
                label={t!("Stopwords, which aren't counted", "불용어 (세지 않을 낱말)")}
                example="기자, 뉴스"
                text={listed(&dictionary.stopwords)}
                prefix="-"
                apply={typed("stopwords", |all, read| all.stopwords = read.stopwords)}
                fits={Callback::from(|_| true)}
            />
            { default_stopwords(&workspace) }
            <Counted />
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct EntriesProps {
    label: AttrValue,
    example: AttrValue,
    text: AttrValue,
    /// Counts the undoings, at each of which the text takes the place of what was typed.
    turns: u32,
    /// What marks this kind of line in a dictionary file.
    prefix: &'static str,
    /// Whether all that was typed belongs in this box.
    fits: Callback<Dictionary, bool>,
    apply: Callback<Dictionary>,
}

/// One kind of entry. What is typed stays as typed, and applies whenever it can be read.
#[component]
fn Entries(props: &EntriesProps) -> Html {
    let (draft, problem) = (use_state(|| props.text.clone()), use_state(|| None));
    use_effect_with(props.turns, {
        let (draft, problem, text) = (draft.setter(), problem.setter(), props.text.clone());
        move |_| {
            draft.set(text);
            problem.set(None);
        }
    });
    let change = {
        let (draft, problem) = (draft.setter(), problem.setter());
        let (prefix, fits, apply) = (props.prefix, props.fits.clone(), props.apply.clone());
        move |typed: AttrValue| {
            problem.set(match read(&typed, prefix) {
                Ok(read) if fits.emit(read.clone()) => {
                    apply.emit(read);
                    None
                }
                Ok(_) => Some(t!(
                    "Not applied yet: synonyms need a “=”, and words to keep whole can't have one.",
                    "아직 반영하지 않았습니다. 동의어에는 ‘=’가 있어야 하고, 나누지 않을 낱말에는 없어야 합니다."
                )),
                Err(error) => Some(worded(&error)),
            });
            draft.set(typed);
        }
    };
    let example = &props.example;
    html! {
        <div class="entries">
            { lines(props.label.clone(), t!("e.g. {example}", "예: {example}"), ((*draft).clone(), change.into())) }
            if let Some(problem) = &*problem { { failure(problem.clone(), Html::default()) } }
        </div>
    }
}

fn read(typed: &str, prefix: &str) -> Result<Dictionary, DictionaryError> {
    let line =
        |line: &str| if line.trim().is_empty() { "\n".into() } else { format!("{prefix}{line}\n") };
    Dictionary::from_composed(&composed(&String::from_iter(typed.lines().map(line))))
}

fn default_stopwords(workspace: &Workspace) -> Html {
    let (all, active) =
        (Dictionary::default().default_stopwords, &workspace.dictionary.default_stopwords);
    let (count, total) = (active.len(), all.len());
    let set_all = workspace.on(|on: bool| {
        let words = if on { Dictionary::default().default_stopwords } else { Vec::new() };
        Action::edit(|all| all.default_stopwords = words)
    });
    let chip = |word: String| {
        let (is_active, label) = (active.contains(&word), word.clone());
        let onclick = workspace.on(move |_| {
            let word = word.clone();
            Action::edit(move |all| {
                all.default_stopwords.retain(|other| *other != word);
                all.default_stopwords.extend((!is_active).then_some(word));
            })
        });
        html! {
            <button type="button" class="chip" aria-pressed={is_active.to_string()} {onclick}>{ label }</button>
        }
    };
    html! {
        <details>
            <summary>
                { t!("Default stopwords ({count} of {total} in use)", "기본 불용어 ({total}개 중 {count}개 사용)") }
            </summary>
            { switch(t!("Use the default stopwords", "기본 불용어 쓰기"), (count > 0, set_all)) }
            { hint(t!(
                "Press a word to have it counted.",
                "낱말을 누르면 불용어에서 빠져 다시 셉니다."
            )) }
            <div class="chips">{ for all.into_iter().map(chip) }</div>
        </details>
    }
}
