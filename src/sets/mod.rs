//! Sets of openings and of test positions: users' files, and our own.

#![allow(missing_docs, reason = "not part of the public API")]

pub mod openings;
pub mod positions;
