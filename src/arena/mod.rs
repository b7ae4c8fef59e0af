//! Matches between engine processes.
//!
//! [`conditions`] say what is to be played, and [`schedule`] turns them into numbered games.
//! [`runner`] hands those to `game`, which referees two `seat`s, each talking to a `process`.
//! Every game ends as a [`record`], which [`folder`] keeps on disk, [`archive`] reads back, and
//! [`standings`] adds up.

#![allow(missing_docs, reason = "not part of the public API")]

pub mod adjudication;
pub mod archive;
pub mod breaches;
pub mod breakdown;
mod clock;
pub mod conditions;
pub mod conduct;
mod dialogue;
pub mod folder;
mod game;
pub mod launcher;
pub mod managers;
pub mod merge;
mod opening;
mod package;
pub mod page;
mod pauses;
pub mod pgn;
mod pool;
pub mod probe;
mod process;
pub mod record;
pub mod reply;
pub mod runner;
pub mod schedule;
mod seat;
pub mod sets;
pub mod standings;
pub mod stats;
mod stored;
