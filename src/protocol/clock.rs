//! The engine's own account of its time, since not every manager reports it.

use std::time::{Duration, Instant};

use crate::Position;

/// What Piskvork and c-gomoku-cli send as `time_left` when the game has no limit.
const UNLIMITED: Duration = Duration::from_millis(i32::MAX as u64);
/// A request that comes this soon after launch was waiting while the program loaded.
const COLD_START: Duration = Duration::from_millis(50);
/// An allowance for that loading, which a program cannot time itself.
const LOADING: Duration = Duration::from_millis(10);

/// The lag is a running average over about this many moves.
const LAG_MOVES: u32 = 8;
/// A larger difference from the manager's clock is an accident, or a user's doing.
const MAX_LAG: Duration = Duration::from_millis(200);
/// For delays that have not shown yet, each move to come keeps back one part in this many of the
/// game's time.
const SPARE_SHARE: u32 = 10_000;

/// The game clock.
pub struct Clock {
    /// The time for a whole game. Zero says that there is no limit.
    game_time: Option<Duration>,
    /// The manager's latest word on the time left.
    reported: Option<Duration>,
    /// The time used and gained since that word, or else since the game began.
    spent: Duration,
    gained: Duration,
    /// What the manager charges for a move beyond our own timing.
    lag: Duration,
    pub increment: Duration,
    launched: Instant,
    last_move: Option<Instant>,
}

impl Clock {
    pub fn new() -> Self {
        Self {
            game_time: None,
            reported: None,
            spent: Duration::ZERO,
            gained: Duration::ZERO,
            lag: Duration::ZERO,
            increment: Duration::ZERO,
            launched: Instant::now(),
            last_move: None,
        }
    }

    pub fn game_time(&self) -> Option<Duration> {
        self.game_time
    }

    pub fn set_game_time(&mut self, time: Duration) {
        self.game_time = Some(time);
    }

    pub fn set_time_left(&mut self, time: Duration) {
        if let Some(expected) = self.time_left().filter(|_| !self.spent.is_zero()) {
            let lag = expected.saturating_sub(time).min(MAX_LAG);
            self.lag = (self.lag * (LAG_MOVES - 1) + lag) / LAG_MOVES;
        }
        self.count_from(Some(time));
    }

    /// Refills the clock, unless the manager has set it since the last move: Yixin-Board sends
    /// `time_left` and then `START` all through a game.
    pub fn new_game(&mut self) {
        if !self.spent.is_zero() {
            self.count_from(self.reported.filter(|_| self.game_time.is_none()));
        }
    }

    /// What is left for thinking, once the longest game that can follow has paid for its delays.
    pub fn time_to_think(&self, position: &Position) -> Option<Duration> {
        let delay = self.lag + self.game_time.unwrap_or_default() / SPARE_SHARE;
        Some(self.time_left()?.saturating_sub(delay * position.moves_left() as u32))
    }

    /// What is left, if the game has a limit.
    fn time_left(&self) -> Option<Duration> {
        let base = self.reported.or(self.game_time)?;
        let is_unlimited = base >= UNLIMITED || (base.is_zero() && self.game_time == Some(base));
        (!is_unlimited).then(|| base.saturating_add(self.gained).saturating_sub(self.spent))
    }

    /// When the manager started timing a move that it asked for at `arrival`.
    pub fn start_of_move(&self, arrival: Instant) -> Instant {
        match self.last_move {
            Some(last_move) => arrival.max(last_move),
            // Gomocup's judge charges the launch to the first move.
            None if arrival < self.launched + COLD_START => {
                self.launched.checked_sub(LOADING).unwrap_or(self.launched)
            }
            None => arrival,
        }
    }

    /// Charges a move. Call it before sending the move, after which the process may be suspended.
    pub fn end_move(&mut self, started: Instant) {
        self.spent += started.elapsed();
        self.gained = self.gained.saturating_add(self.increment);
        self.last_move = Some(Instant::now());
    }

    fn count_from(&mut self, reported: Option<Duration>) {
        (self.reported, self.spent, self.gained) = (reported, Duration::ZERO, Duration::ZERO);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Limits, Rule, Size, engine::search};

    const SECOND: Duration = Duration::from_secs(1);

    fn clock_after_a_second_of(game_time: Duration) -> Clock {
        let mut clock = Clock::new();
        clock.set_game_time(game_time);
        clock.end_move(Instant::now() - SECOND);
        clock
    }

    #[test]
    fn it_runs_down_unprompted_and_a_new_game_refills_it() {
        let mut clock = clock_after_a_second_of(100 * SECOND);
        assert!(clock.time_left().unwrap() <= 99 * SECOND);
        clock.new_game();
        assert_eq!(clock.time_left(), Some(100 * SECOND));
    }

    #[test]
    fn the_managers_word_outlasts_start_and_a_new_game_time() {
        let mut clock = clock_after_a_second_of(100 * SECOND);
        clock.set_time_left(5 * SECOND);
        clock.set_game_time(200 * SECOND);
        clock.new_game();
        assert_eq!(clock.time_left(), Some(5 * SECOND));
    }

    #[test]
    fn an_empty_clock_is_not_an_unlimited_one() {
        assert_eq!(clock_after_a_second_of(SECOND).time_left(), Some(Duration::ZERO));
        let mut clock = clock_after_a_second_of(Duration::ZERO);
        assert_eq!(clock.time_left(), None);
        clock.set_time_left(UNLIMITED);
        assert_eq!(clock.time_left(), None);
    }

    #[test]
    fn the_longest_game_is_not_lost_to_a_slow_manager() {
        for (seconds, lag) in [(1, 3), (6, 15), (120, 15), (120, 100), (1000, 200)] {
            let (mut left, lag) = (seconds * SECOND, Duration::from_millis(lag));
            let mut position = Position::new(Rule::Freestyle, Size::square(20).unwrap());
            let mut clock = Clock::new();
            clock.set_game_time(left);
            for pair in Vec::from_iter(position.size().points()).chunks(2) {
                clock.set_time_left(left);
                let time_left = clock.time_to_think(&position);
                let limits = Limits { time_left, ..Limits::default() };
                let most = search::Clock::new(&limits, position.moves_left()).deadline().unwrap();
                // A usual move takes a quarter of the most that it may.
                clock.spent = most / 4 + Duration::from_micros(100);
                left = left.checked_sub(clock.spent + lag).expect("there is time for every move");
                pair.iter().for_each(|&point| position.play(point).unwrap());
            }
        }
    }

    #[test]
    fn only_a_request_that_waited_is_charged_for_the_launch() {
        let mut clock = Clock::new();
        let (early, late) = (clock.launched + COLD_START / 2, clock.launched + SECOND);
        assert!(clock.start_of_move(early) < clock.launched);
        assert_eq!(clock.start_of_move(late), late);
        clock.last_move = Some(late);
        assert_eq!(clock.start_of_move(early), late);
    }
}
