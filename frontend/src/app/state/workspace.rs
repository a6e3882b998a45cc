//! What all views share: the text, the dictionary, the model and the open panel.

use std::{collections::BTreeMap, ops::Deref, rc::Rc};

use natmal_core::{
    import::{ImportOptions, InputFormat, Preview},
    study::Matching,
    tokenize::Dictionary,
};
use natmal_frontend::Loaded;
use yew::prelude::*;

use super::{
    Shared,
    input::Input,
    link::Link,
    model::{Change, Model, Source},
    tagger, use_fragment, use_latest,
};
use crate::{browser::stored, failure::Failure};

#[derive(Clone, PartialEq)]
pub enum Panel {
    Dictionary,
    Share,
    Sentences(AttrValue, Matching),
    /// By their numbers.
    Documents(Vec<usize>),
    /// The documents that hold both words.
    Together([String; 2]),
    /// The sentences that hold both words.
    Pair([String; 2]),
}

#[derive(Clone, PartialEq)]
pub struct State {
    pub input: Input,
    /// What was typed before files took its place, which returns when they are closed.
    typed: AttrValue,
    pub options: ImportOptions,
    /// Of the last input that was read, while a newer one is loading too.
    pub previews: Shared<Vec<Preview>>,
    /// The number of documents, once the worker has answered.
    pub documents: Option<Result<usize, Failure>>,
    pub is_loading: bool,
    /// Counts the loads that were asked for. Reports belong to one of them.
    pub revision: u32,
    pub dictionary: Shared<Dictionary>,
    pub model: Model,
    /// The word whose related words are asked for.
    pub keyword: Option<AttrValue>,
    /// What the user calls a network's clusters, by their first words.
    pub cluster_names: BTreeMap<String, String>,
    /// Each was opened from the one before.
    pub panels: Vec<Panel>,
}

pub enum Action {
    Use(Input),
    CloseFiles,
    Import(ImportOptions),
    Reload,
    Loaded(Result<Loaded, Failure>),
    Edit(Box<dyn FnOnce(&mut Dictionary)>),
    Model(Change),
    Relate(AttrValue),
    NameCluster { word: String, name: String },
    Open(Panel),
    Back,
    ClosePanels,
}

impl Action {
    pub fn edit(edit: impl FnOnce(&mut Dictionary) + 'static) -> Self {
        Self::Edit(Box::new(edit))
    }

    pub fn sentences(word: impl Into<AttrValue>) -> Self {
        Self::Open(Panel::Sentences(word.into(), Matching::Word))
    }
}

impl State {
    fn new() -> Self {
        let dictionary = stored::get("dictionary").and_then(|file| file.parse().ok());
        Self {
            input: Input::Typed(AttrValue::default()),
            typed: AttrValue::default(),
            options: ImportOptions::default(),
            previews: Vec::new().into(),
            documents: None,
            is_loading: false,
            revision: 0,
            dictionary: Dictionary::into(dictionary.unwrap_or_default()),
            model: Model::default(),
            keyword: None,
            cluster_names: BTreeMap::new(),
            panels: Vec::new(),
        }
    }

    pub fn has_text(&self) -> bool {
        matches!(self.documents, Some(Ok(_)))
    }

    fn use_input(&mut self, input: Input) {
        // While the user types, the last results stay until the next are there.
        let is_typed = |input: &Input| matches!(input, Input::Typed(_));
        let is_edit = is_typed(&self.input) && is_typed(&input) && !input.is_empty();
        if !is_edit {
            (self.previews, self.documents) = (Vec::new().into(), None);
            (self.options, self.keyword) = (ImportOptions::default(), None);
            self.panels.clear();
            self.cluster_names.clear();
        }
        if let Input::Typed(text) = &input {
            self.typed = text.clone();
        }
        self.input = input;
        self.reload();
    }

    fn reload(&mut self) {
        self.revision += 1;
        self.is_loading = !self.input.is_empty();
    }

    fn finish_loading(&mut self, loaded: Result<Loaded, Failure>) {
        self.is_loading = false;
        self.documents = Some(loaded.and_then(|Loaded { previews, documents }| {
            self.previews = previews.into();
            documents.map_err(|error| Failure::Study(error.into()))
        }));
        // Columns that were chosen for pasted cells mean nothing for prose typed over them.
        let is_prose = self.previews.iter().all(|preview| preview.format == InputFormat::Lines);
        if is_prose
            && matches!(self.input, Input::Typed(_))
            && self.options != ImportOptions::default()
        {
            self.apply(Action::Import(ImportOptions::default()));
        }
    }

    fn apply(&mut self, action: Action) {
        match action {
            Action::Use(input) => self.use_input(input),
            Action::CloseFiles => self.use_input(Input::Typed(self.typed.clone())),
            Action::Import(options) => {
                self.options = options;
                self.reload();
            }
            Action::Reload => self.reload(),
            Action::Loaded(loaded) => self.finish_loading(loaded),
            Action::Edit(edit) => {
                let mut dictionary = Dictionary::clone(&self.dictionary);
                edit(&mut dictionary);
                stored::set("dictionary", &dictionary.to_string());
                self.dictionary = dictionary.into();
            }
            Action::Model(change) => self.model.apply(change),
            Action::Relate(word) => {
                self.keyword = Some(word).filter(|word| !word.trim().is_empty())
            }
            Action::NameCluster { word, name } => _ = self.cluster_names.insert(word, name),
            Action::Open(panel) => self.panels.push(panel),
            Action::Back => _ = self.panels.pop(),
            Action::ClosePanels => self.panels.clear(),
        }
    }
}

impl Reducible for State {
    type Action = Action;

    fn reduce(mut self: Rc<Self>, action: Action) -> Rc<Self> {
        Rc::make_mut(&mut self).apply(action);
        self
    }
}

#[derive(Clone, PartialEq)]
pub struct Workspace(UseReducerHandle<State>);

impl Workspace {
    /// A callback that acts on the workspace.
    pub fn on<T>(&self, action: impl Fn(T) -> Action + 'static) -> Callback<T> {
        let dispatcher = self.0.dispatcher();
        Callback::from(move |value| dispatcher.dispatch(action(value)))
    }
}

impl Deref for Workspace {
    type Target = State;

    fn deref(&self) -> &State {
        &self.0
    }
}

#[component]
pub fn WorkspaceProvider(props: &html::ChildrenProps) -> Html {
    let state = use_reducer_eq(State::new);
    // A failure is reported by the first request that needs the tagger.
    use_latest((), |()| async { _ = tagger::ready().await });
    let now = state.clone();
    use_latest(state.revision, |_| async move {
        if now.is_loading {
            now.dispatch(Action::Loaded(now.input.load(now.options.clone()).await));
        }
    });
    let workspace = Workspace(state);
    let tell = workspace.on(Action::Model);
    let link = Link::of(&use_fragment());
    use_effect_with(link, {
        let tell = tell.clone();
        move |link| _ = link.clone().map(|link| tell.emit(Change::Want(link.map(Source::Link))))
    });
    use_latest(workspace.model.attempt.clone(), |attempt| async move {
        if let Some(attempt) = attempt {
            attempt.make(tell).await;
        }
    });
    html! {
        <ContextProvider<Workspace> context={workspace}>
            { props.children.clone() }
        </ContextProvider<Workspace>>
    }
}

#[hook]
pub fn use_workspace() -> Workspace {
    use_context().expect("the app provides the workspace")
}
