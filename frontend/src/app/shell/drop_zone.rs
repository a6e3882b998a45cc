//! The whole window takes dropped files.

use gloo::{
    events::{EventListener, EventListenerOptions},
    utils::window,
};
use wasm_bindgen::JsCast;
use web_sys::DataTransfer;
use yew::{platform::spawn_local, prelude::*};

use crate::{
    browser::files,
    failure::Failure,
    state::{Action, use_fragment, use_workspace},
    views::use_pick,
};

#[component]
pub fn DropZone() -> Html {
    let (workspace, fragment) = (use_workspace(), use_fragment());
    // Each element under the pointer is entered before the last is left.
    let depth = use_reducer_eq(|| Depth(0));
    let (pick, change) = (use_pick(), depth.dispatcher());
    let fail = workspace.on(|()| Action::Loaded(Err(Failure::UnreadableFolder)));
    use_effect_with(fragment, move |_| {
        let (enter, leave) = (change.clone(), change.clone());
        let listeners = [
            on_files("dragenter", move |_| enter.dispatch(1)),
            on_files("dragleave", move |_| leave.dispatch(-1)),
            on_files("dragover", |_| ()),
            on_files("drop", move |transfer| {
                change.dispatch(i32::MIN);
                let (files, pick, fail) = (files::dropped(&transfer), pick.clone(), fail.clone());
                spawn_local(async move {
                    files.await.map_or_else(|_| fail.emit(()), |files| pick.emit(files))
                });
            }),
        ];
        || drop(listeners)
    });
    html! {
        if depth.0 > 0 {
            <div class="drop-veil">
                { t!("Drop files, a folder, a study or a model", "파일, 폴더, 연구, 모델을 여기에 놓으세요") }
            </div>
        }
    }
}

#[derive(PartialEq)]
struct Depth(u32);

impl Reducible for Depth {
    type Action = i32;

    fn reduce(self: std::rc::Rc<Self>, change: i32) -> std::rc::Rc<Self> {
        Self(self.0.saturating_add_signed(change)).into()
    }
}

/// Dragged text is left to the browser, which puts it in the field under the pointer.
fn on_files(name: &'static str, handle: impl Fn(DataTransfer) + 'static) -> EventListener {
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&window(), name, options, move |event| {
        let transfer = event.unchecked_ref::<DragEvent>().data_transfer();
        if let Some(transfer) = transfer.filter(|it| it.types().includes(&"Files".into(), 0)) {
            event.prevent_default();
            handle(transfer);
        }
    })
}
