//! Proving wins: by continuous fours (VCF), by continuous threats (VCT), or by any moves.
//!
//! Ask with [`Engine::solve`](crate::Engine::solve). The evaluation only steers the search, so
//! nothing but a collision of 64-bit hash keys could make an answer wrong. Nobody may pass.

// Start with `prover.rs`, the proof-number search. `moves.rs` is why its wins are proofs.

mod attack;
#[cfg(test)]
pub(crate) mod checker;
mod graph;
mod guide;
mod meter;
mod moves;
mod plan;
mod proof;
mod prover;
mod question;
#[cfg(test)]
mod tests;
mod threat;
mod vcf;
mod writer;

pub(crate) use attack::Attack;
pub(crate) use graph::ProvedWin;
pub(crate) use guide::Guide;
pub(crate) use plan::solve;
pub use proof::{Branch, Proof};
pub use question::{Answer, FirstMoves, Kind, Question, Solution};
