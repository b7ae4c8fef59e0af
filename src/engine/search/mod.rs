//! Finding the best move: iterative deepening over a principal-variation search.
//!
//! Start with `alpha_beta.rs`, which is the search proper. `deepening.rs` drives it, and
//! `selective.rs` holds each decision to look less deeply.
//!
//! A win score is a proof. The attacker may prune at will, which can only hide a win. The
//! defender skips no move until it has found one that is not a proved loss.

mod abdada;
mod alpha_beta;
mod clock;
mod continuation;
mod correction;
mod deepening;
mod depth;
mod effort;
mod history;
mod limits;
mod multi_pv;
mod node;
mod parameters;
mod picker;
mod proving;
mod pv;
mod quiescence;
pub mod reference;
mod report;
mod root;
mod selective;
mod shared;
mod stack;
mod stop;
mod table;
#[cfg(test)]
mod tests;
mod threads;
mod worker;

use crate::engine::eval::Score;

pub use limits::{Limits, Stop};
pub use report::{Line, Report};

pub(crate) use clock::Clock;
pub(crate) use history::History;
pub(crate) use limits::MultiPv;
pub(crate) use parameters::Parameters;
pub(crate) use shared::Search;
pub(crate) use table::TranspositionTable;

/// No line is searched further than this.
const MAX_PLY: usize = 128;
