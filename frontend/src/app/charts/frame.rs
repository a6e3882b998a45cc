use natmal_core::table::Table;
use yew::prelude::*;

use crate::{
    state::Shared,
    ui::{Downloads, Rows, roving::rove},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Heads the picture in its files, and names them.
    pub title: AttrValue,
    /// The numbers behind the figure, where no grid beside it offers them.
    #[prop_or_default]
    pub table: Option<Shared<Table>>,
    /// From [`super::use_width`].
    #[prop_or_default]
    pub node: NodeRef,
    #[prop_or_default]
    pub class: Option<&'static str>,
    /// SVG, and any HTML that belongs to it, such as a legend.
    #[prop_or_default]
    pub children: Html,
}

/// Makes whatever it holds a figure, which downloads as SVG and PNG.
#[component]
pub fn Frame(Props { title, table, node, class, children }: &Props) -> Html {
    html! {
        <div class="figure">
            <div ref={node} class={classes!("chart", *class)} onkeydown={rove}>{ children.clone() }</div>
            <Downloads {title} figure={node.clone()} rows={table.clone().map(Rows::Held)} />
        </div>
    }
}
