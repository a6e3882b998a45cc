//! What the page and its worker say to each other.
//!
//! The page links only the core's types. All analysis is in the worker, which does one task at a
//! time, in the order in which they were sent.

mod allocator;

use js_sys::{Array, Uint8Array};
use natmal_core::{
    container::Kind,
    corpus::scope::Scope,
    import::{ImportError, ImportOptions, Listed, Preview},
    job::Progress,
    study::{Error, Kept, Note, Report, Request, Setup, TrainRequest},
    table::Table,
    tokenize::Reading,
    wording::Language,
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
    /// Makes the blob the study's text. If it `copies`, a copy of the blob comes back.
    Load {
        inputs: Vec<Listed>,
        options: ImportOptions,
        copies: bool,
    },
    Select(Scope),
    /// Gives the study the blob of an [`Answer::Learnt`].
    Recall,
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
    /// Asks for the blob of a workbook with all of the study's tables.
    Workbook(Box<Setup>, Language),
    /// Asks for the blob of a study file. The blobs are the text and the open model's file.
    WriteStudy(Box<Setup>),
    /// Asks for the study in the blob.
    ReadStudy,
    Errand(Errand),
}

/// Work on the studies that the browser keeps, which doesn't wait for other tasks.
#[derive(Serialize, Deserialize)]
pub enum Errand {
    /// The blobs are those of [`Outcome::Study`].
    Keep {
        id: String,
        setup: Box<Setup>,
        changed: [bool; 3],
    },
    Fetch(String),
    Remove(String),
    List,
}

/// What a task sets for later ones, and so must be set again in a new worker.
#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    Tagger,
    Text,
    Scope,
    Learnt,
    Model,
    Bundled,
    Writing,
}

impl Task {
    pub fn setting(&self) -> Option<Setting> {
        Some(match self {
            Self::UseTagger => Setting::Tagger,
            Self::Load { .. } => Setting::Text,
            Self::Select(_) => Setting::Scope,
            Self::Recall => Setting::Learnt,
            Self::OpenModel { .. } => Setting::Model,
            Self::OpenBundled => Setting::Bundled,
            Self::Ask(Request::LearnWriting(_)) => Setting::Writing,
            _ => return None,
        })
    }
}

impl Setting {
    pub fn replaces(self, earlier: Self) -> bool {
        match self {
            Self::Text => matches!(earlier, Self::Text | Self::Scope | Self::Learnt),
            Self::Bundled => false,
            _ => self == earlier,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub enum Export {
    Csv(Table),
    Xlsx(Table),
    Gexf { nodes: Table, edges: Table },
}

#[derive(Serialize, Deserialize)]
pub enum Answer {
    /// Orders sent before this would have found nobody listening.
    Ready,
    Progress(Ticket, Progress),
    /// A result from the first documents, while all of them are still being read.
    Glimpse(Ticket, Report),
    Done(Ticket, Result<Outcome, Error>),
    /// The blob holds the models that the study has trained, which have just changed.
    Learnt,
}

#[derive(Serialize, Deserialize)]
pub enum Outcome {
    Loaded(Loaded),
    Selected(Option<Kept>),
    Done,
    OpenedModel(Kind),
    OtherDigest,
    File(Vec<u8>),
    Report(Report),
    Trained {
        file: Vec<u8>,
        notes: Vec<Note>,
    },
    /// The blobs are its text, what it has learnt and its model's file; the last two may be empty.
    Study(Box<Setup>),
    Labels(Vec<Label>),
    Refused(Refusal),
}

/// A study that the browser keeps.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Label {
    pub id: String,
    /// That of its first input.
    pub name: String,
    /// Of its last change, in milliseconds since 1970.
    pub time: f64,
    pub bytes: f64,
}

/// Why the browser's store didn't do an errand.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Refusal {
    Full,
    Denied,
    Missing,
}

/// Even an input that can't be read may have previews to choose columns in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Loaded {
    pub previews: Vec<Preview>,
    pub documents: Result<usize, ImportError>,
}

/// A message and its blobs, which can be posted any number of times.
#[derive(Clone)]
pub struct Parcel {
    bytes: Vec<u8>,
    pub blobs: Vec<Blob>,
}

impl Parcel {
    pub fn new(message: &impl Serialize, blobs: Vec<Blob>) -> Self {
        Self {
            bytes: postcard::to_allocvec(message).expect("messages have no unsized sequence"),
            blobs,
        }
    }

    /// As it is posted, and the buffer that can be handed over rather than copied.
    pub fn packed(&self) -> (JsValue, Array) {
        let bytes = Uint8Array::from(self.bytes.as_slice());
        (Array::of2(&bytes, &Array::from_iter(&self.blobs)).into(), Array::of1(&bytes.buffer()))
    }

    pub fn unpack<T: DeserializeOwned>(posted: JsValue) -> (T, Vec<Blob>) {
        let posted: Array = posted.unchecked_into();
        let bytes = posted.get(0).unchecked_into::<Uint8Array>().to_vec();
        let blobs = posted.get(1).unchecked_into::<Array>();
        let message =
            postcard::from_bytes(&bytes).expect("the page and the worker are of one build");
        (message, blobs.iter().map(JsCast::unchecked_into).collect())
    }
}
