//! Elo and SPRT.
//!
//! The two games on one opening are far from independent, so the sample is the pair.

mod elo;
mod sprt;

pub use elo::{Rating, Tally};
pub use sprt::{Decision, Sprt, SprtState};

/// How many pairs brought 0, ½, 1, 1½ and 2 points.
pub type Pairs = [u64; 5];
