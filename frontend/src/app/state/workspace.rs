//! What all views share: the study, with its text, dictionary and model, and the open panel.

use std::{collections::BTreeMap, mem};

use natmal_core::{
    corpus::scope::Scope,
    import::{ImportOptions, InputFormat, Origin, Preview},
    study::{Analysis, Kept, Setup},
    tokenize::Dictionary,
};
use natmal_frontend::Loaded;
use web_sys::Blob;
use yew::prelude::*;

use super::{
    Action, Fragment, Panel, Shared,
    history::{History, Moment},
    input::{Files, Input},
    keeping::Opening,
    model::Model,
    shelf::{self, Saving},
};
use crate::{browser::stored, failure::Failure};

#[derive(Clone, PartialEq)]
pub struct State {
    pub input: Input,
    /// What was typed before files took its place, which returns when they are closed; and its id.
    typed: Option<(AttrValue, String)>,
    pub options: ImportOptions,
    /// The last input that was read, and its previews, while a newer one is loading too.
    pub files: Option<Files>,
    pub previews: Shared<Vec<Preview>>,
    /// The number of documents, once the worker holds this input.
    pub total: Option<usize>,
    pub scope: Scope,
    /// `None` while all are in scope.
    pub kept: Option<Shared<Kept>>,
    /// The number of documents in scope, once the worker has answered.
    pub documents: Option<Result<usize, Failure>>,
    pub is_loading: bool,
    /// Counts the loads that were asked for. Reports belong to one of them.
    pub revision: u32,

    pub dictionary: Shared<Dictionary>,
    pub history: History,
    pub analyses: Vec<Analysis>,
    /// The models that the worker has trained as it went.
    pub learnt: Option<Blob>,
    /// They come from a saved study, and the worker hasn't got them yet.
    pub must_recall: bool,
    pub model: Model,
    /// The word whose related words are asked for.
    pub keyword: Option<AttrValue>,
    /// What the user calls a network's clusters, by their first words.
    pub cluster_names: BTreeMap<String, String>,

    /// Under this the browser keeps the study.
    pub id: String,
    is_resumed: bool,
    /// Counts the times that the text area's text was replaced by anything but typing.
    pub rewritings: u32,
    /// The id of the last study that the browser was to forget.
    pub abandoned: Option<String>,
    pub saving: Saving,
    /// Counts the changes to the list of saved studies.
    pub shelvings: u32,
    pub opening: Option<Opening>,
    pub not_opened: Option<Failure>,
    /// Each was opened from the one before.
    pub panels: Vec<Panel>,
}

impl State {
    pub(super) fn new(fragment: &Fragment) -> Self {
        let dictionary =
            stored::get("dictionary").and_then(|file| Dictionary::from_composed(&file).ok());
        Self {
            input: Input::Typed(AttrValue::default()),
            typed: None,
            options: ImportOptions::default(),
            files: None,
            previews: Vec::new().into(),
            total: None,
            scope: Scope::default(),
            kept: None,
            documents: None,
            is_loading: false,
            revision: 0,
            dictionary: Dictionary::into(dictionary.unwrap_or_default()),
            history: History::default(),
            analyses: Vec::new(),
            learnt: None,
            must_recall: false,
            model: Model::default(),
            keyword: None,
            cluster_names: BTreeMap::new(),
            id: shelf::new_id(),
            is_resumed: false,
            rewritings: 0,
            abandoned: None,
            saving: Saving::Pending,
            shelvings: 0,
            opening: shelf::last(!fragment.whole().is_empty()).map(Opening::Last),
            not_opened: None,
            panels: Vec::new(),
        }
    }

    pub fn has_text(&self) -> bool {
        matches!(self.documents, Some(Ok(_)))
    }

    /// The number of the document at this place, from 1, among those in scope.
    pub fn number_at(&self, place: usize) -> usize {
        let number = self.kept.as_ref().and_then(|kept| kept.numbers.get(place - 1).copied());
        number.map_or(place, |number| number as usize)
    }

