//! The engines that all clients share, which bounds the memory of any number of tabs.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Result, ensure};

use super::failure;
use crate::engine::time::Instant;
use crate::{Engine, Settings, Stop};

/// The hash size is divided by these. A search takes the largest table that is free.
const DIVISORS: [u64; 4] = [2, 4, 8, 8];
/// An analysis that has had this long ends when another search needs its engine.
const FAIR_TURN: Duration = Duration::from_secs(2);
/// How often a waiting search looks at its stop.
const PATIENCE: Duration = Duration::from_millis(20);

/// What an engine is wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Job {
    /// It has a result whenever it is stopped.
    Analysis,
    /// The solver has large tables of its own, so only one runs at a time.
    Solve,
    Other,
}

/// A fixed number of engines, each of which takes no memory before its first search.
pub struct Engines {
    slots: Mutex<Vec<Slot>>,
    freed: Condvar,
}

struct Slot {
    settings: Settings,
    engine: Option<Engine>,
    user: Option<(Job, Stop, Instant)>,
}

impl Engines {
    /// One engine, for a single client.
    pub fn single(settings: Settings) -> Self {
        Self::of([settings])
    }

    /// Engines whose hash tables together have the size that the settings give.
    pub fn shared(settings: &Settings) -> Self {
        let share = |divisor| settings.hash_size.map(|bytes| bytes / divisor);
        Self::of(DIVISORS.map(|divisor| Settings { hash_size: share(divisor), ..settings.clone() }))
    }

    fn of(settings: impl IntoIterator<Item = Settings>) -> Self {
        let slot = |settings| Slot { settings, engine: None, user: None };
        Self { slots: Mutex::new(settings.into_iter().map(slot).collect()), freed: Condvar::new() }
    }

    /// Lends an engine, once one is free. Fails if the stop comes first.
    pub(super) fn with<T>(
        &self,
        job: Job,
        stop: &Stop,
        work: impl FnOnce(&mut Engine) -> T,
    ) -> Result<T> {
        let loan = self.reserve(job, stop)?;
        let (engine, settings) = {
            let slot = &mut self.slots()[loan.index];
            (slot.engine.take(), slot.settings.clone())
        };
        // An engine that panics is dropped, and the next user gets a new one.
        let mut engine = engine.unwrap_or_default();
        engine.configure(settings);
        let result = work(&mut engine);
        self.slots()[loan.index].engine = Some(engine);
        Ok(result)
    }

    fn reserve(&self, job: Job, stop: &Stop) -> Result<Loan<'_>> {
        let mut slots = self.slots();
        loop {
            let users = || slots.iter().filter_map(|slot| slot.user.as_ref());
            if job != Job::Solve || users().all(|user| user.0 != Job::Solve) {
                if let Some(index) = slots.iter().position(|slot| slot.user.is_none()) {
                    slots[index].user = Some((job, stop.clone(), Instant::now()));
                    return Ok(Loan { engines: self, index });
                }
                let analyses = users().filter(|user| user.0 == Job::Analysis);
                let oldest = analyses.max_by_key(|user| user.2.elapsed());
                if let Some((_, stop, _)) = oldest.filter(|user| user.2.elapsed() >= FAIR_TURN) {
                    stop.raise();
                }
            }
            ensure!(!stop.is_raised(), failure::stopped());
            let woken = self.freed.wait_timeout(slots, PATIENCE);
            slots = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
    }

    fn slots(&self) -> MutexGuard<'_, Vec<Slot>> {
        self.slots.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Frees a slot when it is dropped.
struct Loan<'a> {
    engines: &'a Engines,
    index: usize,
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        self.engines.slots()[self.index].user = None;
        self.engines.freed.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    fn engines() -> Engines {
        Engines::shared(&Settings { hash_size: Some(64 << 20), ..Settings::default() })
    }

    fn raised() -> Stop {
        let stop = Stop::default();
        stop.raise();
        stop
    }

    #[test]
    fn the_tables_add_up_to_the_budget_and_a_fifth_search_waits() {
        let engines = engines();
        let sizes: Option<u64> = engines.slots().iter().map(|slot| slot.settings.hash_size).sum();
        assert_eq!(sizes, Some(64 << 20));
        let mut loans = Vec::from(DIVISORS.map(|_| engines.reserve(Job::Other, &raised())));
        assert!(loans.iter().all(Result::is_ok) && engines.reserve(Job::Other, &raised()).is_err());
        loans.pop();
        assert!(engines.reserve(Job::Other, &raised()).is_ok());
    }

    #[test]
    fn only_one_solve_runs_at_a_time() {
        let engines = engines();
        let _solve = engines.reserve(Job::Solve, &raised()).unwrap();
        assert!(engines.reserve(Job::Solve, &raised()).is_err());
        assert!(engines.reserve(Job::Analysis, &raised()).is_ok());
    }

    #[test]
    fn a_long_analysis_gives_way() {
        let (engines, stop) = (Engines::single(Settings::default()), Stop::default());
        let analysis = engines.reserve(Job::Analysis, &stop).unwrap();
        thread::scope(|scope| {
            let waiting = scope.spawn(|| engines.with(Job::Other, &Stop::default(), |_| ()));
            while !stop.is_raised() {
                assert!(!waiting.is_finished());
                thread::sleep(PATIENCE);
            }
            drop(analysis);
            assert!(waiting.join().unwrap().is_ok());
        });
    }
}
