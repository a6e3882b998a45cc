//! The network's settings, which the address holds.

use natmal_core::{
    study::{Clustering, NetworkRequest, Threshold},
    table::Table,
    weights::{Association, Span},
};
use yew::prelude::*;

use crate::{
    state::Fragment,
    ui::{
        columns,
        controls::{number, range, segments, select},
        layout::settings,
    },
    wording::grouped,
};

const MEASURES: [&str; 6] =
    ["degree", "strength", "closeness", "betweenness", "eigenvector", "count"];
/// More are no longer a picture.
const SIZES: [usize; 8] = [20, 30, 50, 80, 100, 150, 200, 300];

type Setting<T> = (T, Callback<T>);

pub struct Options(Fragment);

impl Options {
    pub fn of(fragment: &Fragment) -> Self {
        Self(fragment.clone())
    }

    /// A setting after whose change the threshold means something else, and so starts anew.
    pub fn rescaling<T: 'static>(&self, (value, change): Setting<T>) -> Setting<T> {
        let fragment = self.0.clone();
        let change = change.reform(move |value| {
            fragment.set("threshold", None);
            value
        });
        (value, change)
    }

    fn size(&self) -> Setting<usize> {
        let (size, change) = self.rescaling(self.0.setting("nodes", 50));
        (SIZES.into_iter().rfind(|&offered| offered <= size).unwrap_or(SIZES[0]), change)
    }

    fn span(&self) -> Setting<String> {
        self.rescaling(self.0.setting("within", "sentence".to_owned()))
    }

    fn association(&self) -> Setting<Association> {
        self.rescaling(self.0.choice("association"))
    }

    fn clustering(&self) -> Setting<Clustering> {
        self.0.choice("clusters")
    }

    fn depth(&self) -> Setting<usize> {
        self.0.setting("depth", NetworkRequest::default().depth)
    }

    fn threshold(&self) -> Option<f64> {
        self.0.real("threshold")
    }

    /// The column that a node's size shows.
    pub fn measure(&self) -> Setting<&'static str> {
        let (name, change) = self.0.setting("size", MEASURES[0].to_owned());
        let known = MEASURES.into_iter().find(|measure| *measure == name);
        (known.unwrap_or(MEASURES[0]), change.reform(String::from))
    }

    pub fn request(&self) -> NetworkRequest {
        NetworkRequest {
            span: match self.span().0.as_str() {
                "document" => Span::Document,
                other => other.parse().map_or(Span::Sentence, Span::Window),
            },
            association: self.association().0,
            threshold: self.threshold().map_or(Threshold::Readable, Threshold::AtLeast),
            clustering: self.clustering().0,
            depth: self.depth().0,
            top: Some(self.size().0),
            ..NetworkRequest::default()
        }
    }

    pub fn controls(&self) -> Html {
        let clusterings = [
            (Clustering::Concor, "CONCOR".into()),
            (Clustering::Modularity, t!("Modularity", "모듈성")),
        ];
        let spans = [
            ("document".to_owned(), t!("A document", "한 문서")),
            ("sentence".to_owned(), t!("A sentence", "한 문장")),
        ];
        let windows = [10, 5, 3, 2]
            .map(|size| (size.to_string(), t!("{size} words in a row", "잇단 {size}낱말")));
        let associations = [
            (Association::Count, t!("Count", "함께 쓰인 횟수")),
            (Association::Jaccard, t!("Jaccard", "자카드")),
            (Association::Npmi, "NPMI".into()),
            (Association::Correlation, t!("Correlation", "상관계수")),
        ];
        let more = html! {
            <>
                { select(t!("Together within", "함께 쓰인 범위"), spans.into_iter().chain(windows), self.span()) }
                { select(t!("Edge weight", "선의 가중치"), associations, self.association()) }
                { number(t!("CONCOR splits", "CONCOR 분할 횟수"), 1, self.depth()) }
            </>
        };
        html! { <>{ segments(t!("Cluster by", "군집 방법"), clusterings, self.clustering()) }{ settings(more) }</> }
    }

    /// The controls that stand over the picture, given the network's summary.
    pub fn picture_controls(&self, summary: &Table) -> Html {
        let sizes = SIZES.map(|size| (size, size.to_string().into()));
        let measures = MEASURES.map(|name| (name, columns::describe(name).0));
        html! {
            <div class="fields picture-controls">
                { select(t!("Words", "낱말 수"), sizes, self.size()) }
                { select(t!("Size by", "점의 크기"), measures, self.measure()) }
                { self.threshold_slider(summary) }
            </div>
        }
    }

    /// Most edges are light, so the weight grows as the cube of the slider's position.
    fn threshold_slider(&self, summary: &Table) -> Html {
        let heaviest = summary.reals("heaviest")[0].max(f64::MIN_POSITIVE);
        let weight = self.threshold().unwrap_or(summary.reals("threshold")[0]);
        let written = match self.association().0 {
            Association::Count => grouped(weight.ceil().max(1.0)),
            _ => format!("{weight:.3}"),
        };
        let fragment = self.0.clone();
        let set = Callback::from(move |weight: Option<f64>| {
            fragment.set("threshold", weight.map(|weight| weight.to_string()).as_deref());
        });
        let slide = set
            .reform(move |position: f64| Some((heaviest * position.powi(3) * 1e9).floor() / 1e9));
        let label = t!("Threshold", "문턱값");
        let ends = [t!("More lines", "선 많이"), t!("Fewer", "적게")];
        html! {
            <>
                { range(label.clone(), format!("{label} ≥ {written}"), ends, 0.01, ((weight / heaviest).cbrt(), slide)) }
                <button type="button" class="quiet" disabled={self.threshold().is_none()} onclick={set.reform(|_| None)}>
                    { t!("Automatic", "자동") }
                </button>
            </>
        }
    }
}
