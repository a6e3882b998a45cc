//! A return to the event loop, so that messages and WebGPU's results get through.

use futures::{StreamExt, channel::mpsc, lock::Mutex};
use gloo::events::EventListener;
use wasm_bindgen::JsValue;
use web_sys::{MessageChannel, MessagePort};

/// A message to oneself is a task of its own, without the 4 ms that nested timeouts are held to.
pub struct Pause {
    port: MessagePort,
    arrivals: Mutex<mpsc::UnboundedReceiver<()>>,
    _listener: EventListener,
}

impl Pause {
    pub fn new() -> Self {
        let channel = MessageChannel::new().expect("workers have message channels");
        let (arrived, arrivals) = mpsc::unbounded();
        let listener = EventListener::new(&channel.port1(), "message", move |_| {
            _ = arrived.unbounded_send(())
        });
        channel.port1().start();
        Self { port: channel.port2(), arrivals: Mutex::new(arrivals), _listener: listener }
    }

    pub async fn take(&self) {
        self.port.post_message(&JsValue::NULL).expect("null can be posted");
        self.arrivals.lock().await.next().await;
    }
}
