//! Matches between engine processes.
//!
//! Each part uses only those below it.
//!
//! - [`report`] adds the games up, for people and for other programs.
//! - [`referee`] plays the games.
//! - [`store`] has the conditions, the record of a game, and the folder that keeps them.
//! - [`stats`] computes Elo and the SPRT.
//! - [`process`] runs an engine and speaks the protocol to it.

#![allow(missing_docs, reason = "not part of the public API")]

pub mod process;
pub mod referee;
pub mod report;
pub mod stats;
pub mod store;
