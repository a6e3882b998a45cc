//! A textarea with suggestions under its caret.
//!
//! The textarea owns its text, since setting its value would break a syllable that is being
//! composed. An unseen copy behind it gives it its height and shows where the caret is.

use std::{cell::RefCell, rc::Rc};

use natmal_core::study::{CompleteRequest, Report, Request};
use web_sys::{HtmlElement, HtmlTextAreaElement};
use yew::prelude::*;

use super::{
    ask,
    caret::{self, Sides},
    notebook,
    suggestions::BUNDLED,
};
use crate::{state::use_latest, ui::controls::button};

const SHOWN: usize = 3;
/// What a key's code is while an input method handles it. The key itself follows if it isn't used up.
const COMPOSING: u32 = 229;
/// Typed straight after a suggestion, these take the place of the space that it brought.
const CLINGING: [&str; 10] = [" ", "\n", ".", ",", "?", "!", ")", ":", "”", "’"];

/// Words that can follow `kept`, in place of whatever has been typed after it.
#[derive(PartialEq)]
struct Offer {
    kept: String,
    separator: String,
    words: Vec<(String, f64)>,
}

impl Offer {
    fn new(text: &str, report: &Report) -> Self {
        let (words, edit) = (report.table(), &report.tables[1]);
        Self {
            kept: text[..text.len() - edit.text("replaces")[0].len()].into(),
            separator: edit.text("separator")[0].clone(),
            words: words
                .text("word")
                .iter()
                .cloned()
                .zip(words.reals("probability").iter().copied())
                .collect(),
        }
    }
}

/// The editor's state, for its event handlers.
#[derive(Clone)]
struct Desk {
    area: NodeRef,
    sides: UseStateHandle<Sides>,
    /// From a change to the text until the caret or the focus moves, or Esc.
    is_typing: UseStateHandle<bool>,
    offer: UseStateHandle<Option<Offer>>,
    marked: UseStateHandle<usize>,
    /// The text before the caret, if the last change was a suggestion.
    taken: Rc<RefCell<Option<String>>>,
    onlesson: Callback<()>,
}

impl Desk {
    fn on<E>(&self, handle: impl Fn(&Self, &HtmlTextAreaElement, E) + 'static) -> Callback<E> {
        let desk = self.clone();
        Callback::from(move |event| _ = desk.area.cast().map(|area| handle(&desk, &area, event)))
    }

    fn words(&self) -> &[(String, f64)] {
        self.offer.as_ref().filter(|_| *self.is_typing).map_or(&[], |offer| &offer.words)
    }

    fn changed(&self, area: &HtmlTextAreaElement, syllable: &str) {
        let sides = caret::sides(area).past(syllable);
        if let Some(taken) = self.taken.take()
            && let Some(mark) =
                sides.before.strip_prefix(&taken).filter(|mark| CLINGING.contains(mark))
            && let Some(kept) = taken.strip_suffix(' ')
        {
            caret::replace(area, kept, &sides.before[kept.len()..], mark);
            return self.changed(area, "");
        }
        if notebook::write(&area.value()) {
            self.onlesson.emit(());
        }
        self.is_typing
            .set(!sides.before.is_empty() && !sides.after.starts_with(char::is_alphanumeric));
        self.marked.set(0);
        self.sides.set(sides);
    }

    fn take(&self, area: &HtmlTextAreaElement, index: usize) {
        let (Some(offer), Some((word, _))) = (&*self.offer, self.words().get(index)) else {
            return;
        };
        let Sides { before, after } = &*self.sides;
        // A fast typist may be a key ahead of the offer, but not a word.
        let Some(typed) =
            before.strip_prefix(&offer.kept).filter(|typed| !typed.contains([' ', '\n']))
        else {
            return;
        };
        let space = if after.is_empty() || after.starts_with('\n') { " " } else { "" };
        let new = format!("{}{word}{space}", offer.separator);
        self.taken.take();
        caret::finish_syllable(area);
        caret::replace(area, &offer.kept, typed, &new);
        self.changed(area, "");
        self.taken.replace(Some(offer.kept.clone() + &new));
    }

    fn press(&self, area: &HtmlTextAreaElement, event: KeyboardEvent) {
        let (shown, marked) = (self.words().len(), *self.marked);
        if shown == 0
            || event.key_code() == COMPOSING
            || event.ctrl_key()
            || event.meta_key()
            || event.shift_key()
        {
            return;
        }
        let digit =
            event.code().strip_prefix("Digit").and_then(|digit| digit.parse::<usize>().ok());
        match (&*event.key(), digit) {
            (_, Some(digit @ 1..=SHOWN)) if event.alt_key() => self.take(area, digit - 1),
            ("Tab", _) => self.take(area, marked),
            ("ArrowDown", _) if self.sides.after.is_empty() => {
                self.marked.set((marked + 1) % shown)
            }
            ("ArrowUp", _) if marked > 0 => self.marked.set(marked - 1),
            ("Escape", _) => self.is_typing.set(false),
            _ => return,
        }
        event.prevent_default();
    }

