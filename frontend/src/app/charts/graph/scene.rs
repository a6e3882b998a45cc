//! A graph's nodes, labels and edges in pixels, and what lies under a pointer.

use std::fmt::Write;

use natmal_core::math::Arrange;

use super::{Figure, Link};
use crate::charts::{drag::distance, fitted, label_width, labels::Labels};

const RADII: (f64, f64) = (3.5, 15.0);
const LABEL_HEIGHT: f64 = 16.0;
const WIDEST_LABEL: f64 = 300.0;
/// Kept clear on each side of a node with its label.
const MARGIN: f64 = 3.0;
/// The frame has this many times the area that nodes and labels need.
const AIRINESS: f64 = 2.6;
/// The pixels within which a pointer is on a node or an edge.
const REACH: f64 = 6.0;
/// Edges are drawn as one path for each of so many thicknesses.
const THICKNESSES: usize = 5;

pub struct Disc {
    pub place: [f64; 2],
    pub radius: f64,
    pub label: String,
    /// The label's middle, unless it would cover another.
    pub label_place: Option<[f64; 2]>,
}

impl Disc {
    /// How far the label reaches below the disc.
    fn drop(&self) -> f64 {
        if self.label.is_empty() { 0.0 } else { LABEL_HEIGHT }
    }

    /// Half the width and height of the disc with its label and margin.
    fn half(&self) -> [f64; 2] {
        [self.radius.max(label_width(&self.label) / 2.0), self.radius + self.drop() / 2.0]
            .map(|half| half + MARGIN)
    }

    /// Puts the middle of the disc with its label as near to `middle` as the frame allows.
    fn put(&mut self, middle: [f64; 2], size: [f64; 2]) {
        let [x, y] = inside(middle, self.half(), size);
        self.place = [x, y - self.drop() / 2.0];
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Node(usize),
    Link(usize),
}

pub struct Scene {
    pub size: [f64; 2],
    pub discs: Vec<Disc>,
    /// Thinnest first.
    pub strands: [String; THICKNESSES],
}

impl Scene {
    pub fn new(figure: &Figure, width: f64) -> Self {
        let largest = figure.nodes.iter().fold(f64::MIN_POSITIVE, |most, node| node.size.max(most));
        let mut discs = Vec::from_iter(figure.nodes.iter().map(|node| Disc {
            place: node.place,
            radius: (RADII.1 * (node.size / largest).sqrt()).max(RADII.0),
            label: fitted(&node.label, WIDEST_LABEL.min(width * 0.7)),
            label_place: None,
        }));
        let halves = Vec::from_iter(discs.iter().map(Disc::half));
        let area: f64 = halves.iter().map(|[x, y]| 4.0 * x * y).sum();
        let size =
            [width, (AIRINESS * area / width).max((0.7 * width).clamp(380.0, 580.0)).round()];
        let mut middles = spread(&discs, size);
        separate(&mut middles, &halves, size);
        discs.iter_mut().zip(middles).for_each(|(disc, middle)| disc.put(middle, size));
        let mut scene = Self { size, discs, strands: Default::default() };
        scene.follow_discs(figure);
        scene
    }

    pub fn drag(&mut self, figure: &Figure, node: usize, by: [f64; 2]) {
        let disc = &mut self.discs[node];
        disc.put([disc.place[0] + by[0], disc.place[1] + disc.drop() / 2.0 + by[1]], self.size);
        self.follow_discs(figure);
    }

    fn follow_discs(&mut self, figure: &Figure) {
        let mut room = Labels::new([0.0; 2], self.size, 0.0);
        for disc in self.discs.iter_mut().filter(|disc| !disc.label.is_empty()) {
            let (across, up) = (label_width(&disc.label) / 2.0, LABEL_HEIGHT / 2.0);
            let [x, y] = disc.place;
            let below_or_above = [1.0, -1.0].map(|side| [x, y + side * (disc.radius + up)]);
            disc.label_place = below_or_above
                .into_iter()
                .find(|[x, y]| room.claim([x - across, y - up], [x + across, y + up]));
        }
        let weights = figure.links.iter().map(|link| link.weight);
        let (low, high) = (weights.clone().fold(f64::MAX, f64::min), weights.fold(0.0, f64::max));
        let thickness = |link: &Link| {
            let share = if high > low { ((link.weight - low) / (high - low)).sqrt() } else { 0.3 };
            ((share * THICKNESSES as f64) as usize).min(THICKNESSES - 1)
        };
        self.strands = std::array::from_fn(|level| {
            self.path(figure.links.iter().filter(|link| thickness(link) == level))
        });
    }

