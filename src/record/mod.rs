//! Moves, openings and games as text.

#![allow(missing_docs, reason = "not part of the public API")]

pub mod game;
pub mod moves;
pub mod psq;
pub mod sgf;
pub mod text;
