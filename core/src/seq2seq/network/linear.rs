use super::Parameters;
use crate::{
    compute::dense::{Op, Queue, View},
    math::Start,
};

pub fn product(queue: &mut dyn Queue, left: View, right: View, start: Start<View>, out: View) {
    queue.run(Op::Product { left, right, start, out, groups: 1 });
}

/// y = x Wᵀ + b.
#[derive(Clone, Copy)]
pub struct Linear {
    pub weights: View,
    pub bias: View,
}

impl Linear {
    pub fn new(parameters: &mut Parameters, name: &str, outputs: usize, inputs: usize) -> Self {
        Self {
            weights: parameters.matrix(name, outputs, inputs),
            bias: parameters.bias(name, outputs),
        }
    }

    pub fn gradients(self) -> Self {
        Self { weights: self.weights.gradient(), bias: self.bias.gradient() }
    }

    pub fn forward(self, queue: &mut dyn Queue, x: View, y: View) {
        product(queue, x, self.weights.transposed(), Start::Bias(self.bias), y);
    }

    /// Adds to the weights' gradients, and gives `dx` = `start` + the input's.
    pub fn back(self, queue: &mut dyn Queue, [x, dy, dx]: [View; 3], start: Start<View>) {
        self.back_into(self.gradients(), queue, [x, dy, dx], start);
    }

    pub fn back_into(
        self,
        gradients: Self,
        queue: &mut dyn Queue,
        [x, dy, dx]: [View; 3],
        start: Start<View>,
    ) {
        product(queue, dy.transposed(), x, Start::Sum, gradients.weights);
        queue.run(Op::SumRows { rows: dy, sums: gradients.bias });
        product(queue, dy, self.weights, start, dx);
    }
}
