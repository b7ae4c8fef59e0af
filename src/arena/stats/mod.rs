//! Elo, joint ratings and SPRT.
//!
//! The two games on one opening are far from independent, so the sample is the pair. Start at
//! `tally`, which counts the samples that `elo`, `joint` and `sprt` work from.

mod elo;
mod joint;
mod sprt;
mod tally;

pub use elo::Rating;
pub use joint::{Anchor, Estimate, HeadToHead, fit};
pub use sprt::{Hypothesis, Sprt, SprtState};
pub use tally::{Fingerprint, Pairs, Tally};
