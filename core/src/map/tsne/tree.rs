//! The push of all points on each other, by Barnes and Hut's method: a far group acts as one point.
//!
//! The tree is a balanced k-d tree whose leaves fill a vector. A leaf's points walk it together
//! (Barnes 1990), so each decision serves sixteen of them.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use fearless_simd::{dispatch, f32x16, prelude::*};

use crate::{job::parallel, map::Point, math::simd};

const LEAF: usize = 16;
const LEAVES_IN_A_TASK: usize = 16;
/// A group is far if its width is less than this share of its distance.
const THETA: f32 = 0.6;
/// In between, the groups keep their members and only their bounds move.
const STEPS_BETWEEN_SORTS: usize = 10;

#[derive(Clone, Copy, Default)]
struct Group {
    centre: Point,
    mass: f32,
    /// The squared distance from which it is far.
    far: f32,
    low: Point,
    high: Point,
}

impl Group {
    fn of(points: impl Iterator<Item = Point>) -> Self {
        let alone = |point| Self { centre: point, mass: 1.0, far: 0.0, low: point, high: point };
        points.map(alone).reduce(Self::join).unwrap_or_default()
    }

    #[inline]
    fn join(self, other: Self) -> Self {
        let mass = self.mass + other.mass;
        let share = other.mass / mass;
        let low = [0, 1].map(|axis| self.low[axis].min(other.low[axis]));
        let high = [0, 1].map(|axis| self.high[axis].max(other.high[axis]));
        let centre =
            [0, 1].map(|axis| self.centre[axis] + share * (other.centre[axis] - self.centre[axis]));
        let width = (high[0] - low[0]).max(high[1] - low[1]);
        // The kernel is smooth near 0, as if every distance had a third side of length 1.
        Self { centre, mass, far: width * width / (THETA * THETA) - 1.0, low, high }
    }

    #[inline(always)]
    fn is_far_from(&self, leaf: &Self) -> bool {
        let gap = |axis: usize| {
            let (before, after) =
                (leaf.low[axis] - self.centre[axis], self.centre[axis] - leaf.high[axis]);
            let gap = if before > after { before } else { after };
            if gap > 0.0 { gap * gap } else { 0.0 }
        };
        gap(0) + gap(1) > self.far
    }
}

struct Node {
    group: Group,
    members: Range<usize>,
    /// The first node after its descendants.
    next: usize,
}

pub struct Tree {
    /// Each before its descendants.
    nodes: Vec<Node>,
    /// The nodes that are leaves, in the order of their members.
    leaves: Vec<usize>,
    /// Each point with its number.
    members: Vec<(Point, u32)>,
}

impl Tree {
    pub fn new(points: usize) -> Self {
        let members = (0..points as u32).map(|number| ([0.0; 2], number)).collect();
        let mut tree = Self { nodes: Vec::new(), leaves: Vec::new(), members };
        tree.grow(0..points);
        tree
    }

    fn grow(&mut self, members: Range<usize>) {
        let node = self.nodes.len();
        self.nodes.push(Node { group: Group::default(), members: members.clone(), next: 0 });
        if members.len() <= LEAF {
            self.leaves.push(node);
        } else {
            let middle = members.start + first_half(members.len());
            self.grow(members.start..middle);
            self.grow(middle..members.end);
        }
        self.nodes[node].next = self.nodes.len();
    }

    /// Takes the points' new places.
    pub fn follow(&mut self, points: &[Point], step: usize) {
        self.members.iter_mut().for_each(|(point, number)| *point = points[*number as usize]);
        if step.is_multiple_of(STEPS_BETWEEN_SORTS) {
            sort(&mut self.members);
        }
        for node in (0..self.nodes.len()).rev() {
            let members = &self.members[self.nodes[node].members.clone()];
            self.nodes[node].group = if members.len() <= LEAF {
                Group::of(members.iter().map(|member| member.0))
            } else {
                let first = &self.nodes[node + 1];
                first.group.join(self.nodes[first.next].group)
            };
        }
    }

