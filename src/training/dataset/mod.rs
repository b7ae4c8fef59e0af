//! Samples to train on: positions with a value and a policy target, and their files.
//!
//! Start with `sample.rs`. `trajectory.rs` works out the targets from a game's searches, and
//! `index.rs` reads many files for the trainers. `docs/training.md` gives the formats.

mod bytes;
mod file;
mod games_format;
mod index;
mod sample;
mod samples_format;
#[cfg(test)]
mod tests;
pub(super) mod trajectory;

pub(super) use file::{Contents, Reader, files_in, to_bytes};
pub use file::{Writer, scan};
pub use index::Dataset;
pub(super) use sample::Targets;
pub use sample::TrainingGame;
pub use samples_format::Origin;
