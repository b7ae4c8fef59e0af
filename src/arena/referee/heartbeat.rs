//! Noticing that the referee itself has stood still, as under Ctrl-Z or in a laptop's sleep.

use std::sync::Mutex;
use std::time::{Duration, Instant, SystemTime};

use crate::Stop;

pub const BEAT_INTERVAL: Duration = Duration::from_millis(50);
/// A gap between beats that a busy machine does not explain.
const SHORTEST_PAUSE: Duration = Duration::from_millis(500);

pub struct Heartbeat(Mutex<Beat>);

struct Beat {
    instant: Instant,
    /// On some systems only this clock runs on while the machine sleeps.
    date: SystemTime,
    pauses: u64,
}

impl Heartbeat {
    pub fn start() -> Self {
        Self(Mutex::new(Beat { instant: Instant::now(), date: SystemTime::now(), pauses: 0 }))
    }

    /// Returns the number of pauses so far. Whichever thread wakes first from one counts it.
    pub fn beat(&self) -> u64 {
        let mut last = self.0.lock().expect("a beat does not panic");
        last.advance(Instant::now(), SystemTime::now());
        last.pauses
    }
}

impl Beat {
    fn advance(&mut self, instant: Instant, date: SystemTime) {
        let gap = (instant - self.instant).max(date.duration_since(self.date).unwrap_or_default());
        *self = Self { instant, date, pauses: self.pauses + u64::from(gap >= SHORTEST_PAUSE) };
    }
}

/// Tells one game whether it can still count.
pub struct Cancellation<'a> {
    stop: &'a Stop,
    heartbeat: &'a Heartbeat,
    earlier_pauses: u64,
}

impl<'a> Cancellation<'a> {
    pub fn new(stop: &'a Stop, heartbeat: &'a Heartbeat) -> Self {
        Self { stop, heartbeat, earlier_pauses: heartbeat.beat() }
    }

    pub fn saw_pause(&self) -> bool {
        self.heartbeat.beat() != self.earlier_pauses
    }

    pub fn is_cancelled(&self) -> bool {
        self.stop.is_raised() || self.saw_pause()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_on_either_clock_is_a_pause() {
        let pauses = |steady_ms, date_ms: i64| {
            let (instant, date) = (Instant::now(), SystemTime::now());
            let shift = Duration::from_millis(date_ms.unsigned_abs());
            let mut beat = Beat { instant, date, pauses: 0 };
            let later = if date_ms < 0 { date - shift } else { date + shift };
            beat.advance(instant + Duration::from_millis(steady_ms), later);
            beat.pauses
        };
        assert_eq!([pauses(6000, 6000), pauses(50, 3_600_000)], [1, 1]);
        assert_eq!([pauses(300, 300), pauses(50, -3_600_000)], [0, 0]);
    }
}
