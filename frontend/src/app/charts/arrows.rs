//! Vectors in three dimensions, to turn by dragging.

use std::{f64::consts::FRAC_PI_2, rc::Rc};

use natmal_core::math::Arrange;
use yew::prelude::*;

use super::{
    drag::{Gesture, arrow_key, use_gestures},
    labels::Labels,
    px, use_width,
};

const RADIANS_A_PIXEL: f64 = 0.01;
/// Of the numbered disc at a vector's tip.
const DISC: f64 = 10.0;

#[derive(Clone, Copy, PartialEq)]
pub struct Turn {
    yaw: f64,
    pitch: f64,
}

impl Default for Turn {
    fn default() -> Self {
        Self { yaw: -0.45, pitch: 0.35 }
    }
}

impl Reducible for Turn {
    /// A drag, in pixels.
    type Action = [f64; 2];

    fn reduce(self: Rc<Self>, [across, down]: [f64; 2]) -> Rc<Self> {
        let pitch = (self.pitch + down * RADIANS_A_PIXEL).clamp(-FRAC_PI_2, FRAC_PI_2);
        Rc::new(Self { yaw: self.yaw + across * RADIANS_A_PIXEL, pitch })
    }
}

impl Turn {
    /// Rightward, downward, and toward the viewer.
    fn seen(self, [x, y, z]: [f64; 3]) -> [f64; 3] {
        let ((sin_yaw, cos_yaw), (sin_pitch, cos_pitch)) =
            (self.yaw.sin_cos(), self.pitch.sin_cos());
        let near = z * cos_yaw - x * sin_yaw;
        [
            x * cos_yaw + z * sin_yaw,
            near * sin_pitch - y * cos_pitch,
            near * cos_pitch + y * sin_pitch,
        ]
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub title: AttrValue,
    /// Drawn bold, and numbered from 1.
    pub vectors: Vec<[f64; 3]>,
    /// Drawn thin, with their names, and on a scale of their own.
    pub axes: Vec<(AttrValue, [f64; 3])>,
    pub turn: UseReducerHandle<Turn>,
}

#[component]
pub fn Arrows(Props { title, vectors, axes, turn }: &Props) -> Html {
    let (node, width) = use_width();
    let dispatcher = turn.dispatcher();
    let ondrag = Callback::from(move |by| dispatcher.dispatch(by));
    let onpointer = use_gestures(Callback::from({
        let ondrag = ondrag.clone();
        move |gesture| {
            if let Gesture::Drag(by) = gesture {
                ondrag.emit(by);
            }
        }
    }));
    let onkeydown = move |event: KeyboardEvent| {
        if let Some(by) = arrow_key(&event, 15.0) {
            event.prevent_default();
            ondrag.emit(by);
        }
    };

    let width = width.unwrap_or(320.0);
    let height = width.min(380.0);
    let radius = height / 2.0 - 20.0;
    let mut room = Labels::new([-width / 2.0, -height / 2.0], [width, height], 0.0);
    let tips = scaled(vectors.iter().copied(), radius, **turn);
    let ends = scaled(axes.iter().map(|axis| axis.1), radius * 0.85, **turn);
    for [x, y, _] in &tips {
        room.claim([x - DISC, y - DISC], [x + DISC, y + DISC]);
    }
    let axis = |((name, _), [x, y, near]): (&(AttrValue, _), [f64; 3])| {
        let label = room.place([x, y], name, |_, _| true);
        html! {
            <g class="axis" opacity={format!("{:.2}", 0.85 + 0.2 * near / radius)}>
                <line x2={px(x)} y2={px(y)} /><circle cx={px(x)} cy={px(y)} r="2.5" />
                { label.map(|spot| spot.text(Classes::new(), name)) }
            </g>
        }
    };
    let axes: Html =
        axes.iter().zip(ends).filter(|(axis, _)| axis.1 != [0.0; 3]).map(axis).collect();
    let mut far_first = Vec::from_iter(tips.into_iter().enumerate());
    far_first.arrange_by(|a, b| a.1[2].total_cmp(&b.1[2]));
    html! {
        <div
            ref={node} class="arrows surface" role="application" tabindex="0" aria-label={title} {onkeydown}
            onpointerdown={&onpointer} onpointermove={&onpointer} onpointerup={&onpointer} onpointercancel={&onpointer}
        >
            <svg aria-hidden="true" width={px(width)} height={px(height)} viewBox={format!("{} {} {width} {height}", -width / 2.0, -height / 2.0)}>
                <ellipse class="floor" rx={px(radius)} ry={px(radius * turn.pitch.sin().abs() + 0.5)} />
                { axes }
                for (index, [x, y, _]) in far_first {
                    <g class={classes!("vector", format!("tone-{index}"))}>
                        <line x2={px(x)} y2={px(y)} /><circle cx={px(x)} cy={px(y)} r={px(DISC)} />
                        <text x={px(x)} y={px(y)}>{ index + 1 }</text>
                    </g>
                }
            </svg>
        </div>
    }
}

/// As they are seen, with the longest at `radius`.
fn scaled(
    vectors: impl Iterator<Item = [f64; 3]> + Clone,
    radius: f64,
    turn: Turn,
) -> Vec<[f64; 3]> {
    let longest = vectors.clone().map(|[x, y, z]| x.hypot(y).hypot(z)).fold(1e-6, f64::max);
    vectors.map(|vector| turn.seen(vector.map(|x| x * radius / longest))).collect()
}
