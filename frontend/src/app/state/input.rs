//! The user's text, and reading it in the worker.

use js_sys::{Array, JsString};
use natmal_core::import::{ImportOptions, Listed, Origin};
use natmal_frontend::{Loaded, Outcome, Task};
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;
use yew::AttrValue;

use super::Shared;
use crate::{
    browser::{files::Picked, offline},
    engine,
    failure::Failure,
};

pub const SAMPLE: &str = "sample-news.jsonl";
/// Laying out more characters than this in a text area would stall the page.
pub const LONGEST_TYPED: u32 = 30_000;

#[derive(Clone, PartialEq)]
pub enum Input {
    Typed(AttrValue),
    Files(Files),
    Sample,
}

/// Inputs whose bytes lie one after another in a blob.
#[derive(Clone, PartialEq)]
pub struct Files {
    pub listed: Shared<Vec<Listed>>,
    pub blob: Blob,
    /// The user may yet move or change it, so the worker is asked for a copy.
    is_on_disk: bool,
}

impl Files {
    pub fn new(listed: Vec<Listed>, blob: Blob) -> Self {
        Self { listed: listed.into(), blob, is_on_disk: false }
    }

    fn single(name: &str, origin: Origin, blob: Blob) -> Self {
        Self::new(vec![Listed { name: name.into(), origin, bytes: blob.size() as u64 }], blob)
    }

    pub fn pasted(text: &JsString) -> Self {
        let blob = Blob::new_with_str_sequence(&Array::of1(text)).expect("any string makes a blob");
        Self::single(&t!("Pasted text", "붙여 넣은 글"), Origin::Pasted, blob)
    }

    pub fn picked(picked: &[Picked]) -> Self {
        let listed = |Picked { name, file, in_folder }: &Picked| Listed {
            name: name.clone(),
            origin: if *in_folder { Origin::Folder } else { Origin::File },
            bytes: file.size() as u64,
        };
        let blob = joined(picked.iter().map(|picked| picked.file.clone().into()));
        Self { is_on_disk: true, ..Self::new(picked.iter().map(listed).collect(), blob) }
    }

    pub fn followed_by(&self, more: &Self) -> Self {
        let listed = [&self.listed[..], &more.listed].concat();
        let blob = joined([self.blob.clone(), more.blob.clone()]);
        Self { is_on_disk: true, ..Self::new(listed, blob) }
    }

    pub fn without(&self, index: usize) -> Self {
        let mut listed = self.listed.to_vec();
        let start = listed[..index].iter().map(|input| input.bytes as f64).sum();
        let ranges = [(0.0, start), (start + listed.remove(index).bytes as f64, self.blob.size())];
        let slice = |(start, end)| self.blob.slice_with_f64_and_f64(start, end).ok();
        Self { listed: listed.into(), blob: joined(ranges.into_iter().filter_map(slice)), ..*self }
    }

    /// As the text area's text, if it was typed there.
    pub async fn into_input(self) -> Input {
        if let [Listed { origin: Origin::Pasted, bytes, .. }] = self.listed[..]
            && bytes <= 3 * u64::from(LONGEST_TYPED)
            && let Ok(Some(text)) =
                JsFuture::from(self.blob.text()).await.map(|text| text.as_string())
        {
            return Input::Typed(text.into());
        }
        Input::Files(self)
    }

    /// As in “a.xlsx and 2 more”.
    pub fn name(&self) -> AttrValue {
        let (first, others) = (input_name(&self.listed[0].name), self.listed.len() - 1);
        if others == 0 { first } else { t!("{first} and {others} more", "{first} 외 {others}개") }
    }
}

pub fn input_name(name: &str) -> AttrValue {
    if name == SAMPLE { t!("Sample news", "예시 뉴스") } else { name.to_owned().into() }
}

pub fn joined(parts: impl IntoIterator<Item = Blob>) -> Blob {
    Blob::new_with_blob_sequence(&Array::from_iter(parts)).expect("blobs make a blob")
}

impl Input {
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Typed(text) if text.is_empty())
    }

    /// With the files as they were read.
    pub async fn load(&self, options: ImportOptions) -> Result<(Loaded, Files), Failure> {
        let files = match self {
            Self::Typed(text) => Files::pasted(&text.as_str().into()),
            Self::Files(files) => files.clone(),
            Self::Sample => Files::single(SAMPLE, Origin::File, bundled(SAMPLE).await?),
        };
        let task = Task::Load { inputs: files.listed.to_vec(), options, copies: files.is_on_disk };
        match engine::exchange(task, vec![files.blob.clone()], &drop).await? {
            (Outcome::Loaded(loaded), mut copy) => {
                let blob = copy.pop().unwrap_or(files.blob);
                Ok((loaded, Files { listed: files.listed, blob, is_on_disk: false }))
            }
            _ => unreachable!("loading is answered by what was loaded"),
        }
    }
}

pub async fn bundled(name: &str) -> Result<Blob, Failure> {
    offline::file(name).await.map_err(|error| Failure::Download { url: name.into(), error })
}
