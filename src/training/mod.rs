//! Improving the engine from its own games. This serves the `wuzi` program, and is no public API.

#![allow(missing_docs, reason = "not part of the public API")]

mod adam;
pub mod bench;
pub mod fit;
mod league;
mod loss;
pub mod network;
pub mod record;
mod samples;
pub mod selfplay;
pub mod tune;

pub use league::League;
pub use loss::Loss;
