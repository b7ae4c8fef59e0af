//! One engine's clocks.

use std::time::Duration;

use crate::arena::store::conditions::EngineConfig;
use crate::arena::store::json::Micros;

/// With no clock at all, an engine that is silent for this long is taken to have hung.
const UNTIMED_TURN: Duration = Duration::from_secs(60);

pub struct MatchClock {
    turn: Option<Duration>,
    /// The game time with all increments so far.
    granted: Option<Duration>,
    increment: Duration,
    used: Duration,
}

impl MatchClock {
    pub fn new(player: &EngineConfig) -> Self {
        Self {
            turn: player.turn_time.map(Micros::get),
            granted: player.game_time.map(Micros::get),
            increment: player.increment.get(),
            used: Duration::ZERO,
        }
    }

    /// The longest that the next move may take. As at Gomocup, time borrowed from the tolerance
    /// stays on the game clock, so it can be had once in a game and not on every move.
    pub fn allowance(&self, tolerance: Duration) -> Duration {
        let for_turn = self.turn.map(|turn| turn + tolerance);
        let for_game = self.granted.map(|granted| (granted + tolerance).saturating_sub(self.used));
        for_turn.into_iter().chain(for_game).min().unwrap_or(UNTIMED_TURN)
    }

    /// The protocol's `time_left`, in milliseconds. It is negative inside the tolerance.
    pub fn time_left(&self) -> i64 {
        let left = |granted: Duration| granted.as_millis() as i64 - self.used.as_millis() as i64;
        self.granted.map_or(i32::MAX.into(), left)
    }

    pub fn charge(&mut self, time: Duration) {
        self.used += time;
        self.granted = self.granted.map(|granted| granted + self.increment);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    #[test]
    fn a_move_gets_the_tighter_limit_and_the_tolerance() {
        let mut clock = MatchClock::new(&EngineConfig {
            turn_time: Some(ms(2000).into()),
            game_time: Some(ms(3000).into()),
            increment: ms(100).into(),
            ..EngineConfig::default()
        });
        assert_eq!((clock.allowance(ms(1000)), clock.time_left()), (ms(3000), 3000));
        clock.charge(ms(2500));
        assert_eq!((clock.allowance(ms(1000)), clock.time_left()), (ms(1600), 600));
        clock.charge(ms(1500));
        assert_eq!((clock.allowance(ms(1000)), clock.time_left()), (ms(200), -800));
    }

    #[test]
    fn an_untimed_engine_cannot_hang_for_ever() {
        let clock = MatchClock::new(&EngineConfig::default());
        assert_eq!((clock.allowance(ms(1000)), clock.time_left()), (UNTIMED_TURN, 2_147_483_647));
    }
}
