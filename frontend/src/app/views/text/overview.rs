//! The documents by period, group and outlet.

use natmal_core::{corpus::scope::Scope, study::Request, table::Table};
use yew::prelude::*;

use crate::{
    charts::{Bar, Bars, Curve, Series},
    state::{Action, Shared, Workspace, use_report, use_workspace},
    ui::{Card, reported::notes},
    wording::grouped,
};

const MOST_BARS: usize = 10;

#[component]
pub fn Overview() -> Html {
    let (workspace, overview) = (use_workspace(), use_report(Some(Request::Overview(None))));
    let parts = use_memo(overview.tables().map(|report| report.main().clone()), |table| {
        ["date", "group", "outlet"].map(|field| part(table.as_deref()?, field))
    });
    let (Some(report), [periods, groups, outlets]) = (overview.tables(), &*parts) else {
        return Html::default();
    };
    if parts.iter().all(Option::is_none) {
        return Html::default();
    }
    let hint = groups.as_ref().or(outlets.as_ref()).map(|_| {
        t!(
            "Press a bar to have every view read only its documents.",
            "막대를 누르면 모든 화면에서 그 문서만 분석합니다."
        )
    });
    html! {
        <Card title={t!("The corpus", "자료 개요")} {hint}>
            { notes(&report.notes) }
            { periods.as_ref().map(over_time) }
            <div class="halves">
                { groups.as_ref().map(|table| bars(t!("Documents by group", "분류별 문서 수"), table, |it| &mut it.filter.groups, &workspace)) }
                { outlets.as_ref().map(|table| bars(t!("Documents by outlet", "언론사별 문서 수"), table, |it| &mut it.filter.outlets, &workspace)) }
            </div>
        </Card>
    }
}

/// A field's rows, if the documents differ in it.
fn part(overview: &Table, field: &str) -> Option<Shared<Table>> {
    let rows = (0..).zip(overview.text("by")).filter(|(_, by)| *by == field);
    let rows = Vec::from_iter(rows.map(|(row, _)| row));
    (rows.len() > 1).then(|| overview.picked(&rows).into())
}

fn over_time(table: &Shared<Table>) -> Html {
    let title = t!("Documents by period", "기간별 문서 수");
    let labels = Vec::from_iter(table.text("value").iter().cloned().map(AttrValue::from));
    let values = table.integers("documents").iter().map(|&count| count as f64).collect();
    let series = vec![Series { name: title.clone(), values }];
    html! { <Curve {title} {labels} {series} table={table.clone()} /> }
}

fn bars(
    title: AttrValue,
    table: &Shared<Table>,
    list: fn(&mut Scope) -> &mut Vec<String>,
    workspace: &Workspace,
) -> Html {
    let bar = |(value, &count): (&String, &i64)| Bar {
        label: value.clone().into(),
        value: count as f64,
        written: grouped(count).into(),
        tone: None,
    };
    let rows = table.text("value").iter().zip(table.integers("documents"));
    let bars = Vec::from_iter(rows.take(MOST_BARS).map(bar));
    let (scope, values) = (workspace.scope.clone(), table.clone());
    let onpick = workspace.on(move |row: usize| {
        let mut scope = scope.clone();
        *list(&mut scope) = vec![values.text("value")[row].clone()];
        Action::Narrow(scope)
    });
    html! { <div class="part"><h3>{ &title }</h3><Bars {title} {bars} {onpick} table={table.clone()} /></div> }
}