    /// For each point i, Σⱼ wᵢⱼ² (yᵢ − yⱼ) / Σw.
    pub fn repulsion(&self) -> Vec<Point> {
        let pushes = parallel::map(self.leaves.chunks(LEAVES_IN_A_TASK), |leaves| {
            let mut pushes = Vec::with_capacity(leaves.len());
            dispatch!(simd::level(), unit => for &leaf in leaves {
                pushes.push(self.push_on(unit, &self.nodes[leaf]));
            });
            pushes
        });
        let (mut forces, mut total) = (vec![[0.0; 2]; self.members.len()], 0.0);
        for (members, [x, y, weights]) in self.members.chunks(LEAF).zip(pushes.iter().flatten()) {
            for (lane, &(_, number)) in members.iter().enumerate() {
                forces[number as usize] = [x[lane], y[lane]];
                // Each point has met itself too.
                total += f64::from(weights[lane] - 1.0);
            }
        }
        let scale = (1.0 / total.max(1e-6)) as f32;
        forces.as_flattened_mut().iter_mut().for_each(|force| *force *= scale);
        forces
    }

    /// By lane, the sums of w² Δx, w² Δy and w.
    #[inline(always)]
    fn push_on<S: Simd>(&self, simd: S, leaf: &Node) -> [[f32; LEAF]; 3] {
        let mut own = [[0.0; LEAF]; 2];
        for (lane, &([x, y], _)) in self.members[leaf.members.clone()].iter().enumerate() {
            (own[0][lane], own[1][lane]) = (x, y);
        }
        let own = [f32x16::load_array(simd, own[0]), f32x16::load_array(simd, own[1])];
        let (mut sums, mut index) = ([f32x16::splat(simd, 0.0); 3], 0);
        while let Some(node) = self.nodes.get(index) {
            if node.group.is_far_from(&leaf.group) {
                meet(simd, own, node.group.centre, node.group.mass, &mut sums);
                index = node.next;
                continue;
            }
            index += 1;
            if node.next == index {
                for &(point, _) in &self.members[node.members.clone()] {
                    meet(simd, own, point, 1.0, &mut sums);
                }
            }
        }
        [sums[0].to_array(), sums[1].to_array(), sums[2].to_array()]
    }
}

#[inline(always)]
fn meet<S: Simd>(simd: S, own: [f32x16<S>; 2], other: Point, mass: f32, sums: &mut [f32x16<S>; 3]) {
    let (dx, dy) = (own[0] - other[0], own[1] - other[1]);
    let weight = f32x16::splat(simd, 1.0) / (dx * dx + dy * dy + 1.0);
    let strength = weight * weight * mass;
    *sums = [sums[0] + strength * dx, sums[1] + strength * dy, sums[2] + weight * mass];
}

/// In whole leaves.
fn first_half(members: usize) -> usize {
    members.div_ceil(LEAF) / 2 * LEAF
}

/// Splits each group across its longer side. The order is total, so the result is the same from
/// any sorting algorithm.
fn sort(members: &mut [(Point, u32)]) {
    if members.len() <= LEAF {
        return members.sort_unstable_by_key(|member| member.1);
    }
    let bounds = |axis: usize| {
        let widen = |(low, high): (f32, f32), x: f32| (low.min(x), high.max(x));
        let (low, high) =
            members.iter().map(|member| member.0[axis]).fold((f32::MAX, f32::MIN), widen);
        high - low
    };
    let (axis, half) = (usize::from(bounds(1) > bounds(0)), first_half(members.len()));
    members
        .select_nth_unstable_by(half, |a, b| a.0[axis].total_cmp(&b.0[axis]).then(a.1.cmp(&b.1)));
    let (first, second) = members.split_at_mut(half);
    sort(first);
    sort(second);
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::math::{random_stream, vector::length};

    fn exact(points: &[Point]) -> Vec<f32> {
        let (mut forces, mut total) = (vec![[0.0; 2]; points.len()], -(points.len() as f64));
        for ([x, y], force) in points.iter().zip(&mut forces) {
            for (dx, dy) in points.iter().map(|other| (x - other[0], y - other[1])) {
                let weight = 1.0 / (1.0 + dx * dx + dy * dy);
                *force = [force[0] + weight * weight * dx, force[1] + weight * weight * dy];
                total += f64::from(weight);
            }
        }
        forces.as_flattened().iter().map(|force| force / total as f32).collect()
    }

    #[test]
    fn repulsion_is_near_the_sum_over_all_pairs() {
        let mut random = random_stream(1, 0);
        for width in [0.001, 3.0, 100.0] {
            let points: Vec<Point> =
                (0..1001).map(|_| [(); 2].map(|()| width * random.random::<f32>())).collect();
            let mut tree = Tree::new(points.len());
            tree.follow(&points, 0);
            let (found, exact) = (tree.repulsion().concat(), exact(&points));
            let errors: Vec<_> = found.iter().zip(&exact).map(|(a, b)| a - b).collect();
            let error = length(&errors) / length(&exact);
            assert!(error < 0.05, "width {width}: {error}");
        }
    }
}
