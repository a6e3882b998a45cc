//! What can happen to the workspace.

use natmal_core::{
    corpus::scope::Scope,
    import::ImportOptions,
    study::{Analysis, Kept, Matching, Setup},
    tokenize::Dictionary,
};
use natmal_frontend::Loaded;
use web_sys::Blob;
use yew::AttrValue;

use super::{
    history::Refinement,
    input::{Files, Input},
    keeping::Opening,
    model::Change,
    shelf::Saving,
};
use crate::failure::Failure;

#[derive(Clone, PartialEq)]
pub enum Panel {
    Dictionary,
    Filter,
    Study,
    Share,
    Sentences(AttrValue, Matching),
    /// By their numbers.
    Documents(Vec<usize>),
    /// The documents that hold both words.
    Together([String; 2]),
    /// The sentences that hold both words.
    Pair([String; 2]),
}

pub enum Action {
    /// Begins another study, unless it is typing that goes on.
    Use(Input),
    /// Gives the study more files, or fewer.
    Rejoin(Files),
    CloseFiles,
    Import(ImportOptions),
    Reload,
    Loaded(Result<(Loaded, Files), Failure>),
    Narrow(Scope),
    Selected(Result<Option<Kept>, Failure>),

    /// With the name of the field, if it is typed.
    Edit(Option<&'static str>, Box<dyn FnOnce(&mut Dictionary)>),
    Refine(Refinement),
    /// Ends the announcement of a refinement.
    Announced,
    Undo,
    Redo,

    Record(Analysis),
    Learnt(Blob),
    Model(Change),
    Relate(AttrValue),
    NameCluster {
        word: String,
        name: String,
    },

    OpenStudy(Opening),
    Resume {
        id: String,
        input: Input,
        setup: Box<Setup>,
        learnt: Option<Blob>,
    },
    /// With the reason, if the user is to be told.
    NotOpened(Option<Failure>),
    Saving(Saving),
    /// Goes on under a new id, as another tab holds this one.
    Fork(String),
    /// Closes the study, and has the browser forget it.
    Delete,
    /// The list of saved studies has changed.
    Shelved,

    Open(Panel),
    Back,
    ClosePanels,
}

impl Action {
    pub fn edit(edit: impl FnOnce(&mut Dictionary) + 'static) -> Self {
        Self::Edit(None, Box::new(edit))
    }

    pub fn sentences(word: impl Into<AttrValue>) -> Self {
        Self::Open(Panel::Sentences(word.into(), Matching::Word))
    }
}
