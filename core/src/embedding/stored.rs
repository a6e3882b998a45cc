//! Tables of vectors in a model file, exact or in a byte a value.

use alloc::{format, string::String};

use serde::{Deserialize, Serialize};

use super::MOST_DIMENSIONS;
use crate::{
    container::{Container, ContainerWriter, ModelError, Tensor},
    math::{Matrix, Quantized},
};

/// The name of a model's main table.
pub const VECTORS: &str = "vectors";

/// How a file stores vectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Precision {
    F32,
    Int8,
}

impl Precision {
    pub fn of(file: &Container) -> Self {
        if file.holds(&scales_of(VECTORS)) { Self::Int8 } else { Self::F32 }
    }
}

pub fn write_matrix<'a>(
    file: ContainerWriter<'a>,
    name: &str,
    matrix: &'a Matrix,
    precision: Precision,
) -> ContainerWriter<'a> {
    let shape = [matrix.rows(), matrix.columns()];
    match precision {
        Precision::F32 => file.tensor(name, &shape, matrix.values()),
        Precision::Int8 => {
            let Quantized { values, scales } = Quantized::new(matrix);
            file.copy(name, &shape, &values).copy(&scales_of(name), &[scales.len()], &scales)
        }
    }
}

pub fn read_matrix(file: &Container, name: &str) -> Result<Matrix, ModelError> {
    let check = |dim| ModelError::require((1..=MOST_DIMENSIONS).contains(&dim), name);
    let scales_name = scales_of(name);
    if !file.holds(&scales_name) {
        let Tensor { shape: [_, dim], values } = file.tensor(name)?;
        return check(dim).map(|()| Matrix::new(values, dim));
    }
    let Tensor { shape: [rows, dim], values } = file.tensor(name)?;
    check(dim)?;
    let scales = file.list::<f32>(&scales_name)?;
    let stays_finite = |scale: &f32| (scale * f32::from(i8::MIN)).is_finite();
    ModelError::require(scales.len() == rows && scales.iter().all(stays_finite), &scales_name)?;
    Ok(Quantized { values, scales }.to_matrix(dim))
}

fn scales_of(name: &str) -> String {
    format!("{name}.scales")
}
