//! How a table was understood, and the controls that correct it.

use natmal_core::{
    import::{Choice, DateOrder, ImportOptions, InputFormat, Preview, Role},
    math::Arrange,
};
use yew::prelude::*;

use crate::{
    state::{Action, Workspace, input::Input, use_workspace},
    ui::{
        controls::{button, select, switch},
        layout::notice,
    },
    wording::worded,
};

const ROWS: usize = 6;

/// The choices apply to every input, so the first table stands for all.
#[component]
pub fn Previews() -> Html {
    let workspace = use_workspace();
    let is_table =
        |preview: &&Preview| !matches!(preview.format, InputFormat::Lines | InputFormat::Files);
    let table = workspace.previews.iter().find(is_table);
    let has_failed = matches!(workspace.documents, Some(Err(_)));
    let Some(preview) = table.or(workspace.previews.first()) else {
        let is_file = matches!(workspace.input, Input::Files(_));
        return html! {
            if has_failed && is_file { <div class="fields">{ encoding(None, &workspace) }</div> }
        };
    };
    if table.is_none() && matches!(workspace.input, Input::Typed(_)) {
        return Html::default();
    }
    let guessed = t!(
        "No column has a usual name, so the text column is a guess. Please check it.",
        "열 이름으로는 알 수 없어 내용을 보고 본문 열을 골랐습니다. 맞는지 확인해 주세요."
    );
    let unread = workspace.previews.iter().find_map(|preview| preview.unread_dates.as_ref());
    let roles = Role::ALL.map(|role| column(role, preview, &workspace));
    html! {
        <>
            { token_offer(preview, &workspace) }
            if preview.is_guessed && table.is_some() { { notice(guessed, Html::default()) } }
            if let Some(unread) = unread { { notice(worded(unread), Html::default()) } }
            { rows(preview) }
            <details open={has_failed || preview.is_guessed}>
                <summary>{ t!("Columns and encoding", "열과 인코딩 고르기") }</summary>
                <div class="roles">
                    if table.is_some() { { for roles } }
                    { details(preview, &workspace) }
                </div>
            </details>
        </>
    }
}

fn change<T>(workspace: &Workspace, edit: impl Fn(&mut ImportOptions, T) + 'static) -> Callback<T> {
    let options = workspace.options.clone();
    workspace.on(move |value| {
        let mut options = options.clone();
        edit(&mut options, value);
        Action::Import(options)
    })
}

fn role_name(role: Role) -> AttrValue {
    match role {
        Role::Text => t!("Text", "본문"),
        Role::Title => t!("Title", "제목"),
        Role::Date => t!("Date", "날짜"),
        Role::Group => t!("Group", "분류"),
        Role::Outlet => t!("Outlet", "언론사"),
        Role::Page => t!("Page", "지면"),
    }
}

fn column_name(preview: &Preview, index: usize) -> AttrValue {
    let (name, number) = (&preview.columns[index], index + 1);
    if name.is_empty() { t!("Column {number}", "{number}번째 열") } else { name.clone().into() }
}

fn token_offer(preview: &Preview, workspace: &Workspace) -> Html {
    if workspace.options.ready_tokens {
        let name =
            preview.roles[Role::Text].map(|index| column_name(preview, index)).unwrap_or_default();
        let undo = change(workspace, |options, ()| {
            (options.columns[Role::Text], options.ready_tokens) = (Choice::Automatic, false)
        });
        let message = t!(
            "The words in the column “{name}” are counted as they are.",
            "‘{name}’ 열의 낱말을 그대로 세고 있습니다."
        );
        return notice(message, button("button", t!("Use the text", "본문으로 분석"), undo));
    }
    let Some(offer) = &preview.token_offer else { return Html::default() };
    let (index, name) = (offer.column, &offer.name);
    let accept = change(workspace, move |options, ()| options.use_tokens(Choice::Index(index)));
    notice(
        worded(offer),
        button("button primary", t!("Use “{name}”", "‘{name}’ 열로 분석"), accept),
    )
}

