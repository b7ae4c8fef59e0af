//! How long to think.

use std::time::Duration;

use super::{Limits, Score};
use crate::engine::time::Instant;
use crate::game::Point;

/// Most games are decided early, so a move aims at this share of the clock, however long the game.
/// A share of what is left never runs out.
const MOVES_TO_PLAN_FOR: u32 = 11;
/// A troubled move may take this many times its aim, but only a quarter of the clock.
const MAX_STRETCH: u32 = 4;
/// A forced move starts no iteration after this fraction of a move's time.
const FORCED_MOVE_SHARE: u32 = 16;

/// Waiting for another thread to end can take a scheduler's time slice, which a move that must be
/// quicker than this cannot spare.
const TIME_FOR_HELPERS: Duration = Duration::from_millis(20);

const MILLISECOND: Duration = Duration::from_millis(1);

/// The time for one move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    started: Instant,
    /// What a typical move should take. With only a limit per move, saving time earns nothing.
    aim: Option<Duration>,
    /// When the search is cut off.
    deadline: Option<Duration>,
}

/// What stays unused of a limit, for the pipe, the manager's polling and a busy machine.
fn margin(limit: Duration) -> Duration {
    (20 * MILLISECOND + limit / 25).min(250 * MILLISECOND)
}

impl Clock {
    /// `moves_left` is the most moves that the mover may still have to make.
    pub fn new(limits: &Limits, moves_left: usize) -> Self {
        let moves_left = moves_left.max(1) as u32;
        let by_turn = limits.turn_time.map(|limit| limit.saturating_sub(margin(limit)));
        let by_game = limits.time_left.map(|left| {
            // Even instant moves cost something.
            let usable = left.saturating_sub(margin(left) + moves_left * MILLISECOND);
            let aim =
                (usable / MOVES_TO_PLAN_FOR.min(moves_left + 1)).saturating_add(limits.increment);
            let most = (usable / 4).saturating_add(limits.increment).max(aim);
            (aim, aim.saturating_mul(MAX_STRETCH).min(most).min(usable))
        });
        Self {
            started: limits.started.unwrap_or_else(Instant::now),
            aim: by_game.map(|(aim, _)| aim),
            deadline: by_turn.into_iter().chain(by_game.map(|(_, most)| most)).min(),
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.deadline
    }

    pub(super) fn is_running(&self) -> bool {
        self.deadline.is_some()
    }

    pub(super) fn is_out(&self) -> bool {
        self.deadline.is_some_and(|deadline| self.elapsed() >= deadline)
    }

    pub(super) fn affords_helpers(&self) -> bool {
        self.deadline.is_none_or(|deadline| self.elapsed() + TIME_FOR_HELPERS <= deadline)
    }

    pub(super) fn affords_a_forced_move(&self) -> bool {
        let time = self.aim.into_iter().chain(self.deadline).min();
        time.is_some_and(|time| self.elapsed() < time / FORCED_MOVE_SHARE)
    }

    /// Whether to play now instead of starting another iteration.
    pub(super) fn is_enough(&self, stability: &Stability) -> bool {
        let aim = if stability.is_settled { self.aim.or(self.deadline) } else { self.aim };
        aim.is_some_and(|aim| self.elapsed() >= (aim / 100).saturating_mul(stability.percent()))
    }
}

/// How sure the search is of its move.
#[derive(Default)]
pub(super) struct Stability {
    best: Option<Point>,
    /// For how many iterations the best move has stood.
    steady: u32,
    /// A running average of the scores, and how far the latest lies below it.
    usual: i32,
    fall: i32,
    /// The percentage of the nodes that went into the best move. Two thirds is usual.
    effort: u32,
    is_settled: bool,
}

impl Stability {
    pub fn follow(&mut self, best: Point, score: Score, effort: u32) {
        if self.best.is_none() {
            self.usual = score.points();
        }
        self.steady = if self.best == Some(best) { self.steady + 1 } else { 0 };
        self.best = Some(best);
        self.effort = effort;
        self.fall = self.usual - score.points();
        self.usual -= self.fall / 3;
    }

    /// The result is proved, and only its distance is in doubt.
    pub fn settle(&mut self) {
        self.is_settled = true;
    }

    /// The share of the aim after which no iteration starts.
    fn percent(&self) -> u32 {
        if self.is_settled {
            return 25;
        }
        let for_steadiness = 125 - 10 * self.steady.min(7);
        let for_rivals = 200 - 3 * self.effort / 2;
        let for_fall = (100 + self.fall.clamp(-20, 100)) as u32;
        for_steadiness * for_rivals / 100 * for_fall / 100
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn deadline(turn_ms: Option<u32>, left: Option<Duration>, moves_left: usize) -> Duration {
        let turn_time = turn_ms.map(|ms| ms * MILLISECOND);
        let limits = Limits { turn_time, time_left: left, ..Limits::default() };
        Clock::new(&limits, moves_left).deadline.unwrap()
    }

    #[test]
    fn the_tighter_limit_binds() {
        assert_eq!(deadline(Some(0), None, 100), Duration::ZERO);
        assert_eq!(deadline(Some(5000), Some(Duration::from_secs(1000)), 100), 4780 * MILLISECOND);
        assert!(deadline(Some(30_000), Some(900 * MILLISECOND), 100) < 200 * MILLISECOND);
        assert_eq!(deadline(Some(1000), Some(Duration::MAX), 100), 940 * MILLISECOND);
    }

    #[test]
    fn a_move_with_rivals_gets_more_time() {
        let percent = |effort| {
            let mut stability = Stability::default();
            stability.follow(Point::default(), Score::DRAW, effort);
            stability.percent()
        };
        assert_eq!([0, 67, 100].map(percent), [250, 125, 62]);
    }

    #[test]
    fn a_clock_that_is_nearly_spent_affords_no_helpers() {
        let affords = |time_left| {
            Clock::new(&Limits { time_left, ..Limits::default() }, 20).affords_helpers()
        };
        assert!(affords(None) && affords(Some(Duration::from_secs(1000))));
        assert!(!affords(Some(100 * MILLISECOND)));
    }

    #[test]
    fn the_longest_game_at_the_slowest_pace_never_runs_out() {
        for seconds in [1, 6, 120, 180, 1000] {
            let mut left = Duration::from_secs(seconds);
            for moves_left in (1..=242).rev() {
                let spent = deadline(None, Some(left), moves_left) + MILLISECOND;
                left = left.checked_sub(spent).expect("the clock has time for every move");
            }
        }
    }
}
