//! Line icons on a grid of 20.

use yew::prelude::*;

fn icon(d: &'static str) -> Html {
    html! { <svg class="icon" viewBox="0 0 20 20" aria-hidden="true"><path {d} /></svg> }
}

pub fn close() -> Html {
    icon("M5 5l10 10M15 5L5 15")
}

pub fn book() -> Html {
    icon("M4 15.5v-11A1.5 1.5 0 015.5 3H16v11H5.5a1.5 1.5 0 000 3H16M8 7h4")
}

pub fn moon() -> Html {
    icon("M16.5 11.8A7 7 0 018.2 3.5a7 7 0 108.3 8.3z")
}

pub fn lock() -> Html {
    icon("M5 9h10v8H5zM7 9V6.5a3 3 0 016 0V9")
}

pub fn file() -> Html {
    icon("M5 2.5h6.5L15.5 6.5v11H5zM11 2.5V7h4.5")
}

pub fn previous() -> Html {
    icon("M12 5l-5 5 5 5")
}

pub fn next() -> Html {
    icon("M8 5l5 5-5 5")
}

pub fn plus() -> Html {
    icon("M4.5 10h11M10 4.5v11")
}

pub fn minus() -> Html {
    icon("M4.5 10h11")
}

pub fn frame() -> Html {
    icon("M4 8V4h4M12 4h4v4M16 12v4h-4M8 16H4v-4")
}

pub fn download() -> Html {
    icon("M10 3.5v9M6.5 9l3.5 3.5L13.5 9M4.5 16h11")
}

pub fn link() -> Html {
    icon(
        "M8 12l4-4M9 5.8l1.2-1.2a3.7 3.7 0 015.2 5.2L14.2 11M11 14.2l-1.2 1.2a3.7 3.7 0 01-5.2-5.2L5.8 9",
    )
}

pub fn undo() -> Html {
    icon("M7 4.5L3.5 8 7 11.5M3.5 8H12a4 4 0 010 8H8")
}

pub fn redo() -> Html {
    icon("M13 4.5L16.5 8 13 11.5M16.5 8H8a4 4 0 000 8h4")
}

pub fn filter() -> Html {
    icon("M3.5 5.5h13M6 10h8M8.5 14.5h3")
}

pub fn check() -> Html {
    icon("M4.5 10.5l3.5 3.5 7.5-8")
}

pub fn stop() -> Html {
    icon("M10 3.5a6.5 6.5 0 100 13 6.5 6.5 0 000-13zM5.4 5.4l9.2 9.2")
}