    /// Whether nothing would be lost with the study: its text was erased, or is in files and was
    /// only looked at.
    fn is_dispensable(&self, next: &Input) -> bool {
        let is_untouched = self.analyses.is_empty() && !self.history.can_undo() && !self.is_resumed;
        let is_pasted = |files: &Files| files.listed[0].origin == Origin::Pasted;
        match &self.input {
            Input::Typed(_) => next.is_empty(),
            _ => is_untouched && !self.files.as_ref().is_some_and(is_pasted),
        }
    }

    /// The earlier study stays in the browser.
    fn begin(&mut self, id: String, input: Input) {
        let is_dispensable = self.files.is_some() && self.is_dispensable(&input);
        let earlier = mem::replace(&mut self.id, id);
        if is_dispensable {
            self.abandoned = Some(earlier);
        }
        (self.files, self.previews, self.documents) = (None, Vec::new().into(), None);
        (self.options, self.scope, self.kept) = Default::default();
        (self.history, self.analyses, self.cluster_names, self.is_resumed) = Default::default();
        (self.keyword, self.learnt, self.must_recall, self.panels) = Default::default();
        self.saving = Saving::Pending;
        self.set_input(input);
    }

    fn set_input(&mut self, input: Input) {
        if let Input::Typed(text) = &input {
            self.typed = Some((text.clone(), self.id.clone())).filter(|_| !text.is_empty());
        }
        (self.input, self.opening, self.not_opened) = (input, None, None);
        self.reload();
    }

    fn resume(&mut self, id: String, input: Input, setup: Setup, learnt: Option<Blob>) {
        self.begin(id, input);
        self.rewritings += 1;
        (self.options, self.scope, self.is_resumed) = (setup.import, setup.scope, true);
        (self.analyses, self.cluster_names) = (setup.analyses, setup.cluster_names);
        (self.must_recall, self.learnt) = (learnt.is_some(), learnt);
        self.dictionary = setup.reading.dictionary.into();
        self.keyword = self.analyses.iter().find_map(|analysis| match analysis {
            Analysis::Related(request) => Some(request.word.clone().into()),
            _ => None,
        });
    }

    fn reload(&mut self) {
        self.total = None;
        self.reselect();
    }

    fn reselect(&mut self) {
        self.revision += 1;
        self.is_loading = !self.input.is_empty();
    }

    fn finish_loading(&mut self, loaded: Result<(Loaded, Files), Failure>) {
        let documents = loaded.and_then(|(Loaded { previews, documents }, files)| {
            if let Input::Files(picked) = &mut self.input {
                *picked = files.clone();
            }
            (self.files, self.previews) = (Some(files), previews.into());
            documents.map_err(|error| Failure::Study(error.into()))
        });
        self.total = documents.as_ref().ok().copied();
        if documents.is_err() || (self.scope == Scope::default() && !self.must_recall) {
            (self.documents, self.kept, self.is_loading) = (Some(documents), None, false);
        }
        // Columns that were chosen for pasted cells mean nothing for prose typed over them.
        let is_prose = self.previews.iter().all(|preview| preview.format == InputFormat::Lines);
        if is_prose
            && matches!(self.input, Input::Typed(_))
            && self.options != ImportOptions::default()
        {
            self.apply(Action::Import(ImportOptions::default()));
        }
    }

    fn finish_selecting(&mut self, selected: Result<Option<Kept>, Failure>) {
        self.must_recall &= selected.as_ref().is_err_and(Failure::is_worth_retrying);
        self.is_loading = false;
        self.documents = Some(selected.map(|kept| {
            self.kept = kept.map(Shared::from);
            self.kept.as_ref().map(|kept| kept.numbers.len()).or(self.total).unwrap_or(0)
        }));
    }