    fn check_caret(&self, area: &HtmlTextAreaElement) {
        if area.selection_start() != area.selection_end()
            || caret::sides(area).after != self.sides.after
        {
            self.is_typing.set(false);
        }
    }

    fn suggestion(&self, index: usize, (word, probability): &(String, f64)) -> Html {
        html! {
            <li
                id={format!("suggestion-{index}")}
                role="option"
                aria-selected={(index == *self.marked).to_string()}
                style={format!("--share: {probability:.3}")}
                onclick={self.on(move |desk, area, _| desk.take(area, index))}
            >{ word }</li>
        }
    }
}

#[derive(PartialEq, Properties)]
pub struct EditorProps {
    /// Whether the worker has a model.
    pub is_ready: bool,
    /// The earlier texts have changed.
    pub onlesson: Callback<()>,
}

#[component]
pub fn Editor(&EditorProps { is_ready, ref onlesson }: &EditorProps) -> Html {
    let desk = Desk {
        area: use_node_ref(),
        sides: use_state_eq(|| Sides { before: notebook::draft(), after: String::new() }),
        is_typing: use_state_eq(|| false),
        offer: use_state_eq(|| None),
        marked: use_state_eq(|| 0),
        taken: use_mut_ref(|| None),
        onlesson: onlesson.clone(),
    };
    let start = desk.on(|desk, area, ()| area.set_value(&desk.sides.before));
    use_effect_with((), move |()| start.emit(()));
    let setter = desk.offer.setter();
    use_latest(
        (is_ready && *desk.is_typing).then(|| desk.sides.before.clone()),
        |text| async move {
            let Some(text) = text else { return setter.set(None) };
            let report = ask(
                Request::Complete(CompleteRequest { text: text.clone(), top: Some(SHOWN) }),
                BUNDLED,
            )
            .await;
            setter.set(report.ok().map(|report| Offer::new(&text, &report)));
        },
    );
    let (anchor, list) = (use_node_ref(), use_node_ref());
    use_placement(anchor.clone(), list.clone());

    let is_open = !desk.words().is_empty();
    let clear = desk.on(|_, area, ()| caret::replace(area, "", &area.value(), ""));
    html! {
        <section class="card source editor">
            <div class="sheet">
                <div class="copy" aria-hidden="true">{ &desk.sides.before }<span ref={anchor}>{ "\u{2060}" }</span>{ &desk.sides.after }</div>
                <textarea
                    ref={&desk.area}
                    aria-label={t!("Your text", "쓰는 글")}
                    aria-autocomplete="list"
                    aria-controls="suggestions"
                    aria-activedescendant={is_open.then(|| format!("suggestion-{}", *desk.marked))}
                    placeholder={t!("Start writing in Korean.", "여기에 글을 써 보세요.")}
                    lang="ko"
                    spellcheck="false"
                    autocomplete="off"
                    oninput={desk.on(|desk, area, event| desk.changed(area, &composing(&event)))}
                    onkeydown={desk.on(Desk::press)}
                    onkeyup={desk.on(|desk, area, event: KeyboardEvent| if !event.is_composing() { desk.check_caret(area) })}
                    onclick={desk.on(|desk, area, _| desk.check_caret(area))}
                    onblur={desk.on(|desk, _, _| desk.is_typing.set(false))}
                />
                <div class="suggestions" ref={list} hidden={!is_open}>
                    // Pressing one must not take the focus, or a phone would close its keyboard.
                    <ul id="suggestions" role="listbox" aria-label={t!("Suggestions", "제안")} onmousedown={|event: MouseEvent| event.prevent_default()}>
                        for (index, word) in desk.words().iter().enumerate() { { desk.suggestion(index, word) } }
                    </ul>
                </div>
            </div>
            <footer class="row">
                { button("button", t!("Copy", "복사"), desk.on(|_, area, ()| caret::copy_all(area))) }
                { button("button", t!("New text", "새 글"), clear) }
                if is_ready { { keys() } } else { <span class="hint">{ t!("Fetching the model…", "모델을 받는 중…") }</span> }
            </footer>
        </section>
    }
}

/// Keeps the list under the anchor.
#[hook]
fn use_placement(anchor: NodeRef, list: NodeRef) {
    use_effect(move || {
        if let (Some(anchor), Some(list)) =
            (anchor.cast::<HtmlElement>(), list.cast::<HtmlElement>())
        {
            let (x, y) = (anchor.offset_left(), anchor.offset_top() + anchor.offset_height());
            let _ = list.set_attribute("style", &format!("--x: {x}px; --y: {y}px"));
        }
    });
}

fn composing(event: &InputEvent) -> String {
    event.data().filter(|_| event.is_composing()).unwrap_or_default()
}

fn keys() -> Html {
    let key = |key: &str, does: AttrValue| html! { <span><kbd>{ key }</kbd>{ does }</span> };
    html! {
        <span class="hint keys">
            { key("Tab", t!("take", "넣기")) }{ key("↓", t!("next", "다음")) }{ key("Alt 1–3", t!("pick", "골라 넣기")) }{ key("Esc", t!("hide", "닫기")) }
        </span>
    }
}