    /// In whole pixels, which are quick to write.
    pub fn path<'a>(&self, links: impl IntoIterator<Item = &'a Link>) -> String {
        links.into_iter().fold(String::new(), |mut path, link| {
            let [[a, b], [c, d]] = self.ends(link).map(|end| end.map(|x| x.round() as i32));
            let _ = write!(path, "M{a} {b}L{c} {d}");
            path
        })
    }

    pub fn ends(&self, link: &Link) -> [[f64; 2]; 2] {
        link.ends.map(|node| self.discs[node].place)
    }

    /// A node or its label, or else the nearest of `links`.
    pub fn target(&self, links: &[Link], at: [f64; 2]) -> Option<Target> {
        let to_disc = |disc: &Disc| {
            let is_on = |&[x, y]: &[f64; 2]| {
                (at[0] - x).abs() < label_width(&disc.label) / 2.0
                    && (at[1] - y).abs() < LABEL_HEIGHT / 2.0
            };
            let to_rim = distance(disc.place, at) - disc.radius;
            if disc.label_place.iter().any(is_on) { to_rim.min(0.0) } else { to_rim }
        };
        let to_link = |link| to_segment(at, self.ends(link));
        nearest(self.discs.iter().map(to_disc))
            .map(Target::Node)
            .or_else(|| nearest(links.iter().map(to_link)).map(Target::Link))
    }
}

fn nearest(distances: impl Iterator<Item = f64>) -> Option<usize> {
    let near = distances.enumerate().filter(|&(_, distance)| distance < REACH);
    near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}

fn to_segment(at: [f64; 2], [from, to]: [[f64; 2]; 2]) -> f64 {
    let along = (at[0] - from[0]) * (to[0] - from[0]) + (at[1] - from[1]) * (to[1] - from[1]);
    let share = (along / distance(from, to).powi(2).max(1e-9)).clamp(0.0, 1.0);
    distance(at, [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis])))
}

fn inside(middle: [f64; 2], half: [f64; 2], size: [f64; 2]) -> [f64; 2] {
    [0, 1].map(|axis| middle[axis].min(size[axis] - half[axis]).max(half[axis]))
}

/// Halfway between each place and its rank along the axis, which opens a crowded middle.
fn spread(discs: &[Disc], size: [f64; 2]) -> Vec<[f64; 2]> {
    const BORDER: f64 = 28.0;
    let mut middles = vec![[0.0; 2]; discs.len()];
    for axis in 0..2 {
        let mut order = Vec::from_iter(0..discs.len());
        order.arrange_by(|&a, &b| discs[a].place[axis].total_cmp(&discs[b].place[axis]));
        for (rank, node) in order.into_iter().enumerate() {
            let share = (discs[node].place[axis] + (rank as f64 + 0.5) / discs.len() as f64) / 2.0;
            middles[node][axis] = BORDER + share * (size[axis] - 2.0 * BORDER);
        }
    }
    middles
}

/// Pushes overlapping boxes apart, each pair along the axis that needs the shorter move.
fn separate(middles: &mut [[f64; 2]], halves: &[[f64; 2]], size: [f64; 2]) {
    const MOST_ROUNDS: usize = 150;
    let tallest = halves.iter().fold(0.0, |most, half| half[1].max(most));
    let mut order = Vec::from_iter(0..middles.len());
    for _ in 0..MOST_ROUNDS {
        order.arrange_by(|&a, &b| middles[a][1].total_cmp(&middles[b][1]));
        let mut is_clear = true;
        for (rank, &a) in order.iter().enumerate() {
            for &b in &order[rank + 1..] {
                let apart = [middles[b][0] - middles[a][0], middles[b][1] - middles[a][1]];
                if apart[1] > halves[a][1] + tallest {
                    break;
                }
                let overlap = |axis: usize| halves[a][axis] + halves[b][axis] - apart[axis].abs();
                let axis = usize::from(overlap(1) < overlap(0));
                if overlap(axis) > 0.0 {
                    // Going a little too far settles a crowd in fewer rounds.
                    let push = (0.6 * overlap(axis) + 0.25).copysign(apart[axis]);
                    middles[a][axis] -= push;
                    middles[b][axis] += push;
                    is_clear = false;
                }
            }
        }
        middles.iter_mut().zip(halves).for_each(|(at, &half)| *at = inside(*at, half, size));
        if is_clear {
            break;
        }
    }
}
