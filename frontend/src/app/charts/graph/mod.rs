//! Nodes and edges. Nodes are moved just far enough apart for their labels, and can be dragged.

mod scene;

use std::cell::RefCell;

use scene::{Disc, Scene, Target};
use yew::prelude::*;

use super::{
    Frame,
    drag::{Gesture, place_of, use_gestures},
    is_press,
    marks::{mark, tone_legend},
    px, tip, use_width,
};
use crate::{state::Shared, ui::roving::step};

pub struct Node {
    /// In the unit square.
    pub place: [f64; 2],
    /// Its area is in proportion to this.
    pub size: f64,
    pub tone: usize,
    pub is_ringed: bool,
    /// May be empty.
    pub label: AttrValue,
    /// Shown under the pointer.
    pub name: AttrValue,
}

pub struct Link {
    pub ends: [usize; 2],
    pub weight: f64,
}

pub struct Figure {
    pub nodes: Vec<Node>,
    pub links: Vec<Link>,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub title: AttrValue,
    pub figure: Shared<Figure>,
    /// A node that stands out with its neighbours.
    #[prop_or_default]
    pub chosen: Option<usize>,
    /// Takes the node that was pressed, or none for the background.
    pub onnode: Callback<Option<usize>>,
    pub onlink: Callback<usize>,
    /// What each tone stands for.
    #[prop_or_default]
    pub legend: Vec<(usize, AttrValue)>,
}

#[component]
pub fn Graph(props: &Props) -> Html {
    let (node, width) = use_width();
    let Props { title, figure, chosen, onnode, onlink, legend } = props;
    html! {
        <Frame {title} {node} class="graph">
            if let Some(width) = width {
                <Surface {title} figure={figure.clone()} chosen={*chosen} {onnode} {onlink} {width} />
                { tone_legend(legend) }
            }
        </Frame>
    }
}

#[derive(PartialEq, Properties)]
struct SurfaceProps {
    title: AttrValue,
    figure: Shared<Figure>,
    chosen: Option<usize>,
    onnode: Callback<Option<usize>>,
    onlink: Callback<usize>,
    width: f64,
}

#[component]
fn Surface(SurfaceProps { title, figure, chosen, onnode, onlink, width }: &SurfaceProps) -> Html {
    let scene = use_memo((figure.clone(), *width), |(figure, width)| {
        RefCell::new(Scene::new(figure, *width))
    });
    let (held, hovered, redraw) =
        (use_mut_ref(|| None), use_state_eq(|| None::<Target>), use_force_update());
    let unhover = hovered.setter();
    use_effect_with(figure.clone(), move |_| unhover.set(None));
    let target = Callback::from({
        let (scene, figure) = (scene.clone(), figure.clone());
        move |at| scene.borrow().target(&figure.links, at)
    });
    let follow = use_gestures(Callback::from({
        let (scene, figure, held, target) =
            (scene.clone(), figure.clone(), held.clone(), target.clone());
        let (hover, onnode, onlink) = (hovered.setter(), onnode.clone(), onlink.clone());
        move |gesture| match (gesture, *held.borrow()) {
            (Gesture::Drag(by), Some(Target::Node(node))) if node < figure.nodes.len() => {
                scene.borrow_mut().drag(&figure, node, by);
                redraw.force_update();
            }
            (Gesture::Hover(at), _) => hover.set(at.and_then(|at| target.emit(at))),
            (Gesture::Tap(at), _) => match target.emit(at) {
                Some(Target::Node(node)) => onnode.emit(Some(node)),
                Some(Target::Link(link)) => onlink.emit(link),
                None => onnode.emit(None),
            },
            _ => {}
        }
    }));
    let onpointerdown = follow.reform(move |event: PointerEvent| {
        held.replace(target.emit(place_of(&event)));
        event
    });

    let scene = scene.borrow();
    let (pointed_node, pointed_link) = match *hovered {
        Some(Target::Node(node)) => (Some(node).filter(|&node| node < scene.discs.len()), None),
        Some(Target::Link(link)) => (None, figure.links.get(link)),
        None => (None, None),
    };
    let links_of = |node: Option<usize>| {
        figure.links.iter().filter(move |link| node.is_some_and(|node| link.ends.contains(&node)))
    };
    let near = Vec::from_iter(links_of(*chosen).flat_map(|link| link.ends).chain(*chosen));
    let lit = scene.path(links_of(*chosen).chain(links_of(pointed_node)).chain(pointed_link));
    let node = |(index, (node, disc)): (usize, (&Node, &Disc))| {
        let is_faded = chosen.is_some() && !near.contains(&index);
        draw_node(node, disc, *chosen == Some(index), is_faded)
    };
    let node_tip =
        pointed_node.map(|node| tip(&figure.nodes[node].name, scene.discs[node].place, *width));
    let onkeydown =
        by_keys(pointed_node, figure.nodes.len(), hovered.setter().into(), onnode.clone());
    let onblur = Callback::from(hovered.setter()).reform(|_| None);
    let label = t!(
        "{title}. The arrow keys lead from point to point, and Enter chooses one",
        "{title}. 화살표 키로 점을 옮겨 다니고 Enter 키로 고릅니다"
    );
    html! {
        <div
            class={classes!("surface", hovered.map(|_| "on-point"))}
            role="application" tabindex="0" aria-label={label} {onkeydown} {onblur}
            {onpointerdown} onpointermove={&follow} onpointerup={&follow}
            onpointercancel={&follow} onpointerleave={&follow}
        >
            <svg aria-hidden="true" width={px(scene.size[0])} height={px(scene.size[1])}>
                <g class={classes!("strands", chosen.map(|_| "faded"))}>
                    for strand in &scene.strands { <path d={strand.clone()} /> }
                </g>
                <path class="lit" d={lit} />
                <g>{ for figure.nodes.iter().zip(&scene.discs).enumerate().map(node) }</g>
            </svg>
            <div aria-live="polite">{ node_tip }</div>
        </div>
    }
}

fn by_keys(
    pointed: Option<usize>,
    nodes: usize,
    point: Callback<Option<Target>>,
    onnode: Callback<Option<usize>>,
) -> Callback<KeyboardEvent> {
    Callback::from(move |event: KeyboardEvent| match step(&event, pointed, nodes) {
        Some(node) => point.emit(Some(Target::Node(node))),
        None if is_press(&event) => onnode.emit(pointed),
        None => {}
    })
}

fn draw_node(node: &Node, disc: &Disc, is_chosen: bool, is_faded: bool) -> Html {
    let class = classes!(
        "node",
        format!("tone-{}", node.tone),
        (node.is_ringed || is_chosen).then_some("ringed"),
        is_faded.then_some("faded")
    );
    html! {
        <g {class}>
            <path d={mark(node.tone, disc.place, disc.radius)} />
            if let Some([x, y]) = disc.label_place {
                <text x={px(x)} y={px(y)}>{ &disc.label }</text>
            }
        </g>
    }
}
