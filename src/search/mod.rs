//! Finding the best move.

mod limits;
mod report;
mod score;

pub use limits::{Limits, Stop};
pub use report::{Line, Report};
pub use score::Score;
