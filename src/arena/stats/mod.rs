//! Elo, joint ratings and SPRT.
//!
//! The two games on one opening are far from independent, so the sample is the pair.

mod elo;
mod joint;
mod sprt;
mod tally;

pub use elo::Rating;
pub use joint::{Anchor, Estimate, Meeting, fit};
pub use sprt::{Decision, Sprt, SprtState};
pub use tally::{Fingerprint, Tally};

/// How many pairs brought 0, ½, 1, 1½ and 2 points.
pub type Pairs = [u64; 5];
