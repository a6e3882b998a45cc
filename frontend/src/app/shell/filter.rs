//! The filter that picks the documents of every view.

use natmal_core::{
    corpus::scope::{Filter, Scope},
    import::Date,
    study::Request,
    table::Table,
};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::{
    state::{Action, Workspace, use_report, use_workspace},
    ui::{
        controls::{button, switch},
        entry,
        layout::hint,
        reported::failed,
    },
    views::study_bar::count,
    wording::grouped,
};

/// More values are a column of names or numbers, and no way to group.
const MOST_VALUES: usize = 300;

type List = fn(&mut Filter) -> &mut Vec<String>;

fn change<T>(workspace: &Workspace, edit: impl Fn(&mut Filter, T) + 'static) -> Callback<T> {
    let scope = workspace.scope.clone();
    workspace.on(move |value| {
        let mut scope: Scope = scope.clone();
        edit(&mut scope.filter, value);
        Action::Narrow(scope)
    })
}

#[component]
pub fn FilterEditor() -> Html {
    let workspace = use_workspace();
    let choices = use_report(Some(Request::FilterChoices));
    let (choices, filter) =
        (choices.tables().map(|report| &**report.main()), &workspace.scope.filter);
    let words = |label: AttrValue, list: List| {
        let typed = change(&workspace, move |filter, typed: String| {
            let words = typed.split(',').map(str::trim).filter(|word| !word.is_empty());
            *list(filter) = words.map(String::from).collect();
        });
        entry(
            label,
            t!("With commas between", "여럿이면 쉼표로 구분"),
            (list(&mut filter.clone()).join(", "), typed),
        )
    };
    let clear = change(&workspace, |filter, ()| *filter = Filter::default());
    html! {
        <div class="stack filter">
            <div class="row spread">
                <strong role="status" aria-busy={workspace.is_loading.to_string()}>{ count(&workspace) }</strong>
                if *filter != Filter::default() { { button("link", t!("Clear the filter", "필터 지우기"), clear) } }
            </div>
            if let Some(Err(failure)) = &workspace.documents { { failed(failure, workspace.on(|()| Action::Reload)) } }
            { hint(t!(
                "Every view reads only the documents that meet all of these. They keep their numbers.",
                "아래 조건에 모두 맞는 문서만 모든 화면에서 분석합니다. 문서 번호는 그대로입니다."
            )) }
            { choices.map(|choices| days(choices, &workspace)) }
            { words(t!("Holding any of these words", "이 가운데 하나라도 든 문서만"), |filter| &mut filter.holding) }
            { words(t!("Holding none of these words", "이 낱말이 든 문서는 빼고"), |filter| &mut filter.lacking) }
            if let Some(choices) = choices {
                { values(t!("Groups", "분류"), rows(choices, "group"), |filter| &mut filter.groups, &workspace) }
                { values(t!("Outlets", "언론사"), rows(choices, "outlet"), |filter| &mut filter.outlets, &workspace) }
            }
        </div>
    }
}

fn rows<'a>(choices: &'a Table, field: &str) -> Vec<(&'a String, i64)> {
    let values = choices.text("value").iter().zip(choices.integers("documents").iter().copied());
    choices
        .text("by")
        .iter()
        .zip(values)
        .filter(|(by, _)| *by == field)
        .map(|(_, row)| row)
        .collect()
}

fn days(choices: &Table, workspace: &Workspace) -> Html {
    let (days, filter) = (rows(choices, "date"), &workspace.scope.filter);
    let (Some(&(first, _)), Some(&(last, _))) = (days.first(), days.last()) else {
        return Html::default();
    };
    let (onfrom, onto) =
        (change(workspace, |all, day| all.from = day), change(workspace, |all, day| all.to = day));
    html! {
        <div class="fields">
            <Day label={t!("From", "시작일")} day={filter.from} end={first.clone()} onchange={onfrom} />
            <Day label={t!("To", "종료일")} day={filter.to} end={last.clone()} onchange={onto} />
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct DayProps {
    label: AttrValue,
    day: Option<Date>,
    /// The text's first or last day, which stands for no limit.
    end: String,
    onchange: Callback<Option<Date>>,
}

/// The value is set only when it changes, so that a redraw doesn't undo a half-typed date.
#[component]
fn Day(DayProps { label, day, end, onchange }: &DayProps) -> Html {
    let (node, shown) = (use_node_ref(), day.map_or(end.clone(), |day| day.to_string()));
    use_effect_with((node.clone(), shown), |(node, shown)| {
        let input = node.cast::<HtmlInputElement>().filter(|input| input.value() != *shown);
        input.inspect(|input| input.set_value(shown));
    });
    let end = end.clone();
    let typed = onchange.filter_reform(move |event: Event| {
        let value = event.target_unchecked_into::<HtmlInputElement>().value();
        // A year passes through 0002 and 0020 as it is typed.
        (!value.starts_with('0')).then(|| value.parse().ok().filter(|_| value != end))
    });
    html! {
        <label class="field">
            <span>{ label }</span>
            <input ref={node} type="date" onchange={move |event| _ = typed.emit(event)} />
        </label>
    }
}

fn values(
    title: AttrValue,
    values: Vec<(&String, i64)>,
    list: List,
    workspace: &Workspace,
) -> Html {
    let chosen = list(&mut workspace.scope.filter.clone()).clone();
    let choice = |&(value, documents): &(&String, i64)| {
        let (label, own) = (format!("{value} ({})", grouped(documents)), value.clone());
        let toggle = change(workspace, move |filter, is_on: bool| {
            list(filter).retain(|other| *other != own);
            list(filter).extend(is_on.then(|| own.clone()));
        });
        html! { <li class={value.contains('>').then_some("branch")}>{ switch(label.into(), (chosen.contains(value), toggle)) }</li> }
    };
    html! {
        if values.len() > 1 {
            <fieldset>
                <legend>{ title }</legend>
                <ul class="choices">{ for values.iter().take(MOST_VALUES).map(choice) }</ul>
            </fieldset>
        }
    }
}
