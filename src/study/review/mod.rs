//! Reviewing a game: what each move cost, and where the game was lost.
//!
//! [`review`] judges the moves of a game, and [`review_line`] those of a record, which may know
//! more about its opening. [`annotate`] writes the findings into the record, and [`add_proof`] does
//! the same for a proof of the [solver](crate::solver). In the source, start with `reviewer.rs`.
//!
//! A [`Score`](crate::Score) says whether it is proved. All else here is an estimate.

mod annotate;
mod budget;
mod decisions;
mod erase;
mod label;
mod mistake;
mod outlook;
mod profile;
mod proof_tree;
mod report;
mod reviewer;
mod stored;
#[cfg(test)]
mod tests;

pub use annotate::{annotate, annotate_line};
pub use decisions::{Alternative, Decision};
#[cfg(feature = "service")]
pub(crate) use erase::{erase, split_verdict, starts_a_proof};
pub use label::Label;
#[doc(hidden)]
pub use mistake::{Mistake, MistakeKind, mistakes};
#[doc(hidden)]
pub use outlook::title;
pub use outlook::{describe, outlook, proved_outlook};
#[doc(hidden)]
pub use profile::{Phase, Profile, Tally};
pub use proof_tree::add_proof;
pub use report::{Judgement, LosingMove, Review, ReviewedMove};
#[cfg(feature = "service")]
pub(crate) use reviewer::unjudged;
pub use reviewer::{review, review_line};
pub use stored::{Stored, stored};
