//! What a caller asks of one search.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::engine::time::Instant;
use crate::game::Point;

/// The limits of one search, which ends at the first that it reaches. The default has none.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Limits {
    /// When the clocks started, if that was before the call.
    pub started: Option<Instant>,
    /// The most that this move may take. The search keeps a margin below it.
    pub turn_time: Option<Duration>,
    /// What is left on the mover's game clock.
    pub time_left: Option<Duration>,
    /// What the game clock gains with each move.
    pub increment: Duration,
    /// The most moves to make on the board, for each thread.
    pub nodes: Option<u64>,
    /// The deepest iteration.
    pub depth: Option<u32>,
    /// How many of the best moves get a line of their own. There is always at least one.
    pub lines: usize,
    /// Whether to think on about a forced move, which under a time limit is else played almost at once.
    pub needs_score: bool,
    /// Moves to leave out, unless that leaves none.
    pub excluded: Vec<Point>,
    /// The number of stones at which the game is drawn. Without it a search draws
    /// [as Gomocup does](crate::Rule::stones_for_draw), and the solver on a full board.
    pub draw_after: Option<usize>,
    /// Ends the search from another thread.
    pub stop: Stop,
    /// Whether a search that fails is replaced by a guess at a sound move, as a game needs.
    pub(crate) may_fall_back: bool,
    pub(crate) multi_pv: Option<MultiPv>,
}

/// Asks for a score for every move that comes near the best.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MultiPv {
    /// Moves within this many points of the best get exact scores, and the rest upper bounds.
    pub margin: i32,
    /// No iteration starts beyond this many nodes. Half an iteration would be thrown away.
    pub nodes: u64,
}

/// A signal to stop thinking. Clones share it, and once raised it stays raised.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// Makes the search return its best move so far, within about a millisecond.
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the signal has been raised.
    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
