use natmal_core::job::Progress;
use yew::prelude::*;

use crate::{
    engine::{self, Activity},
    state::use_workspace,
    ui::controls::button,
    wording::worded,
};

/// What the worker is doing, and the way to stop it.
#[component]
pub fn ActivityBar() -> Html {
    let activity = use_state_eq(|| Activity::Idle);
    let setter = activity.setter();
    use_effect_with((), |()| engine::observe(setter.into()));
    let workspace = use_workspace();
    // On an empty page the worker is only getting ready, which nobody is waiting for.
    let is_awaited = !workspace.input.is_empty() || workspace.model.open.is_some();
    let (Activity::Busy(progress), true) = (*activity, is_awaited) else { return Html::default() };
    let stage =
        progress.map_or_else(|| t!("Working", "계산 중"), |progress| worded(&progress.stage));
    let share = |Progress { done, total, .. }| {
        (total > 0).then(|| (done as f64 / total as f64).to_string())
    };
    html! {
        <div class="activity">
            <span>{ &stage }</span>
            <progress aria-label={stage} value={progress.and_then(share)} />
            { button("quiet", t!("Cancel", "취소"), Callback::from(|()| engine::cancel_all())) }
        </div>
    }
}
