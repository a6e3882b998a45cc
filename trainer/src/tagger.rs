//! The tagger's model: the built-in one, or the user's.

use std::path::Path;

use natmal_core::{study::Error, tokenize::Tagger};

use crate::{failure::Failure, input};

const BUILT_IN: &[u8] = include_bytes!("../assets/ko-tagger.natmal");

pub fn open(path: Option<&Path>) -> Result<Tagger, Failure> {
    match path {
        None => Ok(Tagger::from_bytes(BUILT_IN).map_err(Error::from)?),
        Some(path) => Tagger::from_bytes(&input::read_bytes(path)?)
            .map_err(|error| Failure::Model { path: path.into(), error: error.into() }),
    }
}
