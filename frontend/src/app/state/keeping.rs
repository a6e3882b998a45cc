//! The workspace as a study: saved as it changes, resumed, and written to files.

use natmal_core::{
    study::{KeptModel, Setup, StudyFile},
    wording::Language,
};
use natmal_frontend::Task;
use web_sys::{Blob, File};
use yew::prelude::*;

use super::{
    Action, Fragment, Workspace,
    input::{Files, bundled, joined},
    link::Link,
    model::{Change, Source, Step},
    reading::reading,
    shelf::{self, Saved},
    tagger,
    training::Trained,
    use_latest,
};
use crate::{
    browser::{download, files::save_blob},
    engine,
    failure::Failure,
};

/// A study that is on its way into the workspace.
#[derive(Clone, PartialEq)]
pub enum Opening {
    /// The one that the tab had, or the browser's last. If it can't be had, the page starts empty.
    Last(String),
    Chosen(String),
    File(Blob),
}

pub fn setup(workspace: &Workspace, fragment: &Fragment) -> Setup {
    let model = |source: &Source| KeptModel {
        file_name: source.file_name(),
        basis: if let Source::Trained(trained) = source {
            Some(trained.basis.clone())
        } else {
            None
        },
    };
    Setup {
        inputs: workspace.files.as_ref().map(|files| files.listed.to_vec()).unwrap_or_default(),
        import: workspace.options.clone(),
        scope: workspace.scope.clone(),
        reading: reading(fragment, &workspace.dictionary),
        analyses: workspace.analyses.clone(),
        cluster_names: workspace.cluster_names.clone(),
        model: workspace.model.open.as_ref().map(model),
        address: fragment.whole(),
    }
}

/// The open model's file, if it can't be fetched again.
fn own_model(workspace: &Workspace) -> Option<Blob> {
    match workspace.model.open.as_ref()? {
        Source::Trained(trained) => Some(trained.file.clone()),
        Source::File(file) => Some(file.clone().into()),
        _ => None,
    }
}

#[hook]
pub fn use_keeping(workspace: &Workspace, fragment: &Fragment) {
    let act = workspace.on(|action| action);
    let is_reading = workspace.is_loading && workspace.total.is_none();
    let is_settled = !is_reading && workspace.model.step != Some(Step::Opening);
    let saved = workspace.files.as_ref().filter(|_| is_settled).map(|files| Saved {
        id: workspace.id.clone(),
        setup: setup(workspace, fragment),
        parts: [Some(files.blob.clone()), workspace.learnt.clone(), own_model(workspace)],
    });
    let tell = act.clone();
    use_effect_with(saved, |saved| {
        saved.clone().map(|saved| shelf::keep(saved, tell)).unwrap_or_default()
    });
    let is_begun = workspace.revision > 0;
    use_effect_with((workspace.id.clone(), is_begun), |(id, is_begun)| {
        is_begun.then(|| shelf::turn_to(id));
    });
    let tell = act.clone();
    use_effect_with(workspace.abandoned.clone(), |id| {
        let Some(id) = id.clone() else { return };
        yew::platform::spawn_local(async move {
            let _ = shelf::remove(&id).await;
            tell.emit(Action::Shelved);
        });
    });
    let fragment = fragment.clone();
    use_latest(workspace.opening.clone(), |opening| async move {
        if let Some(opening) = opening {
            open(opening, &fragment, &act).await;
        }
    });
}

async fn open(opening: Opening, fragment: &Fragment, act: &Callback<Action>) {
    let found = match &opening {
        Opening::Last(id) if shelf::is_open_elsewhere(id).await => {
            return act.emit(Action::NotOpened(None));
        }
        Opening::Last(id) | Opening::Chosen(id) => shelf::fetch(id).await,
        Opening::File(file) => shelf::open_file(file.clone()).await,
    };
    let Saved { id, setup, parts: [text, learnt, model] } = match found {
        Ok(saved) => saved,
        Err(Failure::Store(_)) if matches!(opening, Opening::Last(_)) => {
            return act.emit(Action::NotOpened(None));
        }
        Err(failure) => return act.emit(Action::NotOpened(Some(failure))),
    };
    let input =
        Files::new(setup.inputs.clone(), text.unwrap_or_else(|| joined([]))).into_input().await;
    // After a reload the address is the newer of the two.
    if !matches!(&opening, Opening::Last(_)) || fragment.whole().is_empty() {
        fragment.replace(&setup.address);
    }
    let source = setup.model.clone().and_then(|kept| model_source(kept, model));
    if let Some(source) = source {
        Link::remove_from(fragment);
        act.emit(Action::Model(Change::Want(Ok(source))));
    }
    act.emit(Action::Resume { id, input, setup: Box::new(setup), learnt });
}

/// `None` for a linked model, which the address names.
fn model_source(KeptModel { file_name, basis }: KeptModel, file: Option<Blob>) -> Option<Source> {
    Some(match (file, basis) {
        (Some(file), Some(basis)) => {
            let name = file_name.trim_end_matches(".natmal").into();
            Source::Trained(Trained { name, file, basis, notes: Vec::new() }.into())
        }
        (Some(file), None) => {
            Source::File(File::new_with_blob_sequence(&js_sys::Array::of1(&file), &file_name).ok()?)
        }
        (None, _) => (file_name == Source::Bundled.file_name()).then_some(Source::Bundled)?,
    })
}

async fn hand_over(
    setup: Setup,
    ending: &str,
    task: impl FnOnce(Box<Setup>) -> Task,
    blobs: Vec<Blob>,
) -> Result<(), Failure> {
    let name = setup.inputs.first().map_or("", |input| &input.name);
    let name = format!("{}{ending}", name.rsplit_once('.').map_or(name, |(stem, _)| stem));
    tagger::ready().await?;
    let (_, mut file) = engine::exchange(task(Box::new(setup)), blobs, &drop).await?;
    save_blob(&name, file.remove(0));
    Ok(())
}

pub async fn save_workbook(setup: Setup, language: Language) -> Result<(), Failure> {
    hand_over(setup, "-natmal.xlsx", |setup| Task::Workbook(setup, language), Vec::new()).await
}

pub async fn save_file(workspace: &Workspace, mut setup: Setup) -> Result<(), Failure> {
    let model = match &workspace.model.open {
        _ if !setup.needs_model() => None,
        Some(source @ Source::Bundled) => Some(bundled(&source.file_name()).await?),
        Some(Source::Link(link)) => download::cached(&link.sha256).await,
        _ => own_model(workspace),
    };
    setup.model = setup.model.filter(|_| model.is_some());
    let parts = [workspace.files.as_ref().map(|files| files.blob.clone()), model];
    let blobs = parts.map(|part| part.unwrap_or_else(|| joined([])));
    hand_over(setup, StudyFile::ENDING, Task::WriteStudy, blobs.into()).await
}
