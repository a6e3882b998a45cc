//! What plain counting tells about words: accessor variety, branching entropy and cohesion.
//!
//! Text is read as *pieces*: eojeols in lower case, parted at punctuation. Everything after that
//! works on the distinct pieces, of which a corpus has about a tenth as many as it has eojeols.

mod branching;
mod cohesion;
mod curve;
mod edge;
mod occurrences;
mod pass;
mod pieces;
mod ranking;
pub mod segment;
mod statistics;
mod tally;

pub use branching::{Branching, Histogram};
pub use cohesion::{cohesion, cohesive_parts, cuts_a_unit, left_part};
pub use curve::{CurvePoint, entropy_curve};
pub use edge::Sorted;
pub use occurrences::Occurrences;
pub use pass::Sample;
pub use pieces::{Item, Pieces};
pub use ranking::{Ranked, rank};
pub use statistics::{Scorer, Scores, Statistics};
use tally::Tally;

/// The most bytes in a string that is proposed as a word: twelve syllables.
pub const LONGEST_WORD: usize = 36;

#[cfg(test)]
mod tests;
