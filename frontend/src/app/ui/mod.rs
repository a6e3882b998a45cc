//! Parts that any view may use.

pub mod cell;
pub mod columns;
pub mod controls;
pub mod downloads;
mod drawer;
mod entry;
mod grid;
pub mod icons;
pub mod layout;
mod order;
pub mod passage;
mod ranking;
mod reader;
pub mod refine;
pub mod reported;
pub mod roving;

pub use downloads::{Downloads, Rows, downloads};
pub use drawer::Drawer;
pub use entry::{Entry, entry};
pub use grid::{Grid, word_action};
pub use layout::Card;
pub use ranking::ranking_bars;
pub use reader::Reader;
pub use refine::Refine;
