//! Shares the limits of one move among many searches.

use std::time::{Duration, Instant};

use crate::search::Clock;
use crate::{Engine, Limits, Point, Position, Report};

/// One decision may take this part of the game clock.
const CLOCK_SHARE: u32 = 12;
/// Its time when nothing limits it, since each search must end for the next to begin.
const DEFAULT_TIME: Duration = Duration::from_secs(10);
/// Added to the nodes spent, so that there is a speed to go by before the first search.
const HEAD_START: u64 = 1000;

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
        let mut limits = limits.clone();
        let clock_share = limits.time_left.take().map(|left| left / CLOCK_SHARE);
        let default = (limits.nodes.is_none() && limits.depth.is_none()).then_some(DEFAULT_TIME);
        limits.turn_time = limits.turn_time.into_iter().chain(clock_share).min().or(default);
        limits.started.get_or_insert_with(Instant::now);
        Self { engine, clock: Clock::new(&limits, 1), limits, nodes_spent: 0 }
    }

    /// Searches with one part in `parts` of what is left, and at one in `steps` of the depth.
    pub(super) fn search(
        &mut self,
        position: &Position,
        parts: usize,
        steps: u32,
    ) -> Option<Report> {
        let limits = Limits {
            nodes: self.nodes_left().map(|nodes| nodes / parts as u64),
            depth: self.limits.depth.map(|depth| depth.div_ceil(steps)),
            needs_score: true,
            excluded: Vec::new(),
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
        let by_nodes = self.limits.nodes.map(|nodes| nodes.saturating_sub(self.nodes_spent));
        by_time.into_iter().chain(by_nodes).min()
    }
}
