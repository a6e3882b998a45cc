//! The page. It draws reports and computes nothing: every analysis is a request to the worker.
//!
//! The modules stand in layers and import only from earlier ones.

#[macro_use]
mod wording;

mod browser;

mod failure;

mod engine;

mod state;

mod charts;
mod ui;

mod views;

mod shell;

fn main() {
    yew::Renderer::<shell::App>::new().render();
}
