//! A trained encoder-decoder and its file.

use alloc::{format, rc::Rc, vec::Vec};

use serde::Deserialize;

use super::{Settings, Vocabulary, network::Network};
use crate::{
    compute::dense::Weights,
    container::{Container, ContainerWriter, Manifest, ModelError},
    embedding::{Precision, read_matrix, write_matrix},
};

const PIECES: &str = "pieces";

pub struct Seq2seq {
    pub manifest: Manifest,
    pub settings: Settings,
    pub vocabulary: Vocabulary,
    pub weights: Weights,
    pub(super) network: Network,
}

impl Seq2seq {
    pub fn read(file: &Container) -> Result<Self, ModelError> {
        let settings = Self::settings_of(&file.manifest)?;
        let vocabulary = Vocabulary::new(&file.strings(PIECES)?, settings.pieces);
        let vocabulary = vocabulary.ok_or_else(|| ModelError::invalid(PIECES))?;
        let network = Network::new(&settings, vocabulary.size());
        let weights = read_weights(file, &network, "")?;
        Ok(Self { manifest: file.manifest.clone(), settings, vocabulary, weights, network })
    }

    fn settings_of(manifest: &Manifest) -> Result<Settings, ModelError> {
        let settings = Settings::deserialize(&manifest.settings).ok();
        settings
            .filter(|settings| settings.check().is_ok())
            .ok_or_else(|| ModelError::invalid("settings"))
    }

    pub fn to_file(&self, precision: Precision) -> Result<Vec<u8>, ModelError> {
        self.parts(precision).finish(&self.manifest)
    }

    pub(super) fn parts(&self, precision: Precision) -> ContainerWriter<'_> {
        let file = ContainerWriter::default().strings(PIECES, self.vocabulary.strings());
        self.with_weights(file, "", &self.weights, precision)
    }

    /// Adds a matrix for each parameter, under its name after `prefix`.
    pub(super) fn with_weights<'a>(
        &self,
        file: ContainerWriter<'a>,
        prefix: &str,
        weights: &'a Weights,
        precision: Precision,
    ) -> ContainerWriter<'a> {
        self.network.parameters.iter().zip(weights.iter()).fold(
            file,
            |file, (parameter, matrix)| {
                write_matrix(file, &format!("{prefix}{}", parameter.name), matrix, precision)
            },
        )
    }

    pub fn parameters(&self) -> usize {
        self.network.values()
    }

    /// Roughly how long one thread takes over so many tokens, read or written, going forward.
    pub fn thread_seconds(&self, read: u64, written: u64) -> f64 {
        const PRODUCTS_IN_A_SECOND: f64 = if cfg!(target_arch = "wasm32") { 8e9 } else { 5e10 };
        let &Settings { cell, layers, hidden, .. } = &self.settings;
        let in_cells = (2 * cell.gates() * layers * hidden * hidden) as f64;
        let in_output = (self.vocabulary.size() * hidden) as f64;
        ((read + written) as f64 * in_cells + written as f64 * in_output) / PRODUCTS_IN_A_SECOND
    }
}

pub(super) fn read_weights(
    file: &Container,
    network: &Network,
    prefix: &str,
) -> Result<Weights, ModelError> {
    let matrices = network.parameters.iter().map(|parameter| {
        let name = format!("{prefix}{}", parameter.name);
        let matrix = read_matrix(file, &name)?;
        ModelError::require([matrix.rows(), matrix.columns()] == parameter.shape, &name)
            .map(|()| matrix)
    });
    matrices.collect::<Result<_, _>>().map(Rc::new)
}
