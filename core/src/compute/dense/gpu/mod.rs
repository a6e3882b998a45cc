//! The operations on a GPU: a buffer for each tensor, and a dispatch for each operation.

mod launch;
mod ops;

use alloc::{rc::Rc, vec::Vec};

use launch::{Launch, Launcher, Shader, THREADS};

use super::{Adam, Loss, Tensor, View, Weights};
use crate::{
    compute::{
        GpuError,
        gpu::{Buffer, Gpu, Step},
    },
    math::Matrix,
};

const ADAM: &str = include_str!("adam.wgsl");

pub struct GpuEngine {
    launcher: Launcher,
    shapes: Vec<[usize; 2]>,
    weights: Vec<Buffer>,
    /// Made by the first operation that writes one.
    gradients: Vec<Buffer>,
    moments: [Vec<Buffer>; 2],
    /// With the values that each has room for.
    scratch: Vec<(Buffer, usize)>,
    in_use: usize,
    /// A sum for each row that [`Loss`] can have.
    losses: Buffer,
    /// For each weight, [`THREADS`] parts of its gradient's sum of squares.
    squares: Buffer,
}

impl GpuEngine {
    /// `None` if a weight is larger than a binding.
    pub fn new(gpu: Gpu, weights: &Weights) -> Option<Self> {
        if weights.iter().any(|weight| size_of_val(weight.values()) > gpu.binding_limit()) {
            return None;
        }
        Some(Self {
            shapes: weights.iter().map(|weight| [weight.rows(), weight.columns()]).collect(),
            weights: upload(&gpu, weights),
            gradients: Vec::new(),
            moments: Default::default(),
            scratch: Vec::new(),
            in_use: 0,
            losses: gpu.zeros::<f32>(Loss::MOST_ROWS),
            squares: gpu.zeros::<f32>(weights.len() * THREADS),
            launcher: Launcher::new(gpu),
        })
    }

    pub fn gpu(&self) -> &Gpu {
        &self.launcher.gpu
    }

    pub fn submit(&mut self) {
        self.launcher.submit();
    }

    fn buffer(&mut self, view: View) -> Buffer {
        match view.of {
            Tensor::Weight(number) => self.weights[number].clone(),
            Tensor::Scratch(number) => self.scratch[number].0.clone(),
            Tensor::Gradient(number) => {
                let missing = self.shapes[self.gradients.len()..].iter();
                let gpu = &self.launcher.gpu;
                self.gradients
                    .extend(missing.map(|[rows, columns]| gpu.zeros::<f32>(rows * columns)));
                self.gradients[number].clone()
            }
        }
    }

    pub async fn read(&self, views: &[View]) -> Result<Vec<Vec<f32>>, GpuError> {
        let wanted = views.iter().map(|view| {
            let Tensor::Scratch(number) = view.of else { panic!("only scratch tensors are read") };
            (&self.scratch[number].0, view.rows * view.columns)
        });
        self.download(wanted.collect()).await
    }

    pub async fn take_loss(&mut self) -> Result<f64, GpuError> {
        let losses = self.gpu().read::<f32>(&self.losses, Loss::MOST_ROWS);
        self.gpu().submit([Step::Clear(&self.losses)]);
        Ok(losses.values().await?.into_iter().map(f64::from).sum())
    }

    pub fn update(&mut self, adam: Adam) {
        let [mean_correction, square_correction] = adam.corrections();
        let [mean_decay, square_decay] = Adam::DECAYS;
        let rate = adam.rate * mean_correction;
        let reals = [rate, square_correction, mean_decay, square_decay, Adam::EPSILON, adam.clip];
        for entry_point in ["sum_squares", "apply"] {
            for (number, [rows, columns]) in self.shapes.clone().into_iter().enumerate() {
                let gradients = self.buffer(View::whole(Tensor::Gradient(number), rows, columns));
                let mut launch = Launch::new(Shader(ADAM, entry_point))
                    .numbers([number])
                    .reals(reals)
                    .buffers([gradients, self.squares.clone()]);
                if entry_point == "apply" {
                    let updated = [&self.weights, &self.moments[0], &self.moments[1]];
                    launch = launch.buffers(updated.map(|buffers| buffers[number].clone()));
                }
                self.launcher.queue(launch, (rows * columns).div_ceil(THREADS).min(THREADS));
            }
        }
        self.submit();
    }

    pub async fn weights(&self) -> Result<Weights, GpuError> {
        self.matrices(&self.weights).await
    }

    pub async fn moments(&self) -> Result<[Weights; 2], GpuError> {
        Ok([self.matrices(&self.moments[0]).await?, self.matrices(&self.moments[1]).await?])
    }

    pub fn set_moments(&mut self, moments: &[Weights; 2]) {
        self.moments = moments.each_ref().map(|moment| upload(self.gpu(), moment));
    }

    async fn matrices(&self, buffers: &[Buffer]) -> Result<Weights, GpuError> {
        let lengths = self.shapes.iter().map(|[rows, columns]| rows * columns);
        let values = self.download(buffers.iter().zip(lengths).collect()).await?;
        let matrix = |(values, shape): (_, &[usize; 2])| Matrix::new(values, shape[1]);
        Ok(Rc::new(values.into_iter().zip(&self.shapes).map(matrix).collect()))
    }

    /// All are asked for before any is awaited, which costs one wait.
    async fn download(&self, buffers: Vec<(&Buffer, usize)>) -> Result<Vec<Vec<f32>>, GpuError> {
        let ask = |(buffer, length)| self.gpu().read::<f32>(buffer, length);
        let mut downloaded = Vec::new();
        for readback in Vec::from_iter(buffers.into_iter().map(ask)) {
            downloaded.push(readback.values().await?);
        }
        Ok(downloaded)
    }
}

fn upload(gpu: &Gpu, matrices: &[Matrix]) -> Vec<Buffer> {
    let upload = |matrix: &Matrix| {
        let buffer = gpu.zeros::<f32>(matrix.values().len());
        gpu.write(&buffer, matrix.values());
        buffer
    };
    matrices.iter().map(upload).collect()
}
