//! Which part of a map is in sight.

use std::rc::Rc;

use yew::Reducible;

use super::Dot;

const ZOOMS: (f64, f64) = (0.5, 400.0);
/// Round the points at first, which leaves room for their labels.
const BORDER: f64 = 26.0;
const BORDER_FOR_POLES: [f64; 2] = [70.0, 52.0];

/// The pixels of the whole map as it first fits its frame, measured from the frame's middle.
#[derive(Clone, Copy, PartialEq)]
pub struct Fit {
    pub size: [f64; 2],
    middle: [f64; 2],
    scales: [f64; 2],
}

impl Fit {
    /// Both axes have one scale, so that distances are true, unless the map `stretches`.
    pub fn new(dots: &[Dot], size: [f64; 2], stretches: bool) -> Self {
        let border = if stretches { BORDER_FOR_POLES } else { [BORDER; 2] };
        let bounds = [0, 1].map(|axis| {
            let widen = |(low, high): (f64, f64), x: f64| (low.min(x), high.max(x));
            dots.iter().map(|dot| dot.place[axis]).fold((f64::MAX, f64::MIN), widen)
        });
        let [x, y] = [0, 1].map(|axis| {
            (size[axis] - 2.0 * border[axis]) / (bounds[axis].1 - bounds[axis].0).max(1e-6)
        });
        let scales = if stretches { [x, -y] } else { [x.min(y), -x.min(y)] };
        Self { size, middle: bounds.map(|(low, high)| (low + high) / 2.0), scales }
    }

    pub fn pixels(&self, place: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| (place[axis] - self.middle[axis]) * self.scales[axis])
    }

    /// From the frame's corner.
    pub fn on_screen(&self, place: [f64; 2], camera: &Camera) -> [f64; 2] {
        let pixels = self.pixels(place);
        [0, 1].map(|axis| pixels[axis] * camera.zoom + camera.shift[axis] + self.size[axis] / 2.0)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Camera {
    pub zoom: f64,
    pub shift: [f64; 2],
}

impl Default for Camera {
    fn default() -> Self {
        Self { zoom: 1.0, shift: [0.0; 2] }
    }
}

/// Places are measured from the frame's middle.
pub enum Move {
    Pan([f64; 2]),
    Zoom {
        factor: f64,
        at: [f64; 2],
    },
    /// Brings these of [`Fit::pixels`] to the middle, at no less than this zoom.
    Visit([f64; 2], f64),
    Reset,
}

impl Camera {
    /// The zoom and shift that make a drawing for an earlier camera stand in for this one's.
    pub fn since(&self, drawn: &Self) -> Self {
        let zoom = self.zoom / drawn.zoom;
        Self { zoom, shift: [0, 1].map(|axis| self.shift[axis] - zoom * drawn.shift[axis]) }
    }
}

impl Reducible for Camera {
    type Action = Move;

    fn reduce(self: Rc<Self>, action: Move) -> Rc<Self> {
        let Self { zoom, shift } = *self;
        Rc::new(match action {
            Move::Pan(by) => Self { zoom, shift: [shift[0] + by[0], shift[1] + by[1]] },
            Move::Zoom { factor, at } => {
                let new = (zoom * factor).clamp(ZOOMS.0, ZOOMS.1);
                Self {
                    zoom: new,
                    shift: [0, 1].map(|axis| at[axis] + (shift[axis] - at[axis]) * new / zoom),
                }
            }
            Move::Visit(pixels, least) => {
                let zoom = zoom.max(least);
                Self { zoom, shift: pixels.map(|x| -x * zoom) }
            }
            Move::Reset => Self::default(),
        })
    }
}
