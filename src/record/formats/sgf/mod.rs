//! Smart Game Format: `syntax` splits the bytes into nodes, and `read` gives them their meaning.
//!
//! Our own properties are `XO` for the course of an opening, `XR` for what a record called its
//! rule, `XG` for the number of given moves, and `XD` for the number of stones that draws.

mod read;
mod syntax;
#[cfg(test)]
mod tests;
mod write;

pub(in crate::record) use read::{parse, rectangle};
#[cfg(feature = "service")]
pub(crate) use syntax::unescape;
pub(crate) use syntax::{coordinates, point};
pub use write::write;
pub(in crate::record) use write::write_in;

/// Our property for a review's judgement of a move.
pub(crate) const JUDGEMENT: &str = "XJ";
/// Our property for what a puzzle asks.
pub(in crate::record) const TASK: &str = "XP";
/// Our property for the root of a book's tree, which is no game even if it has one line.
pub(crate) const TREE: &str = "XT";
/// The properties that we only pass on, and whose values have points between colons.
pub(in crate::record) const HAS_POINTS: [&str; 9] =
    ["TR", "SQ", "CR", "MA", "SL", "AR", "LN", "5A", JUDGEMENT];
