//! What a match consists of, and its files.
//!
//! Start at [`conditions`], which [`schedule`] turns into numbered games. Each ends as a
//! [`game_record`], which [`folder`] writes and [`stored_match`] reads back. The JSON is a
//! released format, in which rows count from the top.

pub mod breaches;
pub mod conditions;
pub mod folder;
pub mod game_record;
pub(super) mod json;
pub mod merge;
pub mod schedule;
pub mod sets;
pub mod stored_match;
