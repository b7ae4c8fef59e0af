//! Finding the best move: iterative deepening over a principal-variation search.
//!
//! Start with `alpha_beta.rs`, which is the search proper. `deepening.rs` drives it, and
//! `selective.rs` holds each decision to look less deeply.
//!
//! A win score is a proof. The attacker may prune at will, which can only hide a win. The
//! defender skips no move until it has found one that is not a proved loss.

mod alpha_beta;
mod clock;
mod correction;
mod deepening;
mod depth;
mod effort;
mod fours;
mod history;
mod limits;
mod line;
mod node;
mod parameters;
mod picker;
pub mod reference;
mod report;
mod root;
mod selective;
mod survey;
mod table;
mod teamwork;
#[cfg(test)]
mod tests;
mod threads;
mod walker;
mod watch;
mod worker;

use crate::engine::eval::Score;

pub use limits::{Limits, Stop};
pub use report::{Line, Report};

pub(crate) use clock::Clock;
pub(crate) use history::History;
pub(crate) use parameters::Parameters;
pub(crate) use survey::Survey;
pub(crate) use table::Table;
pub(crate) use threads::Search;

/// No line is searched further than this.
const MAX_PLY: usize = 128;
