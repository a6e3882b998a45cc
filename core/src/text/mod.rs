//! Characters, normalising, sentences, and compact stores of many strings.

mod brackets;
mod composition;
pub mod hangul;
mod interner;
mod normalize;
mod script;
mod sentences;
mod strings;

pub use brackets::tags;
pub use composition::decompose;
pub use interner::Interner;
pub use normalize::{Normalized, composed, counted_form, evened, lower_case};
pub use script::Script;
pub use sentences::{eojeols, sentences};
pub use strings::Strings;