    fn moment(&self) -> Moment {
        (self.dictionary.clone(), self.scope.clone())
    }

    fn go_to(&mut self, (dictionary, scope): Moment) {
        if dictionary != self.dictionary {
            stored::set("dictionary", &dictionary.to_string());
            self.dictionary = dictionary;
        }
        if scope != self.scope {
            self.scope = scope;
            self.reselect();
        }
    }

    fn edit(&mut self, field: Option<&'static str>, edit: impl FnOnce(&mut Dictionary)) {
        let mut dictionary = Dictionary::clone(&self.dictionary);
        edit(&mut dictionary);
        if dictionary != *self.dictionary {
            self.history.record(self.moment(), field);
            self.go_to((dictionary.into(), self.scope.clone()));
        }
    }

    fn turn(&mut self, is_back: bool) {
        let present = self.moment();
        self.history.turn(present, is_back).into_iter().for_each(|moment| self.go_to(moment));
    }

    pub(super) fn apply(&mut self, action: Action) {
        match action {
            // While the user types, the last results stay until the next are there.
            Action::Use(input @ Input::Typed(_))
                if matches!(self.input, Input::Typed(_)) && !input.is_empty() =>
            {
                self.set_input(input)
            }
            Action::Use(input) => self.begin(shelf::new_id(), input),
            Action::Rejoin(files) => self.set_input(Input::Files(files)),
            Action::CloseFiles => {
                let (text, id) = self.typed.clone().unwrap_or_else(|| ("".into(), shelf::new_id()));
                self.begin(id, Input::Typed(text));
            }
            Action::Import(options) => {
                self.options = options;
                self.reload();
            }
            Action::Reload => self.reload(),
            Action::Loaded(loaded) => self.finish_loading(loaded),
            Action::Narrow(scope) if scope == self.scope => (),
            Action::Narrow(scope) => {
                self.history.record(self.moment(), None);
                self.go_to((self.dictionary.clone(), scope));
            }
            Action::Selected(selected) => self.finish_selecting(selected),

            Action::Edit(field, edit) => self.edit(field, edit),
            Action::Refine(refinement) => {
                let before = self.dictionary.clone();
                self.edit(None, |dictionary| refinement.apply(dictionary));
                self.history.refinement = (before != self.dictionary).then_some(refinement);
                self.panels.clear();
            }
            Action::Announced => self.history.refinement = None,
            Action::Undo => self.turn(true),
            Action::Redo => self.turn(false),

            Action::Record(analysis) => analysis.add_to(&mut self.analyses),
            Action::Learnt(_) if self.must_recall => (),
            Action::Learnt(learnt) => self.learnt = (learnt.size() > 0.0).then_some(learnt),
            Action::Model(change) => self.model.apply(change),
            Action::Relate(word) => {
                self.keyword = Some(word).filter(|word| !word.trim().is_empty())
            }
            Action::NameCluster { word, name } => _ = self.cluster_names.insert(word, name),

            Action::OpenStudy(opening) => {
                (self.opening, self.not_opened) = (Some(opening), None);
                self.panels.clear();
            }
            Action::Resume { id, input, setup, learnt } => self.resume(id, input, *setup, learnt),
            Action::NotOpened(failure) => (self.opening, self.not_opened) = (None, failure),
            Action::Saving(saving) => self.saving = saving,
            Action::Fork(id) if id == self.id => self.id = shelf::new_id(),
            Action::Fork(_) => (),
            Action::Delete => {
                let id = self.id.clone();
                self.begin(shelf::new_id(), Input::Typed(AttrValue::default()));
                (self.abandoned, self.rewritings) = (Some(id), self.rewritings + 1);
            }
            Action::Shelved => self.shelvings += 1,

            Action::Open(panel) => self.panels.push(panel),
            Action::Back => _ = self.panels.pop(),
            Action::ClosePanels => self.panels.clear(),
        }
    }
}
