//! A name that only one tab holds at a time. The browser frees it when the tab closes or crashes.

use futures::{
    channel::oneshot,
    future::{Either, select},
};
use gloo::utils::window;
use js_sys::{Function, Object, Promise, Reflect};
use wasm_bindgen::{JsCast, JsValue, closure::Closure};
use wasm_bindgen_futures::{JsFuture, future_to_promise};

/// Held until it is dropped.
pub struct Lock {
    _release: oneshot::Sender<()>,
}

pub enum Claim {
    Granted(Lock),
    HeldElsewhere,
    /// Plain http has no locks.
    Unknown,
}

pub async fn claim(name: &str) -> Claim {
    let ((tell, told), (release, released)) = (oneshot::channel(), oneshot::channel::<()>());
    let hold = Closure::once_into_js(move |lock: JsValue| -> Promise {
        let _ = tell.send(!lock.is_null());
        future_to_promise(async {
            let _ = released.await;
            Ok(JsValue::NULL)
        })
    });
    let Ok(request) = request(name, &hold) else { return Claim::Unknown };
    // A browser that denies storage refuses the request, and never calls back.
    let refused = JsFuture::from(request);
    match select(told, refused).await {
        Either::Left((Ok(true), _)) => Claim::Granted(Lock { _release: release }),
        Either::Left(_) => Claim::HeldElsewhere,
        Either::Right(_) => Claim::Unknown,
    }
}

fn request(name: &str, hold: &JsValue) -> Result<Promise, JsValue> {
    let (locks, options) = (Reflect::get(&window().navigator(), &"locks".into())?, Object::new());
    Reflect::set(&options, &"ifAvailable".into(), &JsValue::TRUE)?;
    let request: Function = Reflect::get(&locks, &"request".into())?.dyn_into()?;
    Ok(request.call3(&locks, &format!("natmal.{name}").into(), &options, hold)?.unchecked_into())
}
