//! Sets of [`openings`] for matches and of [`positions`] for benchmarks: users' files, and our own.
//!
//! Engine tools share these files, so their rows count from the top, as in the protocol.

mod file;
pub mod openings;
pub mod positions;
