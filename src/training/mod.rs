//! Improving the engine from its own games. This serves the `wuzi` program, and is no public API.
//!
//! Start with `selfplay/`, which plays the games. `dataset/` stores them as samples, and `trainer/`
//! learns weights from those. `learn/` does both by turns. `spsa.rs` tunes the search's parameters
//! by play.

#![allow(missing_docs, reason = "not part of the public API")]

pub mod dataset;
pub mod learn;
pub mod recipe;
pub mod selfplay;
pub mod spsa;
pub mod trainer;
