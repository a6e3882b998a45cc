//! Finding each label a place where it covers no other.

use yew::prelude::*;

use super::{label_width, px};

/// The side of the squares that labels take up.
const CELL: f64 = 4.0;
const HEIGHT: f64 = 16.0;
/// Between a point and its label.
const GAP: f64 = 6.0;

pub struct Spot {
    x: f64,
    y: f64,
    anchor: &'static str,
}

impl Spot {
    pub fn text(&self, class: Classes, label: &str) -> Html {
        html! { <text {class} x={px(self.x)} y={px(self.y)} text-anchor={self.anchor}>{ label }</text> }
    }
}

pub struct Labels {
    /// The corner and size of the area in which labels may stand.
    origin: [f64; 2],
    cells: [usize; 2],
    taken: Vec<bool>,
    /// Kept clear round each label.
    margin: f64,
}

impl Labels {
    pub fn new(origin: [f64; 2], size: [f64; 2], margin: f64) -> Self {
        let cells = size.map(|length| (length / CELL) as usize + 1);
        Self { origin, cells, taken: vec![false; cells[0] * cells[1]], margin }
    }

    /// The first free spot beside a point that `suits`, which is given the label's corners.
    pub fn place(
        &mut self,
        [x, y]: [f64; 2],
        label: &str,
        suits: impl Fn([f64; 2], [f64; 2]) -> bool,
    ) -> Option<Spot> {
        let (width, above) = (label_width(label), (HEIGHT + GAP) / 2.0);
        let spots = [
            (x + GAP, y, "start", 0.0),
            (x - GAP, y, "end", width),
            (x, y - above, "middle", width / 2.0),
            (x, y + above, "middle", width / 2.0),
        ];
        let is_free = |&(x, y, _, before): &(f64, f64, &str, f64)| {
            let (low, high) =
                ([x - before, y - HEIGHT / 2.0], [x - before + width, y + HEIGHT / 2.0]);
            suits(low, high) && self.claim(low, high)
        };
        spots.into_iter().find(is_free).map(|(x, y, anchor, _)| Spot { x, y, anchor })
    }

    /// Whether a place within the area is taken.
    pub fn covers(&self, place: [f64; 2]) -> bool {
        let [column, row] = [0, 1].map(|axis| ((place[axis] - self.origin[axis]) / CELL) as usize);
        self.taken[row * self.cells[0] + column]
    }

    /// Takes a rectangle, unless part of it is taken or lies outside.
    pub fn claim(&mut self, low: [f64; 2], high: [f64; 2]) -> bool {
        let span = |axis: usize, margin: f64| {
            let cell = |at: f64| ((at - self.origin[axis]) / CELL) as usize;
            cell(low[axis] - margin)..(cell(high[axis] + margin) + 1).min(self.cells[axis])
        };
        let is_inside = |axis: usize| {
            low[axis] >= self.origin[axis]
                && high[axis] < self.origin[axis] + CELL * self.cells[axis] as f64
        };
        let is_free = |row: usize| !self.taken[row * self.cells[0]..][span(0, 0.0)].contains(&true);
        if !(is_inside(0) && is_inside(1) && span(1, 0.0).all(is_free)) {
            return false;
        }
        let columns = span(0, self.margin);
        for row in span(1, self.margin / 2.0) {
            self.taken[row * self.cells[0]..][columns.clone()].fill(true);
        }
        true
    }
}
