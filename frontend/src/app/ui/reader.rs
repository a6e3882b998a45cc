use natmal_core::study::{PassageRequest, Request};
use yew::prelude::*;

use super::passage::Passage;
use crate::state::{Action, reading, use_fragment, use_report, use_workspace};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: usize,
    /// Shows each morpheme over its tag, in place of the running text.
    #[prop_or_default]
    pub glossed: bool,
}

/// One document, marked up.
#[component]
pub fn Reader(&Props { document, glossed }: &Props) -> Html {
    let (workspace, fragment) = (use_workspace(), use_fragment());
    let passage = use_report(Some(Request::Passage(PassageRequest { document, characters: 3000 })));
    passage.show(|report| {
        let table = report.main();
        let facts = ["date", "outlet", "group"].map(|name| &*table.text(name)[0]);
        let facts = Vec::from_iter(facts.into_iter().filter(|fact| !fact.is_empty())).join(" · ");
        let (text, tokens) = (&table.text("text")[0], &table.tokens("tokens")[0]);
        let passage = Passage::new(
            text,
            tokens,
            &reading::tags(&fragment).0,
            workspace.on(Action::sentences),
        );
        html! {
            <>
                if !facts.is_empty() { <p class="hint">{ facts }</p> }
                { if glossed { passage.glossed() } else { passage.as_written() } }
                { passage.legend() }
            </>
        }
    })
}
