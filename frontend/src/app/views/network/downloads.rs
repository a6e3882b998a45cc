//! The network as files for other programs.

use natmal_core::{
    study::{NetworkListing, NetworkRequest, Request},
    table::Table,
};
use natmal_frontend::{Export, Outcome, Task};
use yew::{platform::spawn_local, prelude::*};

use crate::{
    browser::files::save,
    engine,
    failure::Failure,
    state::{Shared, reading::reading, use_fragment, use_workspace},
    ui::layout::failure,
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub nodes: Shared<Table>,
    pub edges: Shared<Table>,
    pub request: NetworkRequest,
    pub is_ready: bool,
}

#[derive(Clone, Copy)]
enum File {
    Centralities,
    Matrix,
    Edges,
    Gexf,
}

#[component]
pub fn Downloads(Props { nodes, edges, request, is_ready }: &Props) -> Html {
    let reading = reading(&use_fragment(), &use_workspace().dictionary);
    let failed = use_state(|| None::<Failure>);
    let download = Callback::from({
        let (nodes, edges, failed) = (nodes.clone(), edges.clone(), failed.setter());
        let request = NetworkRequest { listing: NetworkListing::Matrix, ..request.clone() };
        move |file| {
            let matrix =
                Task::Run { request: Request::Network(request.clone()), reading: reading.clone() };
            let (work, failed) =
                (write(file, Table::clone(&nodes), Table::clone(&edges), matrix), failed.clone());
            spawn_local(async move { failed.set(work.await.err()) });
        }
    });
    let files = [
        (File::Centralities, t!("This table", "이 표"), "xlsx"),
        (File::Matrix, t!("Matrix", "행렬"), "UCINET"),
        (File::Edges, t!("Edge list", "연결 목록"), "CSV"),
        (File::Gexf, "GEXF".into(), "Gephi"),
    ];
    html! {
        <div class="row downloads" role="group" aria-label={t!("Download", "내려받기")}>
            <span class="hint" aria-hidden="true">{ t!("Download", "내려받기") }</span>
            for (file, name, kind) in files {
                <button type="button" class="button" disabled={!is_ready} onclick={download.reform(move |_| file)}>
                    { name }<small>{ kind }</small>
                </button>
            }
            if let Some(failed) = &*failed { { failure(failed.message(), Html::default()) } }
        </div>
    }
}

async fn write(file: File, nodes: Table, edges: Table, matrix: Task) -> Result<(), Failure> {
    let perform = |task| engine::perform(task, Vec::new(), &drop);
    let (name, export) = match file {
        File::Centralities => ("network-centralities.xlsx", Export::Xlsx(nodes)),
        File::Edges => ("network-edges.csv", Export::Csv(edges)),
        File::Gexf => ("network.gexf", Export::Gexf { nodes, edges }),
        File::Matrix => match perform(matrix).await? {
            Outcome::Report(mut report) => {
                ("network-matrix.xlsx", Export::Xlsx(report.tables.remove(0)))
            }
            _ => unreachable!("a request is answered by a report"),
        },
    };
    if let Outcome::File(bytes) = perform(Task::Export(export)).await? {
        save(name, &bytes);
    }
    Ok(())
}
