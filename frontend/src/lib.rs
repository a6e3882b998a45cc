//! What the page and its worker say to each other.
//!
//! The page links only the core's types. All analysis is in the worker, which does one task at a
//! time, in the order in which they were sent.

mod allocator;

use js_sys::{Array, Uint8Array};
use natmal_core::{
    container::Kind,
    import::{ImportError, ImportOptions, Preview},
    job::Progress,
    study::{Error, Note, Report, Request, TrainRequest},
    table::Table,
    tokenize::Reading,
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::Blob;

/// Tells which task an answer or a cancellation is about.
pub type Ticket = u32;

#[derive(Serialize, Deserialize)]
pub enum Order {
    Do(Ticket, Box<Task>),
    Cancel(Ticket),
}

/// Files travel beside a task as blobs, so the page's own thread never touches their bytes.
#[derive(Serialize, Deserialize)]
pub enum Task {
    /// Makes the blobs, one for each input, the study's text.
    Load {
        inputs: Vec<(String, Origin)>,
        options: ImportOptions,
    },
    /// Makes the blob the model of the `tagger` tokenizer.
    UseTagger,
    /// Opens the blob as a model that stands in while none of its kind is open.
    OpenBundled,
    /// A request that doesn't read the text, and so needs no tagger.
    Ask(Request),
    /// Opens the blob, if it has this digest.
    OpenModel {
        name: String,
        sha256: Option<String>,
    },
    /// Asks for the file of the study's topics.
    SaveTopics,
    Run {
        request: Request,
        reading: Reading,
    },
    /// Asks for the file of word vectors learnt from the text.
    Train {
        request: TrainRequest,
        reading: Reading,
    },
    /// Asks for tables as a file.
    Export(Export),
}

#[derive(Serialize, Deserialize)]
pub enum Export {
    Csv(Table),
    Xlsx(Table),
    Gexf { nodes: Table, edges: Table },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Origin {
    Pasted,
    File,
    Folder,
}

#[derive(Serialize, Deserialize)]
pub enum Answer {
    /// Orders sent before this would have found nobody listening.
    Ready,
    Progress(Ticket, Progress),
    /// A result from the first documents, while all of them are still being read.
    Glimpse(Ticket, Report),
    Done(Ticket, Result<Outcome, Error>),
}

#[derive(Serialize, Deserialize)]
pub enum Outcome {
    Loaded(Loaded),
    Opened,
    OpenedModel(Kind),
    OtherDigest,
    File(Vec<u8>),
    Report(Report),
    Trained { file: Vec<u8>, notes: Vec<Note> },
}

/// Even an input that can't be read may have previews to choose columns in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Loaded {
    pub previews: Vec<Preview>,
    pub documents: Result<usize, ImportError>,
}

/// A message as it is posted, and the buffer that can be handed over rather than copied.
pub fn pack(message: &impl Serialize, blobs: &[Blob]) -> (JsValue, Array) {
    let bytes = postcard::to_allocvec(message).expect("messages have no unsized sequence");
    let bytes = Uint8Array::from(bytes.as_slice());
    (Array::of2(&bytes, &Array::from_iter(blobs)).into(), Array::of1(&bytes.buffer()))
}

pub fn unpack<T: DeserializeOwned>(posted: JsValue) -> (T, Vec<Blob>) {
    let posted: Array = posted.unchecked_into();
    let bytes = posted.get(0).unchecked_into::<Uint8Array>().to_vec();
    let blobs = posted.get(1).unchecked_into::<Array>();
    let message = postcard::from_bytes(&bytes).expect("the page and the worker are of one build");
    (message, blobs.iter().map(JsCast::unchecked_into).collect())
}
