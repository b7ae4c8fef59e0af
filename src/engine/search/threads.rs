//! Starting and ending the threads of one search. `teamwork.rs` shares out their work.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;

use super::teamwork::Team;
use super::worker::Worker;
use super::{Clock, History, Limits, Parameters, Report, Table};
use crate::engine::eval::Evaluator;
use crate::engine::simd::{Available, InstructionSet, dispatch};
use crate::game::Board;

/// What to search, and how.
pub(crate) struct Search<'a> {
    pub board: &'a Board,
    pub limits: &'a Limits,
    pub clock: Clock,
    pub parameters: Parameters,
    pub table: &'a Table,
    pub instructions: Available,
}

/// What the threads of a search have in common.
pub(super) struct Shared<'a> {
    pub search: &'a Search<'a>,
    pub nodes: AtomicU64,
    pub finished: AtomicBool,
    /// A thread that searches alone has none.
    pub team: Option<&'a Team>,
}

/// Calls off the helpers however the main thread ends, so that a panic cannot leave them running.
struct Finish<'a>(&'a AtomicBool);

impl Drop for Finish<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

impl Search<'_> {
    /// Searches with one thread for each history. There is no report if every move is a foul.
    pub fn run<E: Evaluator>(
        &self,
        histories: &mut [History],
        evaluator: impl Fn() -> E + Sync,
        progress: &mut dyn FnMut(&Report),
    ) -> Option<Report> {
        dispatch!(self.instructions, |set| self.run_with(set, histories, evaluator, progress))
    }

    pub(super) fn share<'a>(&'a self, team: Option<&'a Team>) -> Shared<'a> {
        Shared { search: self, nodes: AtomicU64::new(0), finished: AtomicBool::new(false), team }
    }

    fn run_with<E: Evaluator>(
        &self,
        set: impl InstructionSet,
        histories: &mut [History],
        evaluator: impl Fn() -> E + Sync,
        progress: &mut dyn FnMut(&Report),
    ) -> Option<Report> {
        let (main, others) = histories.split_first_mut()?;
        let team = (!others.is_empty() && self.clock.affords_helpers()).then(Team::new);
        let shared = self.share(team.as_ref());
        let (shared, evaluator) = (&shared, &evaluator);
        thread::scope(|scope| {
            let finish = Finish(&shared.finished);
            // If the system refuses a thread, the search goes on without it.
            let helpers: Vec<_> = (others.iter_mut())
                .take_while(|_| self.clock.affords_helpers())
                .filter_map(|history| {
                    let help = move || Worker::new(shared, history, evaluator(), set).deepen(None);
                    thread::Builder::new().spawn_scoped(scope, help).ok()
                })
                .collect();
            let mut best =
                Worker::new(shared, main, evaluator(), set).deepen(Some(&mut *progress))?;
            drop(finish);

            for report in helpers.into_iter().filter_map(|helper| helper.join().ok()?) {
                if shared.team.is_some_and(|team| knows_better(&report, &best, team)) {
                    let Report { depth, selective_depth, lines, .. } = report;
                    best = Report { depth, selective_depth, lines, ..best };
                    progress(&best);
                }
            }
            Some(best)
        })
    }
}

/// A helper may prove something after the main thread's last look at the team.
fn knows_better(helper: &Report, main: &Report, team: &Team) -> bool {
    let wins_sooner = helper.score().is_win() && helper.score() > main.score();
    let escapes = team.is_refuted(main.best_move()) && !team.is_refuted(helper.best_move());
    (wins_sooner || escapes) && helper.lines.len() == main.lines.len()
}
