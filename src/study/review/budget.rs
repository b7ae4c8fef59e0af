//! Sharing a review's time or nodes among its searches.

use std::time::Duration;

use crate::Limits;

/// Effort is counted in moves' worth: 1 is what the caller allows for each move, on average.
pub(super) struct Budget<'a> {
    per_move: &'a Limits,
    /// What is not set aside for the first look at each position.
    reserve: f64,
}

impl<'a> Budget<'a> {
    /// What each position gets for its first look.
    pub const FIRST_LOOK: f64 = 0.5;

    pub fn new(per_move: &'a Limits, moves: usize) -> Self {
        Self { per_move, reserve: moves as f64 * (1.0 - Self::FIRST_LOOK) }
    }

    /// What a closer look may take: this much, but never more than half of what is left.
    pub fn spare(&self, wanted: f64) -> f64 {
        wanted.min(self.reserve / 2.0).max(0.0)
    }

    pub fn grant_first_look(&mut self) {
        self.reserve += Self::FIRST_LOOK;
    }

    pub fn limits(&self, effort: f64) -> Limits {
        Limits {
            turn_time: self.per_move.turn_time.map(|time| time.mul_f64(effort)),
            nodes: self.per_move.nodes.map(|nodes| (nodes as f64 * effort) as u64),
            depth: self.per_move.depth,
            needs_score: true,
            draw_after: self.per_move.draw_after,
            stop: self.per_move.stop.clone(),
            ..Limits::default()
        }
    }

    /// Charges for a search that was allowed this effort, as far as it used it.
    pub fn charge(&mut self, effort: f64, nodes: u64, time: Duration) {
        let by_time = self.per_move.turn_time.map(|each| time.div_duration_f64(each));
        let by_nodes = self.per_move.nodes.map(|each| nodes as f64 / each as f64);
        let used = by_time.into_iter().chain(by_nodes).reduce(f64::max);
        self.reserve -= used.map_or(effort, |used| used.min(effort));
    }

    pub fn is_stopped(&self) -> bool {
        self.per_move.stop.is_raised()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_gets_its_share_and_is_charged_for_what_it_used() {
        let second = Duration::from_secs(1);
        let per_move = Limits { nodes: Some(1000), turn_time: Some(second), ..Limits::default() };
        let mut budget = Budget::new(&per_move, 8);
        let Limits { nodes, turn_time, .. } = budget.limits(2.0);
        assert_eq!((nodes, turn_time), (Some(2000), Some(2 * second)));
        budget.charge(2.0, 1000, second / 2);
        assert_eq!(budget.spare(9.0), 1.5);
    }
}
