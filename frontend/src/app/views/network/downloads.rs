//! The network as files for other programs.

use natmal_core::{
    study::{NetworkListing, NetworkRequest, Request},
    table::Table,
};
use natmal_frontend::Export;
use yew::{platform::spawn_local, prelude::*};

use crate::{
    failure::Failure,
    state::Shared,
    ui::{Downloads, Rows, downloads::export, layout::failure},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub nodes: Shared<Table>,
    pub edges: Shared<Table>,
    pub request: NetworkRequest,
}

#[component]
pub fn NetworkFiles(Props { nodes, edges, request }: &Props) -> Html {
    let failed = use_state(|| None::<Failure>);
    let matrix =
        Request::Network(NetworkRequest { listing: NetworkListing::Matrix, ..request.clone() });
    let onclick = {
        let (nodes, edges, failed) = (nodes.clone(), edges.clone(), failed.setter());
        move |_| {
            let graph = Export::Gexf { nodes: Table::clone(&nodes), edges: Table::clone(&edges) };
            let failed = failed.clone();
            spawn_local(async move { failed.set(export("network.gexf", graph).await.err()) });
        }
    };
    html! {
        <div class="row">
            <Downloads title={t!("Matrix for UCINET", "UCINET용 행렬")} titled=true rows={Rows::Asked(matrix.into())} />
            <Downloads title={t!("Edge list", "연결 목록")} titled=true rows={Rows::Held(edges.clone())}>
                <button type="button" title={t!("The whole network, for Gephi", "Gephi에서 여는 연결망 파일")} {onclick}>{ "GEXF" }</button>
                if let Some(failed) = &*failed { { failure(failed.message(), Html::default()) } }
            </Downloads>
        </div>
    }
}
