//! Matches between engine processes.
//!
//! Start at [`Match`], which begins or resumes one. Each part uses only those below it.
//!
//! - [`report`] adds the games up, for people and for other programs.
//! - [`referee`] plays the games.
//! - [`store`] has the conditions, the record of a game, and the folder that keeps them.
//! - [`stats`] computes Elo and the SPRT.
//! - [`process`] runs an engine and speaks the protocol to it.

#![allow(missing_docs, reason = "not part of the public API")]

mod opening_order;
pub mod process;
pub mod referee;
pub mod report;
mod run;
pub mod stats;
pub mod store;

pub use opening_order::{OpeningSource, set_openings};
pub use run::{Match, RunOptions};
