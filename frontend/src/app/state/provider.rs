//! The workspace as components see it, and the effects that keep the worker in step with it.

use std::{ops::Deref, rc::Rc};

use natmal_core::study::Kept;
use natmal_frontend::{Outcome, Task};
use yew::prelude::*;

use super::{
    Action,
    keeping::use_keeping,
    link::Link,
    model::{Change, Source},
    tagger, use_fragment, use_latest,
    workspace::State,
};
use crate::{engine, failure::Failure};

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

async fn select(state: &State) -> Result<Option<Kept>, Failure> {
    if let Some(learnt) = state.learnt.clone().filter(|_| state.must_recall) {
        engine::perform(Task::Recall, vec![learnt], &drop).await?;
    }
    match engine::perform(Task::Select(state.scope.clone()), Vec::new(), &drop).await? {
        Outcome::Selected(kept) => Ok(kept),
        _ => unreachable!("a scope is answered by what it keeps"),
    }
}

#[component]
pub fn WorkspaceProvider(props: &html::ChildrenProps) -> Html {
    let fragment = use_fragment();
    let state = use_reducer_eq(|| State::new(&fragment));
    // A failure is reported by the first request that needs the tagger.
    use_latest((), |()| async { _ = tagger::ready().await });
    let now = state.clone();
    use_latest((state.revision, state.total.is_some()), |(_, is_read)| async move {
        match (now.is_loading, is_read) {
            (true, false) => {
                now.dispatch(Action::Loaded(now.input.load(now.options.clone()).await))
            }
            (true, true) => now.dispatch(Action::Selected(select(&now).await)),
            (false, _) => (),
        }
    });
    let workspace = Workspace(state);
    use_effect_with((), {
        let learner = workspace.on(Action::Learnt);
        |()| engine::follow_learning(learner)
    });
    use_keeping(&workspace, &fragment);
    let tell = workspace.on(Action::Model);
    use_effect_with(Link::of(&fragment), {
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
