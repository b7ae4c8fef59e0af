//! Finding things by position, in any order of moves and any orientation.
//!
//! Start with `key.rs`. An [`Overview`] is what is known of one position. The book gives one from
//! its file, and [`explore`] from records in memory.

mod cursor;
mod key;
mod outcome;
mod overview;
mod records;

pub(crate) use cursor::{Cursor, Event};
pub(crate) use key::Canonical;
#[cfg(feature = "book")]
pub(crate) use key::Key;
pub use outcome::Outcome;
#[cfg(feature = "book")]
pub use overview::Estimate;
pub use overview::{GameFilter, Knowledge, KnownMove, ListedGame, Overview, Tally};
pub use records::explore;
#[cfg(feature = "book")]
pub use records::result_of;
#[cfg(feature = "book")]
pub(crate) use records::{is_game, merge_comments};
