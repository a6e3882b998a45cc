//! The user's text, and reading it in the worker.

use js_sys::{Array, JsString};
use natmal_core::import::ImportOptions;
use natmal_frontend::{Loaded, Origin, Outcome, Task};
use web_sys::Blob;
use yew::AttrValue;

use super::Shared;
use crate::{
    browser::{files::Picked, offline},
    engine,
    failure::Failure,
};

const SAMPLE: &str = "sample-news.jsonl";

#[derive(Clone, PartialEq)]
pub enum Input {
    Typed(AttrValue),
    /// More than a text area can hold without stalling.
    Pasted(Blob),
    Files(Shared<Vec<Picked>>),
    Sample,
}

impl Input {
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Typed(text) if text.is_empty())
    }

    async fn blobs(&self) -> Result<Vec<((String, Origin), Blob)>, Failure> {
        let pasted = (t!("Pasted text", "붙여 넣은 글").to_string(), Origin::Pasted);
        let file = |picked: &Picked| {
            let origin = if picked.in_folder { Origin::Folder } else { Origin::File };
            ((picked.name.clone(), origin), picked.file.clone().into())
        };
        Ok(match self {
            Self::Typed(text) => vec![(pasted, text_blob(&text.as_str().into()))],
            Self::Pasted(blob) => vec![(pasted, blob.clone())],
            Self::Files(files) => files.iter().map(file).collect(),
            Self::Sample => vec![((SAMPLE.into(), Origin::File), bundled(SAMPLE).await?)],
        })
    }

    pub async fn load(&self, options: ImportOptions) -> Result<Loaded, Failure> {
        let (inputs, blobs) = self.blobs().await?.into_iter().unzip();
        match engine::perform(Task::Load { inputs, options }, blobs, &drop).await? {
            Outcome::Loaded(loaded) => Ok(loaded),
            _ => unreachable!("loading is answered by what was loaded"),
        }
    }
}

pub fn text_blob(text: &JsString) -> Blob {
    Blob::new_with_str_sequence(&Array::of1(text)).expect("any string makes a blob")
}

pub async fn bundled(name: &str) -> Result<Blob, Failure> {
    offline::file(name).await.map_err(|error| Failure::Download { url: name.into(), error })
}
