//! The morphological tagger.
//!
//! A linear model gives each syllable one of 32 [`label`]s, which cuts a sentence into segments.
//! [`rules`] then turn the segments that need it into morphemes (흘렸 is 흘리 + 었). Both stages
//! use only integers, so the result is the same on every machine.

mod decode;
mod features;
mod label;
mod lattice;
mod packing;
mod rules;
mod segment;
mod session;
mod train;
mod units;
mod weights;

use alloc::{sync::Arc, vec::Vec};

use rules::Rules;
pub use session::Session;
pub use train::{TaggedText, TaggedTextError, TaggerSettings, TrainedTagger, train};
use weights::Weights;

use crate::container::{Container, ContainerWriter, Kind, Manifest, ModelError};

/// A trained tagger. Clones share one model.
#[derive(Clone, Debug)]
pub struct Tagger {
    model: Arc<Model>,
}

#[derive(Debug)]
struct Model {
    weights: Weights,
    rules: Rules,
}

impl Tagger {
    /// Opens a `.natmal` file.
    pub fn from_bytes(file: &[u8]) -> Result<Self, ModelError> {
        Self::read(&Container::open_as(file, Kind::Tagger)?)
    }

    pub fn read(container: &Container) -> Result<Self, ModelError> {
        Ok(Self::new(Weights::read(container)?, Rules::read(container)?))
    }

    pub fn to_bytes(&self, manifest: &Manifest) -> Result<Vec<u8>, ModelError> {
        let Model { weights, rules } = &*self.model;
        let packed = weights.pack();
        rules.write(packed.write(ContainerWriter::default())).finish(manifest)
    }

    /// What one thread needs to tag.
    pub fn session(&self) -> Session {
        Session::new(Arc::clone(&self.model))
    }

    fn new(weights: Weights, rules: Rules) -> Self {
        Self { model: Arc::new(Model { weights, rules }) }
    }
}
