//! Shares the limits of one move among many searches.

use std::time::Duration;

use crate::engine::search::Clock;
use crate::engine::time::Instant;
use crate::{Engine, Limits, Point, Position, Report};

/// One decision may take this part of the game clock.
const CLOCK_SHARE: u32 = 12;
/// Its time when nothing limits it, since each search must end for the next to begin.
const DEFAULT_TIME: Duration = Duration::from_secs(10);
/// Added to the nodes spent, so that there is a speed to go by before the first search.
const HEAD_START: u64 = 1000;

/// One part in `parts` of what is left of a budget, and one in `steps` of its depth.
#[derive(Clone, Copy)]
pub(super) struct Share {
    pub parts: usize,
    pub steps: u32,
}

impl Share {
    pub const ALL: Self = Self { parts: 1, steps: 1 };
}

/// An engine, and what it may still spend on a decision.
pub(crate) struct Budget<'a> {
    engine: &'a mut Engine,
    /// Every search has the same deadline. Its share is set in nodes, as a short time limit would
    /// be all safety margin.
    limits: Limits,
    clock: Clock,
    nodes_spent: u64,
}

impl<'a> Budget<'a> {
    pub(crate) fn new(engine: &'a mut Engine, limits: &Limits) -> Self {
        let limits = Self::limits_for_one(limits);
        Self { engine, clock: Clock::new(&limits, 1), limits, nodes_spent: 0 }
    }

    /// The limits of one decision, which always has an end.
    pub(super) fn limits_for_one(limits: &Limits) -> Limits {
        let mut limits = limits.clone();
        let clock_share = limits.time_left.take().map(|left| left / CLOCK_SHARE);
        let default = (limits.nodes.is_none() && limits.depth.is_none()).then_some(DEFAULT_TIME);
        limits.turn_time = limits.turn_time.into_iter().chain(clock_share).min().or(default);
        limits.started.get_or_insert_with(Instant::now);
        limits
    }

    /// Searches for the best move.
    pub(super) fn search(&mut self, position: &Position, share: Share) -> Option<Report> {
        self.search_lines(position, 1, Vec::new(), share)
    }

    /// The same for the best few moves that are not excluded. A short search may find fewer.
    pub(super) fn search_lines(
        &mut self,
        position: &Position,
        lines: usize,
        excluded: Vec<Point>,
        Share { parts, steps }: Share,
    ) -> Option<Report> {
        // The last search can go by the deadline, which is better than a guess at the speed.
        let left = if parts == 1 { self.nodes_unspent() } else { self.nodes_left() };
        let limits = Limits {
            nodes: left.map(|nodes| nodes / parts as u64),
            depth: self.limits.depth.map(|depth| depth.div_ceil(steps)),
            needs_score: true,
            lines,
            excluded,
            ..self.limits.clone()
        };
        self.spend(position, &limits)
    }

    /// Spends the rest on the best move that is not excluded.
    pub(super) fn best_allowed(&mut self, position: &Position) -> Option<Report> {
        self.spend(position, &Limits { nodes: self.nodes_left(), ..self.limits.clone() })
    }

    /// The moves that the decision should leave out. They do not bind the replies to it.
    pub(super) fn excluded(&self) -> &[Point] {
        &self.limits.excluded
    }

    fn spend(&mut self, position: &Position, limits: &Limits) -> Option<Report> {
        let report = self.engine.think(position, limits, |_| {})?;
        // A limit is for each thread, but a report counts them all.
        self.nodes_spent += report.nodes.min(limits.nodes.unwrap_or(u64::MAX));
        Some(report)
    }

    pub(super) fn is_spent(&self) -> bool {
        self.limits.stop.is_raised() || self.nodes_left() == Some(0)
    }

    /// The report with the nodes and time of the whole decision.
    pub(super) fn with_totals(&self, report: Report) -> Report {
        Report { nodes: self.nodes_spent, elapsed: self.clock.elapsed(), ..report }
    }

    fn nodes_left(&self) -> Option<u64> {
        let elapsed = self.clock.elapsed().max(Duration::from_millis(1));
        let by_time = self.clock.deadline().map(|deadline| {
            let times_as_long = deadline.saturating_sub(elapsed).div_duration_f64(elapsed);
            ((self.nodes_spent + HEAD_START) as f64 * times_as_long) as u64
        });
        by_time.into_iter().chain(self.nodes_unspent()).min()
    }

    fn nodes_unspent(&self) -> Option<u64> {
        self.limits.nodes.map(|nodes| nodes.saturating_sub(self.nodes_spent))
    }
}
