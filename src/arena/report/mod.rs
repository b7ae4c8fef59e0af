//! The results of a match, for people and for other programs.
//!
//! Start at [`standings`], which adds the games up to the summary that is printed. [`html`] and
//! [`pgn`] write the files.

pub mod breakdown;
pub mod engine_stats;
pub mod html;
pub mod pgn;
pub mod results;
pub mod standings;
