//! Ways to play other than the best move, built from ordinary searches.
//!
//! Start with `style.rs`, which has the levels. `decision/` plays under opening rules, and it and
//! `balance.rs` compare their candidates in `trial.rs`.

mod advice;
pub(crate) mod balance;
pub mod balanced_openings;
mod budget;
pub(crate) mod decision;
mod level;
mod mirror;
#[doc(hidden)]
pub mod preparation;
mod style;
mod trial;

#[doc(hidden)]
pub use advice::Advice;
#[cfg(feature = "book")]
pub(crate) use advice::KnownScore;
#[cfg(not(target_os = "unknown"))]
pub(crate) use advice::LossWatch;
pub use balance::even_moves;
pub(crate) use budget::Budget;
pub use level::{Level, Opponent};
pub use mirror::{barred_moves, mirror_images, symmetric_moves};
pub use style::Style;
