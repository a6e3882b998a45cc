//! The row of downloads under every table and figure.

use natmal_core::{study::Request, table::Table};
use natmal_frontend::{Export, Outcome, Task};
use web_sys::Element;
use yew::{platform::spawn_local, prelude::*};

use super::{icons, layout::failure};
use crate::{
    browser::{drawing::Drawing, files},
    engine,
    failure::Failure,
    state::{Shared, use_report},
};

/// Where a download's table comes from.
#[derive(Clone, PartialEq)]
pub enum Rows {
    Held(Shared<Table>),
    /// Put together only when it is asked for.
    Made(Callback<(), Table>),
    /// The first table of a report that the page doesn't show whole.
    Asked(Box<Request>),
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Svg,
    Png,
    Xlsx,
    Csv,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Also names the files.
    pub title: AttrValue,
    /// Shows the title, where the row stands apart from what it offers.
    #[prop_or_default]
    pub titled: bool,
    #[prop_or_default]
    pub rows: Option<Rows>,
    #[prop_or_default]
    pub figure: Option<NodeRef>,
    /// Takes a further format's button and its failure.
    #[prop_or_default]
    pub children: Html,
}

/// For a table that is shown as something other than a [`super::Grid`] or a figure.
pub fn downloads(title: &AttrValue, table: &Shared<Table>) -> Html {
    html! { <Downloads {title} rows={Rows::Held(table.clone())} /> }
}

#[component]
pub fn Downloads(Props { title, titled, rows, figure, children }: &Props) -> Html {
    let (wanted, failed) = (use_state_eq(|| None::<Format>), use_state_eq(|| None::<Failure>));
    let request = match (*wanted, rows) {
        (Some(Format::Xlsx | Format::Csv), Some(Rows::Asked(request))) => Some(*request.clone()),
        _ => None,
    };
    let is_asked = request.is_some();
    let report = use_report(request);
    let is_ready = !is_asked || !report.is_busy;
    use_effect_with(wanted.filter(|_| is_ready), {
        let (title, rows, figure) = (title.clone(), rows.clone(), figure.clone());
        let (want, fail) = (wanted.setter(), failed.setter());
        move |&format| {
            let Some(format) = format else { return };
            let rows = match report.answer {
                Some(answer) => answer.map(|report| Some(Rows::Held(report.main().clone()))),
                None => Ok(rows),
            };
            spawn_local(async move {
                fail.set(async { save(&title, format, rows?, figure).await }.await.err());
                want.set(None);
            });
        }
    });

    let button = |format: Format, name: &'static str, purpose: AttrValue| {
        let onclick = Callback::from(wanted.setter()).reform(move |_| Some(format));
        let is_busy = (*wanted == Some(format)).then_some("true");
        html! { <button type="button" title={purpose} aria-busy={is_busy} {onclick}>{ name }</button> }
    };
    html! {
        <div class="downloads" role="group" aria-label={t!("Download: {title}", "내려받기: {title}")}>
            { icons::download() }
            if *titled { <span>{ title }</span> }
            if figure.is_some() {
                { button(Format::Png, "PNG", t!("A picture, sharp enough for print", "인쇄해도 선명한 그림 파일")) }
                { button(Format::Svg, "SVG", t!("A drawing that can be edited", "고쳐 쓸 수 있는 벡터 그림")) }
            }
            if rows.is_some() {
                { button(Format::Xlsx, "xlsx", t!("The table, for Excel", "엑셀 파일")) }
                { button(Format::Csv, "CSV", t!("The table, for any program", "어디서나 열리는 표 파일")) }
            }
            { children.clone() }
            if let Some(failed) = &*failed { { failure(failed.message(), Html::default()) } }
        </div>
    }
}

async fn save(
    title: &str,
    format: Format,
    rows: Option<Rows>,
    figure: Option<NodeRef>,
) -> Result<(), Failure> {
    let name = |ending: &str| format!("{title}.{ending}");
    let drawing = || {
        let element = figure.and_then(|figure| figure.cast::<Element>());
        element.map(|element| Drawing::of(&element, title)).ok_or(Failure::NoPicture)
    };
    let table = || match rows {
        Some(Rows::Held(table)) => Table::clone(&table),
        Some(Rows::Made(make)) => make.emit(()),
        _ => unreachable!("only rows are offered as a table, once they are answered"),
    };
    match format {
        Format::Svg => files::save_blob(&name("svg"), drawing()?.as_svg()),
        Format::Png => {
            let file = drawing()?.as_png().await.map_err(|_| Failure::NoPicture)?;
            files::save_blob(&name("png"), file);
        }
        Format::Xlsx => export(&name("xlsx"), Export::Xlsx(table())).await?,
        Format::Csv => export(&name("csv"), Export::Csv(table())).await?,
    }
    Ok(())
}

/// Has the worker write a file, and hands it to the user.
pub async fn export(name: &str, export: Export) -> Result<(), Failure> {
    if let Outcome::File(bytes) = engine::perform(Task::Export(export), Vec::new(), &drop).await? {
        files::save(name, &bytes);
    }
    Ok(())
}