/// The columns in use come first, so that they are in sight in a wide table.
fn rows(preview: &Preview) -> Html {
    let role_of = |index| Role::ALL.into_iter().find(|&role| preview.roles[role] == Some(index));
    let mut order = Vec::from_iter((0..preview.columns.len()).map(|index| (index, role_of(index))));
    order.arrange_by_key(|&(_, role)| {
        (role.is_none(), !matches!(role, Some(Role::Title | Role::Text)))
    });
    let class = |role| {
        classes!(
            matches!(role, Some(Role::Title | Role::Text)).then_some("long"),
            role.map(|_| "used")
        )
    };
    let header = |&(index, role): &(usize, Option<Role>)| {
        let (badge, name) = (role.map(role_name), column_name(preview, index));
        html! {
            <th scope="col" class={class(role)}>
                if let Some(badge) = &badge { <span class="badge">{ badge.clone() }</span> }
                if !badge.is_some_and(|badge| badge.eq_ignore_ascii_case(&name)) { { name } }
            </th>
        }
    };
    let row = |cells: &Vec<String>| {
        html! {
            <tr>for &(index, role) in &order { <td class={class(role)}>{ &cells[index] }</td> }</tr>
        }
    };
    let label = t!("The first rows", "앞부분 미리 보기");
    html! {
        <div class="scroller preview" role="region" aria-label={label} tabindex="0">
            <table>
                <thead><tr>{ for order.iter().map(header) }</tr></thead>
                <tbody>{ for preview.rows.iter().take(ROWS).map(row) }</tbody>
            </table>
        </div>
    }
}

fn column(role: Role, preview: &Preview, workspace: &Workspace) -> Html {
    let columns =
        (0..preview.columns.len()).map(|index| (Some(index), column_name(preview, index)));
    let options = [(None, t!("None", "쓰지 않음"))].into_iter().chain(columns);
    let choose = change(workspace, move |options, index: Option<usize>| {
        options.columns[role] = index.map_or(Choice::Unused, Choice::Index);
    });
    select(role_name(role), options, (preview.roles[role], choose))
}

fn encoding(detected: Option<&str>, workspace: &Workspace) -> Html {
    let automatic = match detected.filter(|_| workspace.options.encoding.is_none()) {
        Some(name) => t!("Automatic ({name})", "자동 ({name})"),
        None => t!("Automatic", "자동"),
    };
    let labels = ["UTF-8", "CP949", "UTF-16LE", "Shift_JIS", "GB18030", "Big5", "Windows-1252"];
    let options = [(None, automatic)]
        .into_iter()
        .chain(labels.map(|label| (Some(label.to_owned()), label.into())));
    let choose = change(workspace, |options, label| options.encoding = label);
    select(t!("Encoding", "인코딩"), options, (workspace.options.encoding.clone(), choose))
}

fn details(preview: &Preview, workspace: &Workspace) -> Html {
    let options = &workspace.options;
    let orders = [
        (None, t!("Automatic", "자동")),
        (Some(DateOrder::YearMonthDay), t!("Year, month, day", "연, 월, 일")),
        (Some(DateOrder::MonthDayYear), t!("Month, day, year", "월, 일, 연")),
        (Some(DateOrder::DayMonthYear), t!("Day, month, year", "일, 월, 연")),
    ];
    let sheets = options
        .sheet
        .iter()
        .chain(&preview.other_sheets)
        .map(|name| (Some(name.clone()), name.clone().into()));
    let sheets = [(None, t!("Automatic", "자동"))].into_iter().chain(sheets);
    let is_grid = matches!(preview.format, InputFormat::Delimited { .. } | InputFormat::Workbook);
    let order = (options.date_order, change(workspace, |all, order| all.date_order = order));
    let sheet = (options.sheet.clone(), change(workspace, |all, sheet| all.sheet = sheet));
    let header =
        (preview.header_line.is_some(), change(workspace, |all, on| all.header = Some(on)));
    let tokens = (options.ready_tokens, change(workspace, |all, on| all.ready_tokens = on));
    html! {
        <>
            if preview.encoding.is_some() || preview.format == InputFormat::Files {
                { encoding(preview.encoding.as_deref(), workspace) }
            }
            if preview.roles[Role::Date].is_some() {
                { select(t!("Order of dates", "날짜 순서"), orders, order) }
            }
            if !preview.other_sheets.is_empty() { { select(t!("Sheet", "시트"), sheets, sheet) } }
            if is_grid { { switch(t!("The first row names the columns", "첫 행은 열 이름"), header) } }
            if preview.columns.len() > 1 {
                { switch(t!("The text is words parted by commas", "본문은 쉼표로 나눈 낱말"), tokens) }
            }
        </>
    }
}
