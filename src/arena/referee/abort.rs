//! The ways in which a game ends off the board.

use crate::arena::store::game_record::{Cause, Forfeit};

/// Why an engine gave no answer that can be used.
pub enum Abort {
    Forfeit(Forfeit),
    /// The match is stopping or has been paused, so the game does not count.
    Cancelled,
    /// It answered an opening rule with this UNKNOWN line, so it can play no game of the match.
    UnknownOpeningRule(String),
}

impl Abort {
    pub fn forfeit(cause: Cause, detail: String) -> Self {
        Self::Forfeit(Forfeit { cause, detail, last_lines: Vec::new() })
    }
}
