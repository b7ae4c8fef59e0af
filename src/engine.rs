//! The library's front door.

use std::time::Duration;

use crate::game::referee::{self, Verdict};
use crate::game::{Point, Position, Rule};
use crate::search::{Limits, Line, Report, Score};

/// The resources that an engine may use.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// The most bytes that the whole process may use. Without a limit it stays under 350 MB.
    pub max_memory: Option<u64>,
    /// The bytes wanted for the hash table, as far as `max_memory` allows.
    pub hash_size: Option<u64>,
    /// The number of search threads. There is always at least one.
    pub threads: usize,
}

/// A player. It keeps what it has learnt from one search to the next.
#[derive(Default)]
pub struct Engine {
    settings: Settings,
}

impl Engine {
    /// An engine with the default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Changes the settings. They take effect at the next `prepare` or `think`.
    pub fn configure(&mut self, settings: Settings) {
        self.settings = settings;
    }

    /// Does now the setting up that the next search under this rule would do on its own time.
    pub fn prepare(&mut self, _rule: Rule) {}

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {}

    /// Finds a move, and calls `progress` after each iteration, at least once.
    ///
    /// Returns `None` only on a full board. The move is a foul only if every empty point is one.
    pub fn think(
        &mut self,
        position: &Position,
        _limits: &Limits,
        mut progress: impl FnMut(&Report),
    ) -> Option<Report> {
        let lines = vec![Line { score: Score::DRAW, moves: vec![move_without_search(position)?] }];
        let report =
            Report { depth: 0, selective_depth: 0, nodes: 0, elapsed: Duration::ZERO, lines };
        progress(&report);
        Some(report)
    }
}

/// A sound move by the referee's word alone: a five, a block, or the legal point nearest the last.
fn move_without_search(position: &Position) -> Option<Point> {
    let focus = position.moves().last().copied().unwrap_or(position.size().centre());
    position.empty_points().min_by_key(|&point| {
        let verdict = referee::judge(position, point);
        let blocks = referee::judge_for(position, point, !position.mover()) == Verdict::Five;
        (verdict != Verdict::Five, verdict == Verdict::Foul, !blocks, point.distance(focus))
    })
}
